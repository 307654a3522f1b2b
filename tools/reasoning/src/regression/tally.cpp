#include "regression/tally.hpp"

#include "regression/cause.hpp"

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

std::vector<std::string> sorted_behaviors(std::vector<NamedDecision> decisions) {
    std::vector<std::string> names;
    names.reserve(decisions.size());
    for (NamedDecision& decision : decisions) {
        names.push_back(std::move(decision.behavior));
    }
    std::sort(names.begin(), names.end());
    return names;
}

template <class Item> void put_largest_first(std::vector<Item>& items) {
    std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.count > b.count; });
}

} // namespace

FlipGroup group_of(const Flip& flip) {
    return {sorted_behaviors(missing(flip.before, flip.after)), sorted_behaviors(missing(flip.after, flip.before))};
}

template <class Group> void Tally::count(Counted<Group>& counted, const ThinkLocation& location) {
    ++counted.group.count;
    counted.bots.insert(location.bot);
    counted.group.bots = counted.bots.size();
    if (locations_left_ > 0) {
        --locations_left_;
        counted.group.locations.push_back(location);
    }
}

FlipGroup* Tally::add(const Flip& flip) {
    FlipGroup names = group_of(flip);
    Counted<FlipGroup>& counted = flips_[{std::move(names.from), std::move(names.to), flip.lacking}];
    ++diff.flipped;
    count(counted, flip.location);
    return std::has_single_bit(counted.group.count) ? &counted.group : nullptr;
}

void Tally::add_examples(FlipGroup& group, const Flip& flip, const std::vector<Cause>& causes) {
    ++group.explained;
    for (const Cause& cause : causes) {
        // An unmet expectation has no `change`, so two of them are never merged.
        const auto same = std::find_if(group.examples.begin(), group.examples.end(), [&](const FlipExample& example) {
            return !cause.change.empty() && example.flip.cause.change == cause.change;
        });
        if (same != group.examples.end()) {
            ++same->count;
        } else {
            group.examples.push_back({{flip.location, flip.before, flip.after, cause, flip.lacking}, 1});
        }
    }
}

UndecidableGroup& Tally::add_undecidable(const MissingData& lacking, const ThinkLocation& location) {
    Counted<UndecidableGroup>& counted = lacking_[lacking.key];
    if (counted.group.count == 0) {
        counted.group = {
            .lacking = lacking.key, .first = location, .kind = lacking.kind, .has_old_points = lacking.has_old_points};
    }
    ++diff.undecidable;
    count(counted, location);
    return counted.group;
}

Diff Tally::finish() && {
    for (auto& [names, counted] : flips_) {
        FlipGroup& group = diff.flips.emplace_back(std::move(counted.group));
        std::tie(group.from, group.to, group.lacking) = names;
        put_largest_first(group.examples);
    }
    for (auto& entry : lacking_) {
        diff.lacking.push_back(std::move(entry.second.group));
    }
    put_largest_first(diff.flips);
    put_largest_first(diff.lacking);
    return std::move(diff);
}

} // namespace reckon::detail
