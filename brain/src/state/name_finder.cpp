#include "state/name_finder.hpp"

#include "state/history.hpp"

#include <algorithm>

namespace reckon::detail {

std::optional<std::uint16_t> NameFinder::find(const std::string& name, std::optional<TargetId> target,
                                              const char* what) {
    const auto behavior = find<BehaviorKind>(name, what);
    if (behavior && program_.behaviors[*behavior].group.has_value() != target.has_value()) {
        notes.push_back(std::string{"dropped "} + what + ' ' + quote(name) +
                        (target ? ": it no longer has targets" : ": it now has targets"));
        return std::nullopt;
    }
    return behavior;
}

std::optional<StopRecord> NameFinder::record_of(const HistoryEntry& entry) {
    StopRecord record{entry.time, entry.target.value_or(0), 0, 0, map_bit(entry.map), entry.repeats};
    if (entry.map == HistoryMap::type) {
        const auto type = find<TypeKind>(entry.name, "the history of type");
        record.type = type.value_or(0);
        return type ? std::optional{record} : std::nullopt;
    }
    const auto behavior = entry.map == HistoryMap::behavior ? find<BehaviorKind>(entry.name, "the history of")
                                                            : find(entry.name, entry.target, "the history of");
    // With no wait after it, a failure has expired, whatever its age.
    if (!behavior || (entry.map == HistoryMap::failure && program_.behaviors[*behavior].first_retry == Duration{})) {
        return std::nullopt;
    }
    record.behavior = *behavior;
    record.type = program_.behaviors[*behavior].type;
    return record;
}

void NameFinder::tidy_notes() {
    std::sort(notes.begin(), notes.end());
    notes.erase(std::unique(notes.begin(), notes.end()), notes.end());
}

} // namespace reckon::detail
