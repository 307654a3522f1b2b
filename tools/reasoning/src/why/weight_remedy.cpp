#include <reckon/internal/defaults.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/think_values.hpp>

#include "why/boundary.hpp"
#include "why/trial.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// How far past its threshold a round weight may lie, as a share of it.
constexpr double weight_slack = 0.05;
constexpr float least_useful_weight = 1e-12F;

} // namespace

std::optional<WeightRemedy> find_weight_remedy(Trial& trial, const Brain& before, Time now) {
    const WhyNot& answer = trial.answer();
    if (std::all_of(answer.candidates.begin(), answer.candidates.end(), [&](std::size_t position) {
            const Candidate& candidate = answer.explanation.candidates[position];
            return is_held(candidate) || first_veto(candidate);
        })) {
        return std::nullopt;
    }
    // With a weight of 1, scaling it for the bot gives exactly the weight to try, so one compile serves every try.
    const Definition& definition = *before.definition();
    const KindSpec* kind = kind_weighing(definition, before.kind(), answer.behavior);
    const auto with_weight = [&](float weight) {
        DefinitionSpec spec = definition.spec();
        BehaviorSpec& behavior = spec.behaviors[*definition.index(answer.behavior)];
        if (kind != nullptr) {
            spec.kinds[*definition.index(before.kind())].weights[behavior.name] = weight;
            return spec;
        }
        behavior.weight = weight;
        behavior.resets.erase("weight");
        if (weight == BehaviorSpec{}.weight && !behavior.extends.empty()) {
            behavior.resets.insert("weight");
        }
        return spec;
    };
    DefinitionSpec spec = with_weight(1);
    spec.min_score = spec.min_score.value_or(default_min_score); // So that no tail is refused at that weight.
    const DefinitionPtr edited = compile_stored(std::move(spec), before.definition()).value();
    Senses senses{edited};
    SensesAccess::copy_values(senses, trial.senses());
    for (const Claim& claim : trial.senses().claims()) {
        senses.set_claim(claim);
    }
    Brain brain = before;
    static_cast<void>(brain.rebind(edited));

    const float scale = before.weight_scale(answer.behavior);
    const Judge judge = [&](float weight) {
        const bool allowed = weight <= limits::weight && brain.set_weight_scale(answer.behavior, weight * scale);
        return allowed ? trial.judge(brain, now, senses) : std::nullopt;
    };
    const float from = kind != nullptr ? kind->weights.at(trial.behavior().name) : trial.behavior().weight;
    std::vector<float> probes{limits::weight};
    while (probes.back() / 2 > std::max(from, least_useful_weight)) {
        probes.push_back(probes.back() / 2);
    }
    const std::optional<Boundary> boundary = nearest_boundary(from, std::move(probes), judge);
    if (!boundary) {
        return std::nullopt;
    }
    const RoundValue round = round_past(*boundary, weight_slack * boundary->winning, judge);
    if (!compile(with_weight(round.value))) {
        return std::nullopt;
    }
    return WeightRemedy{from, round.value, boundary->winning, round.win, kind != nullptr ? before.kind() : KindId{}};
}

} // namespace reckon::detail
