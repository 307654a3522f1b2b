#include "regression/possible_states.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::size_t most_combinations = 64;

/// For each uncertainty, 0 to leave it as in the permissive state, or the number of an alternative from 1.
using Combination = std::vector<std::size_t>;

/// The combinations that apply two or more alternatives.
std::vector<Combination> combinations_of(const std::vector<Uncertainty>& uncertainties) {
    std::size_t count = 1;
    std::size_t widest = 0;
    for (const Uncertainty& uncertainty : uncertainties) {
        count = std::min(count * (uncertainty.alternatives.size() + 1), most_combinations + 1);
        widest = std::max(widest, uncertainty.alternatives.size());
    }
    // If there are too many, try only all the first alternatives together, then all the second, and so on.
    const bool is_exhaustive = count <= most_combinations;
    std::vector<Combination> combinations;
    for (std::size_t number = 1; number < (is_exhaustive ? count : widest + 1); ++number) {
        Combination combination;
        std::size_t rest = number;
        for (const Uncertainty& uncertainty : uncertainties) {
            const std::size_t size = uncertainty.alternatives.size();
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

const Uncertainty* find_deciding_uncertainty(const PossibleStates& states,
                                             const std::function<bool(const BrainState&)>& differs) {
    BrainState state;
    for (const Uncertainty& uncertainty : states.uncertainties) {
        for (const auto& apply : uncertainty.alternatives) {
            state = states.permissive;
            apply(state);
            if (differs(state)) {
                return &uncertainty;
            }
        }
    }
    for (const Combination& combination : combinations_of(states.uncertainties)) {
        state = states.permissive;
        const Uncertainty* last = nullptr;
        for (std::size_t i = 0; i < combination.size(); ++i) {
            if (combination[i] != 0) {
                last = &states.uncertainties[i];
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
