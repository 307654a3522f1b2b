#include "regression/possible_states.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::size_t most_combinations = 64;

/// For each doubt, 0 to leave it as it is in the freest state, or the number of an alternative from 1.
using Combination = std::vector<std::size_t>;

/// Those of two or more alternatives.
std::vector<Combination> combinations_of(const std::vector<Doubt>& doubts) {
    std::size_t count = 1;
    std::size_t widest = 0;
    for (const Doubt& doubt : doubts) {
        count = std::min(count * (doubt.alternatives.size() + 1), most_combinations + 1);
        widest = std::max(widest, doubt.alternatives.size());
    }
    // Of too many, only those in which every doubt takes its first alternative, its second, and so on.
    const bool is_exhaustive = count <= most_combinations;
    std::vector<Combination> combinations;
    for (std::size_t number = 1; number < (is_exhaustive ? count : widest + 1); ++number) {
        Combination combination;
        std::size_t rest = number;
        for (const Doubt& doubt : doubts) {
            const std::size_t size = doubt.alternatives.size();
            combination.push_back(is_exhaustive ? rest % (size + 1) : std::min(number, size));
            rest /= size + 1;
        }
        if (std::count_if(combination.begin(), combination.end(), [](std::size_t one) { return one != 0; }) > 1) {
            combinations.push_back(std::move(combination));
        }
    }
    return combinations;
}

} // namespace

const Doubt* find_deciding_doubt(const PossibleStates& states, const std::function<bool(const BrainState&)>& differs) {
    BrainState state;
    for (const Doubt& doubt : states.doubts) {
        for (const auto& apply : doubt.alternatives) {
            state = states.freest;
            apply(state);
            if (differs(state)) {
                return &doubt;
            }
        }
    }
    for (const Combination& combination : combinations_of(states.doubts)) {
        state = states.freest;
        const Doubt* last = nullptr;
        for (std::size_t i = 0; i < combination.size(); ++i) {
            if (combination[i] != 0) {
                last = &states.doubts[i];
                last->alternatives[combination[i] - 1](state);
            }
        }
        if (differs(state)) {
            return last;
        }
    }
    return nullptr;
}

} // namespace reckon::detail
