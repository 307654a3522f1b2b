// The scorer's part in asking for lazy inputs.

#include "think/scorer.hpp"

#include <cmath>

namespace reckon::detail {

bool Scorer::try_refine(Contender& contender) {
    // The count is kept modulo 2^16, so past that it cannot show that the score is up to date.
    if (contender.answers != answer_count_) {
        const float bound = contender.score;
        rescore(contender);
        if (!contender.is_upper_bound || contender.score < bound) {
            return true;
        }
    }
    if (!ask_next(contender)) {
        return false;
    }
    rescore(contender);
    return true;
}

bool Scorer::try_settle(Contender& contender) {
    while (contender.is_upper_bound && contender.score >= context_.behaviors[contender.behavior].min_score) {
        if (!try_refine(contender)) {
            return false;
        }
    }
    return true;
}

void Scorer::list_sure_question(const Contender& contender) {
    const CompiledBehavior& behavior = context_.behaviors[contender.behavior];
    const ScorePlan* const gates = required(contender.behavior);
    if (contender.is_upper_bound && contender.score >= behavior.min_score && behavior.plan.asks_once &&
        (gates == nullptr || !gates->lazy)) {
        list_question(contender);
    }
}

void Scorer::list_question(const Contender& contender) {
    lists_more_ = true;
    ask_next(contender);
    lists_more_ = false;
}

/// The first of a gate's bounds that is a lazy input not yet asked.
std::optional<std::size_t> Scorer::unknown_bound(const CompiledConsideration& gate) const {
    for (const Term& term : gate.terms) {
        if (term.shape == Shape::comparison && !is_asked(context_.inputs.own(term.second))) {
            return term.second;
        }
    }
    return std::nullopt;
}

/// The priority's `requires` go first, as one answer there may settle many behaviors; then the file's order.
RECKON_FLATTEN bool Scorer::ask_next(const Contender& contender) {
    const CompiledBehavior& behavior = context_.behaviors[contender.behavior];
    for (const ScorePlan* plan : {required(contender.behavior), &behavior.plan}) {
        for (const std::uint8_t position :
             plan != nullptr ? std::span{plan->lazy_ones} : std::span<const std::uint8_t>{}) {
            const CompiledConsideration& consideration = plan->considerations[position];
            if (is_waived(consideration, contender.running)) {
                continue;
            }
            if (consideration.is_computed) {
                Evaluator& evaluator = evaluator_for(contender.behavior);
                if (!evaluator.value(consideration.computed, contender.lane).is_known) {
                    return evaluator.settle(consideration.computed, contender.lane,
                                            [this](const InputAt& at) { return ask(at); });
                }
            } else if (!is_asked(input_of(consideration, contender))) {
                return ask(consideration.source == Source::target
                               ? InputAt{behavior.table, consideration.input, contender.lane}
                               : InputAt{std::nullopt, consideration.input});
            } else if (const auto bound = unknown_bound(consideration)) {
                return ask({std::nullopt, *bound});
            }
        }
    }
    return false;
}

bool Scorer::ask(const InputAt& at) {
    Scratch& scratch = context_.scratch;
    if (answered_ == nullptr) {
        if (!is_unanswered_) {
            scratch.questions.clear();
        }
        if (!is_unanswered_ || lists_more_) {
            scratch.questions.push_back(at);
        }
        is_unanswered_ = true;
        return false;
    }
    ++answer_count_;
    has_nan_answer_ |= std::isnan(SensesAccess::ask(*answered_, at, answers_));
    if (context_.is_evaluator_begun) {
        scratch.evaluator.note_answer(at);
    }
    return true;
}

} // namespace reckon::detail
