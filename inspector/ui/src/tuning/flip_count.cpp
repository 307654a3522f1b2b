#include "tuning/flip_count.hpp"

#include <algorithm>

namespace reckon::ui {

FlipCount count_flips(const std::shared_ptr<const Recording>& recording, const Renames& renames,
                      const DefinitionPtr& definition, Progress& progress) {
    constexpr std::size_t most_locations = 100'000;
    const auto report = [&](const DiffProgress& so_far) {
        return progress.report(static_cast<double>(so_far.done) / std::max(static_cast<double>(so_far.total), 1.0));
    };
    Result<Diff> found = diff(*renames.with_new_names(recording, progress), definition,
                              {.locations = most_locations, .progress = report});
    auto thinks = std::make_shared<FlipCount::Thinks>();
    if (found) {
        // A copy with new names has none of its own.
        if (!found.value().damage) {
            found.value().damage = recording->damage();
        }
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
