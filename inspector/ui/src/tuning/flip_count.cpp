#include "tuning/flip_count.hpp"

#include <algorithm>

namespace reckon::ui {

FlipCount count_flips(const Recording& recording, const DefinitionPtr& definition, Progress& progress) {
    constexpr std::size_t most_locations = 100'000;
    const auto report = [&](const DiffProgress& so_far) {
        return progress.report(static_cast<double>(so_far.done) / std::max(static_cast<double>(so_far.total), 1.0));
    };
    Result<Diff> found = diff(recording, definition, {.locations = most_locations, .progress = report});
    auto thinks = std::make_shared<FlipCount::Thinks>();
    if (found) {
        for (const FlipGroup& group : found.value().flips) {
            for (const ThinkLocation& location : group.locations) {
                thinks->emplace_back(location.bot, location.position);
            }
        }
        std::ranges::sort(*thinks);
    }
    return {std::move(found), std::move(thinks)};
}

} // namespace reckon::ui
