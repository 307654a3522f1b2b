#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/types/state.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// Finds the names of a state in a definition, and notes what is dropped for want of one.
class NameFinder {
public:
    explicit NameFinder(const Program& program) noexcept : program_(program) {}

    /// The index of a name. If it has none, notes that `what` was dropped.
    template <class Kind> std::optional<std::uint16_t> find(const std::string& name, const char* what) {
        const auto& names = program_.names<Kind>();
        if (const auto index = names.index(names.find(name))) {
            return static_cast<std::uint16_t>(*index);
        }
        notes.push_back(std::string{"dropped "} + what + ' ' + quote(name) + ": it is not in the definition");
        return std::nullopt;
    }

    /// The same for a behavior, which must still have targets if, and only if, it had.
    std::optional<std::uint16_t> find(const std::string& name, std::optional<TargetId> target, const char* what);

    /// An entry for `history_from`.
    std::optional<StopRecord> record_of(const HistoryEntry& entry);

    /// Sorts the notes, and leaves one of each.
    void tidy_notes();

    std::vector<std::string> notes;

private:
    const Program& program_;
};

} // namespace reckon::detail
