#include <reckon/internal/defaults.hpp>

#include "why/trial.hpp"
#include "why/turn.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// How far past its threshold a round weight may lie, as a share of it.
constexpr double weight_slack = 0.05;
constexpr float least_useful_weight = 1e-12F;

/// The same senses, for an edit of their definition that has the same names.
Senses carry_over(const Senses& senses, const DefinitionPtr& edited) {
    Senses copy{edited};
    for (const InputId input : edited->inputs()) {
        if (const std::optional<float> value = senses.get(input)) {
            copy.set(input, *value);
        }
    }
    for (const GroupId group : edited->groups()) {
        const std::span<const TargetId> ids = senses.targets(group);
        for (std::size_t position = 0; position < ids.size(); ++position) {
            const Senses::Target target = copy.add_target(group, ids[position]);
            for (const TargetInputId input : edited->inputs(group)) {
                if (const std::optional<float> value = senses.get(input, position)) {
                    target.set(input, *value);
                }
            }
        }
    }
    for (const Claim& claim : senses.claims()) {
        copy.set_claim(claim);
    }
    return copy;
}

} // namespace

std::optional<WeightRemedy> find_weight_remedy(Trial& trial, const Brain& before, Time now) {
    const WhyNot& answer = trial.answer();
    if (std::all_of(answer.candidates.begin(), answer.candidates.end(), [&](std::size_t position) {
            const Candidate& candidate = answer.explanation.candidates[position];
            return is_held(candidate) || first_veto(candidate);
        })) {
        return std::nullopt;
    }
    // Under a weight of 1 a bot's scale is the whole weight, to the last bit, so one compile serves every try.
    const auto with_weight = [&](float weight) {
        DefinitionSpec spec = before.definition()->spec();
        spec.behaviors[*before.definition()->index(answer.behavior)].weight = weight;
        return spec;
    };
    DefinitionSpec spec = with_weight(1);
    spec.min_score = spec.min_score.value_or(default_min_score); // So that no tail is refused at that weight.
    const DefinitionPtr edited = compile(std::move(spec), before.definition()).value();
    const Senses senses = carry_over(trial.leased(), edited);
    Brain brain = before;
    static_cast<void>(brain.rebind(edited));

    const float scale = before.weight_scale(answer.behavior);
    const Judge judge = [&](float weight) {
        const bool allowed = weight <= limits::weight && brain.set_weight_scale(answer.behavior, weight * scale);
        return allowed ? trial.judge(brain, now, senses) : std::nullopt;
    };
    const float from = trial.behavior().weight;
    std::vector<float> probes{limits::weight};
    while (probes.back() / 2 > std::max(from, least_useful_weight)) {
        probes.push_back(probes.back() / 2);
    }
    const std::optional<Turn> turn = nearest_turn(from, std::move(probes), judge);
    if (!turn) {
        return std::nullopt;
    }
    const RoundValue round = round_past(*turn, weight_slack * turn->winning, judge);
    if (!compile(with_weight(round.value))) {
        return std::nullopt;
    }
    return WeightRemedy{from, round.value, turn->winning, round.win};
}

} // namespace reckon::detail
