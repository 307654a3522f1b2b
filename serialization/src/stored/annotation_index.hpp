#pragma once

#include <reckon/annotation.hpp>
#include <reckon/time.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// Every annotation, to look up by time. An `offset` is that of a record in the recording.
class AnnotationIndex {
public:
    void add(std::uint64_t offset, Time time, const Annotation& annotation);
    void despawn(std::uint64_t offset, Time time, std::uint64_t id);

    /// Where the clock began again, a time can come twice. A think's offset then says which is meant.
    [[nodiscard]] std::optional<Annotation> at(std::uint64_t id, Time time,
                                               std::optional<std::uint64_t> offset = {}) const;
    [[nodiscard]] std::vector<Annotation> placed_at(Time time) const;

private:
    /// All that is known from a time on.
    struct Mark {
        Time time{};
        std::optional<MapPosition> position{};
        std::uint32_t name = 0; ///< A position in `texts_`, as is `kind`.
        std::uint32_t kind = 0;
    };

    /// Marks whose times rise. It is never empty.
    struct Stretch {
        std::uint64_t offset = 0; ///< Of its first.
        std::vector<Mark> marks{};
    };
    using Stretches = std::vector<Stretch>;

    static Mark& next_mark(Stretches& stretches, std::uint64_t offset, Time time);
    static const Mark* mark_in(const Stretch& stretch, Time time);
    static const Mark* latest_mark(const Stretches& stretches, Time time);
    void update(std::uint32_t& known, const std::string& text);

    std::map<std::uint64_t, Stretches> by_id_;
    std::vector<std::string> texts_{""};
};

} // namespace reckon::detail
