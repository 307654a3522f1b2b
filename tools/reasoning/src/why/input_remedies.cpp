#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "set_input.hpp"
#include "why/boundary.hpp"
#include "why/probes.hpp"
#include "why/relevant_inputs.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::detail {
namespace {

/// How far past its threshold a round value may lie, as a share of the range.
constexpr double rounding_slack = 0.01;
/// Finding an input's probes costs about as much as this many thinks.
constexpr std::int64_t probing_cost = 10;

InputRemedy exactly(float value, const Win& win) {
    return {.to = value, .threshold = value, .comparison = Comparison::equals, .win = win};
}

std::optional<InputRemedy> nearest_state(float from, std::vector<float> values, const Judge& judge) {
    const auto nearness = [&](float value) { return std::pair{std::abs(double{value} - from), value}; };
    std::sort(values.begin(), values.end(), [&](float a, float b) { return nearness(a) < nearness(b); });
    values.erase(std::unique(values.begin(), values.end()), values.end());
    for (const float value : values) {
        if (const std::optional<Win> win = judge(value)) {
            return exactly(value, *win);
        }
    }
    return std::nullopt;
}

InputRemedy remedy_at(const Boundary& boundary, double width, const Judge& judge) {
    const RoundValue round =
        round_past(boundary, rounding_slack * std::max(width, double{std::abs(boundary.winning)}), judge);
    // Where two scores cross, rounding lets a few floats win and lose by turns. So the next one alone does not tell.
    if (round.value == boundary.winning && !judge(next_value(boundary.winning, boundary.rises()))) {
        return exactly(boundary.winning, boundary.win);
    }
    // Either neighbor states the boundary exactly. A gate's bound is the one that is shorter to write.
    if (number_text(boundary.losing).size() < number_text(boundary.winning).size() && std::isfinite(boundary.losing)) {
        return {.to = round.value,
                .threshold = boundary.losing,
                .comparison = boundary.rises() ? Comparison::above : Comparison::below,
                .win = round.win};
    }
    return {.to = round.value,
            .threshold = boundary.winning,
            .comparison = boundary.rises() ? Comparison::at_least : Comparison::at_most,
            .win = round.win};
}

/// A duration changes in whole milliseconds. `judge` rounds to them.
InputRemedy duration_remedy_at(const Boundary& boundary, double width, const Judge& judge) {
    const float winning = std::round(boundary.winning);
    const float losing = std::round(boundary.losing);
    const bool rises = boundary.rises();
    if (!judge(winning + (winning - losing))) {
        return exactly(winning, boundary.win);
    }
    const RoundValue round =
        round_past({losing, winning, boundary.win}, rounding_slack * std::max(width, double{std::abs(winning)}), judge);
    if (duration_text(Value{losing}.duration()).size() < duration_text(Value{winning}.duration()).size()) {
        return {.to = std::round(round.value),
                .threshold = losing,
                .comparison = rises ? Comparison::above : Comparison::below,
                .win = round.win};
    }
    return {.to = std::round(round.value),
            .threshold = winning,
            .comparison = rises ? Comparison::at_least : Comparison::at_most,
            .win = round.win};
}

std::optional<InputRemedy> search(const InputSpec& spec, float from, Probes probes, const Judge& judge) {
    const double width = std::abs(double{probes.range.to} - probes.range.from);
    // No value is nearer to NaN than another, so the search sets out from the start of the range.
    const float origin = std::isnan(from) ? spec.range.from : from;
    std::optional<InputRemedy> remedy;
    if (probes.discrete) {
        remedy = nearest_state(origin, std::move(probes.values), judge);
    } else if (const std::optional<Win> win = std::isnan(from) ? judge(origin) : std::nullopt) {
        remedy = exactly(origin, *win);
    } else if (const std::optional<Boundary> boundary = nearest_boundary(origin, std::move(probes.values), judge)) {
        remedy = (spec.type == InputType::duration ? duration_remedy_at : remedy_at)(*boundary, width, judge);
    }
    if (remedy) {
        const double share = std::abs(double{remedy->threshold} - from) / width;
        remedy->from = from;
        remedy->share = std::isfinite(from) ? static_cast<float>(std::min(share, 1e30)) : 1;
    }
    return remedy;
}

} // namespace

std::vector<InputRemedy> find_input_remedies(Trial& trial, const Brain& before, Time now) {
    const Explanation& explanation = trial.answer().explanation;
    const Relevant relevant = find_relevant(trial.answer(), trial.senses());
    Senses senses = trial.senses();
    std::vector<InputRemedy> remedies;
    for (const InputRef& input : relevant.inputs) {
        const std::optional<Value> sensed = input_value(before, senses, input);
        if (!sensed) {
            continue;
        }
        if (!trial.try_spend(probing_cost)) {
            break;
        }
        const float from = sensed->number();
        const InputSpec& spec = *input_spec(*explanation.definition, input);
        const Judge judge = [&](float value) {
            const bool is_set =
                try_set_input(senses, input, spec.type == InputType::duration ? std::round(value) : value);
            return is_set ? trial.judge(before, now, senses) : std::nullopt;
        };
        if (auto remedy = search(spec, from, find_probes(trial, relevant.candidates, input, from), judge)) {
            remedy->input = input;
            remedy->kind =
                kind_giving(trial.senses(), before.kind(), input.input) != nullptr ? before.kind() : KindId{};
            remedies.push_back(*remedy);
        }
        try_set_input(senses, input, from);
    }
    std::stable_sort(remedies.begin(), remedies.end(),
                     [](const InputRemedy& a, const InputRemedy& b) { return a.share < b.share; });
    return remedies;
}

} // namespace reckon::detail
