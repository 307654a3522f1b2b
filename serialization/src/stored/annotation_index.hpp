#pragma once

#include <reckon/annotation.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// Every annotation, to look up by time. An `offset` is a record's `record_place`.
class AnnotationIndex {
public:
    void add(std::uint64_t offset, Time time, const Annotation& annotation);
    void despawn(std::uint64_t offset, Time time, std::uint64_t id);

    /// Where the clock began again, a time can come twice. A think's offset then says which is meant.
    [[nodiscard]] std::optional<Annotation> at(std::uint64_t id, Time time,
                                               std::optional<std::uint64_t> offset = {}) const;
    [[nodiscard]] std::vector<Annotation> positioned_at(Time time) const;

private:
    /// All that is known from a time on.
    struct Entry {
        Time time{};
        std::optional<MapPosition> position{};
        std::uint32_t name = 0; ///< An index into `texts_`, as is `kind`.
        std::uint32_t kind = 0;
    };

    /// The entries from one restart of the clock to the next, by rising time. It is never empty.
    struct Epoch {
        std::uint64_t offset = 0; ///< Of its first.
        std::vector<Entry> entries{};
    };
    using Epochs = std::vector<Epoch>;

    static Entry& add_entry(Epochs& epochs, std::uint64_t offset, Time time);
    static const Entry* entry_in(const Epoch& epoch, Time time);
    static const Entry* latest_entry(const Epochs& epochs, Time time);
    void update(std::uint32_t& known, const std::string& text);

    std::map<std::uint64_t, Epochs> by_id_;
    std::vector<std::string> texts_{""};
};

} // namespace reckon::detail
