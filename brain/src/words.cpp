#include <reckon/internal/text.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/state.hpp>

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

} // namespace reckon
