#include <reckon/find.hpp>

#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace reckon {
namespace {

std::string party_text(const Party& party) {
    if (party.is_position) {
        return detail::position_text(position_of(party.id));
    }
    return party.name.empty() ? std::to_string(party.id)
                              : fmt::format("{} ({})", party.id, detail::printable(party.name));
}

std::string found_decision_text(const FoundDecision& decision) {
    return detail::printable(decision.behavior) + (decision.target ? " on " + party_text(*decision.target) : "") +
           (decision.step.empty() ? "" : " [" + detail::printable(decision.step) + ']');
}

std::string found_active_text(const FoundThink& think) {
    std::vector<std::string> decisions;
    decisions.reserve(think.active.size());
    for (const FoundDecision& decision : think.active) {
        decisions.push_back(found_decision_text(decision));
    }
    return decisions.empty() ? "nothing" : fmt::format("{}", fmt::join(decisions, ", "));
}

/// Times may be further apart than a duration can hold.
std::string time_between_text(Time first, Time last) {
    const std::uint64_t span = static_cast<std::uint64_t>(last.count()) - static_cast<std::uint64_t>(first.count());
    return detail::duration_text(Duration{static_cast<std::int64_t>(std::min<std::uint64_t>(span, INT64_MAX))});
}

std::string found_mark_text(const SearchMatch& match, const std::string& bot) {
    std::string text = detail::printable(match.name) + (match.bot ? ", " + bot : "") +
                       (match.text.empty() ? "" : ": " + detail::printable(match.text));
    if (match.think) {
        const bool is_earlier = match.think->time < match.time;
        text += fmt::format("; {} it runs {}",
                            is_earlier ? time_between_text(match.think->time, match.time) + " earlier" : "then",
                            found_active_text(*match.think));
    } else if (match.bot) {
        text += "; it has no think before that";
    }
    return text;
}

} // namespace

std::string_view to_string(MatchKind kind) noexcept {
    constexpr std::array<std::string_view, 6> words{"starts", "stops", "runs", "breaks", "mark", "holds"};
    return detail::word_for(kind, words);
}

std::string describe(const SearchMatch& match) {
    const Party party = match.bot.value_or(Party{});
    const std::string bot = party.name.empty() ? fmt::format("bot {}", party.id) : detail::printable(party.name);
    const std::string row =
        match.thinks > 1 ? fmt::format(" for {} ({} thinks)", time_between_text(match.time, match.until), match.thinks)
                         : "";
    const std::string on = match.target ? " on " + party_text(*match.target) : "";
    const std::string values = match.values.empty() ? "" : ": " + match.values;
    const std::string read = match.values.empty() ? "" : "; " + match.values;
    switch (match.kind) {
    case MatchKind::mark:
        return found_mark_text(match, bot) + read + (match.target ? " for " + party_text(*match.target) : "");
    case MatchKind::breaks:
        // The rule's own text has the target's id.
        return fmt::format("{} breaks {}{}{}: {}{}", bot, detail::quote(match.name),
                           match.target.value_or(Party{}).name.empty() ? "" : on, row, match.text, read);
    case MatchKind::holds:
        return fmt::format("{} matches{}{}{}; it runs {}", bot, on, row, values,
                           found_active_text(match.think.value_or(FoundThink{})));
    default:
        return fmt::format("{} {} {}{}{}{}", bot, to_string(match.kind),
                           found_decision_text({match.name, match.target, match.step}),
                           match.reason ? fmt::format(", {}", to_string(*match.reason)) : "", row, values);
    }
}

} // namespace reckon
