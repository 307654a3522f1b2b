#include <reckon/explanation.hpp>
#include <reckon/state.hpp>
#include <reckon/thought.hpp>

#include "considerations/src/text.hpp"

#include <array>

namespace reckon {

std::string_view to_string(Verdict verdict) noexcept {
    constexpr std::array<std::string_view, 18> words{
        "disabled",   "cooldown",    "target_cooldown", "retry_after",    "vetoed",    "below_min_score",
        "delayed",    "claim_taken", "lower_tier",      "committed",      "outscored", "not_drawn",
        "overridden", "excluded",    "outranked",       "awaiting_claim", "not_asked", "chosen"};
    return detail::word_for(verdict, words);
}

std::string_view to_string(HistoryMap map) noexcept {
    constexpr std::array<std::string_view, 4> words{"behavior", "type", "context", "failure"};
    return detail::word_for(map, words);
}

std::string_view to_string(Refusal refusal) noexcept {
    constexpr std::array<std::string_view, 6> sentences{
        "the think was not refused",
        "the senses and the brain have different definitions; after a reload, rebind the brain and make new senses",
        "the senses were given a default handle, or one of another group or an unrelated definition; load an edited "
        "definition from the previous one to keep its handles",
        "a group was given more than 4,096 targets; add only the nearest",
        "the decision needs a lazy input; give think() a function that answers it, or set it in the senses",
        "the workspace is in use by the think that made this call; give the callback a workspace of its own"};
    return detail::word_for(refusal, sentences);
}

std::string describe_refusal(const Thought& thought, const Definition& definition) {
    std::string text{to_string(thought.refusal)};
    if (const Question& input = thought.unanswered; input.input || input.target_input) {
        text += ": " + detail::quote(input.input ? definition.name(input.input) : definition.name(input.target_input));
    }
    return text;
}

} // namespace reckon
