#include <reckon/describe.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/outline.hpp>

#include "formula_reads.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {
namespace {

ScoreStep step_of(const Reading& reading, std::size_t position, float compensation) {
    const float response = reading.response.value_or(1);
    const auto* gate = std::get_if<Gate>(&reading.consideration->rule);
    if (gate == nullptr) {
        return {ScorePart::curve, position, detail::compensated(response, compensation)};
    }
    if (gate->factor) {
        return {ScorePart::factor, position, reading.factor.value_or(std::max(*gate->factor, 1.0F))};
    }
    return {ScorePart::gate, position, response};
}

/// The numbers that the definition gives are shown as they are.
float shown_multiplier(const ScoreStep& step, int digits) {
    const bool is_given = step.part == ScorePart::weight || step.part == ScorePart::factor;
    return detail::rounded(step.multiplier, is_given ? std::max(digits, 6) : digits);
}

/// The fewest with which the product reads as the score does.
int digits_for(const std::vector<ScoreStep>& steps, float score) {
    constexpr int most = 7;
    for (int digits = 3; digits < most; ++digits) {
        double product = 1;
        for (const ScoreStep& step : steps) {
            product *= shown_multiplier(step, digits);
        }
        if (score_text(static_cast<float>(product)) == score_text(score)) {
            return digits;
        }
    }
    return most;
}

} // namespace

std::vector<ScoreStep> score_steps(const Explanation& explanation, const Candidate& candidate) {
    const auto curves = std::ranges::count_if(candidate.readings, [](const Reading& reading) {
        return std::holds_alternative<Curve>(reading.consideration->rule);
    });
    const float compensation = explanation.definition->resolved().compensation
                                   ? detail::compensation_for(static_cast<std::size_t>(curves))
                                   : 0;
    std::vector<ScoreStep> steps{{.part = ScorePart::weight, .multiplier = candidate.weight}};
    for (std::size_t position = 0; position < candidate.readings.size(); ++position) {
        steps.push_back(step_of(candidate.readings[position], position, compensation));
    }
    if (candidate.running) {
        steps.push_back({.part = ScorePart::momentum, .multiplier = candidate.momentum});
    }
    return steps;
}

std::string arithmetic_text(const Explanation& explanation, const Candidate& candidate) {
    const Definition& definition = *explanation.definition;
    const std::vector<ScoreStep> steps = score_steps(explanation, candidate);
    const int digits = digits_for(steps, candidate.score);
    std::string text;
    for (const ScoreStep& step : steps) {
        const std::string number = detail::number_text(shown_multiplier(step, digits));
        if (step.part == ScorePart::weight) {
            const KindSpec* kind = detail::kind_weighing(definition, explanation.kind, candidate.behavior);
            text = "weight " + number + (kind != nullptr ? " in kind " + detail::printable(kind->name) : "");
        } else if (step.part == ScorePart::curve || step.multiplier == 0) {
            text += " x " + number;
        } else if (step.part == ScorePart::momentum && step.multiplier != 1) {
            const bool is_capped = step.multiplier != detail::compiled_of(definition, candidate).momentum;
            text += (is_capped ? " x capped momentum " : " x momentum ") + number;
        } else if (step.multiplier != 1) {
            text += " x factor " + number;
        }
    }
    const bool is_bound = candidate.score_is_bound && candidate.score > 0;
    return fmt::format("{} = {}{}", text, score_text(candidate.score), is_bound ? " at most" : "");
}

} // namespace reckon
