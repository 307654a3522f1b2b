#include "fit/goals.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::detail {

WeighedGoals::WeighedGoals(std::span<FitGoal* const> goals, MovedParts& moved, FitEffort& spent)
    : parts(moved), effort(spent), reached_(moved.values().size()) {
    for (FitGoal* goal : goals) {
        items.push_back({goal, goal->price});
    }
    std::ranges::stable_partition(items, [](const Item& item) { return item.goal->test.has_value(); });
    for (Item& item : items) {
        for (const std::size_t number : item.goal->think.numbers()) {
            reached_[number].push_back(&item);
        }
    }
}

float WeighedGoals::loss(const Item& item) {
    effort.count(item.goal->think.size());
    const float found = item.goal->think.loss(parts);
    return item.goal->test ? found : std::min(found, 1.0F);
}

void WeighedGoals::store_loss(Item& item) {
    item.loss = loss(item);
    item.culprits = item.loss > 0 ? item.goal->think.culprits() : std::vector<std::size_t>{};
}

void WeighedGoals::measure() {
    for (Item& item : items) {
        store_loss(item);
    }
}

void WeighedGoals::move(std::size_t number, float value) {
    parts.set(number, value);
    for (Item* item : reached_[number]) {
        store_loss(*item);
    }
}

bool WeighedGoals::is_valid() const {
    constexpr std::uint64_t thinks_a_number = 10; // What validating takes.
    effort.count(parts.values().size() * thinks_a_number);
    const MovableNumbers& numbers = parts.numbers();
    const auto is_harmless = [&](std::size_t number) {
        return numbers.harm_of(number, parts.values()[number]).empty();
    };
    return (numbers.may_harm || std::ranges::all_of(numbers.moved_in(parts.values()), is_harmless)) &&
           validate(numbers.spec_with(parts.values())).empty();
}

double WeighedGoals::cost(std::size_t number, float value) const {
    const MovableNumber& moved = parts.numbers().all[number];
    if (value == moved.value) {
        return 0;
    }
    const double distance = std::abs(moved.scale.position(value) - moved.scale.position(moved.value));
    const double new_key = moved.is_in_curve() ? 0.5 : 0.05;
    return 1 + (moved.is_in_curve() ? 0.1 : 0) + (moved.is_written ? 0 : new_key) + 0.3 * distance +
           0.05 * moved.scale.bits(value) + (moved.is_out_of_range(value) ? 0.5 : 0);
}

} // namespace reckon::detail
