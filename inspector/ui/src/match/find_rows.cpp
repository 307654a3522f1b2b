#include "match/find_rows.hpp"

#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include "load.hpp"
#include "match/find_query.hpp"
#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <utility>

namespace reckon::ui {
namespace {

/// Words matches as the other panels word decisions.
class MatchWording {
public:
    explicit MatchWording(const Recording& recording) : recording_(recording) {
        for (const BotId bot : recording.bots()) {
            ++bearers_[recording.annotation(bot, recording.last_time()).value_or(Annotation{}).name];
        }
    }

    [[nodiscard]] MomentRow row(const SearchMatch& match) const {
        MomentRow made{.moment = moment_of(match), .time = time_text(match.time)};
        made.detail =
            match.kind == MatchKind::breaks ? broken_rule_text(match.text, recording_, match.time) : match.text;
        const std::string bot = match.bot ? name(*match.bot) : "";
        const auto add_detail = [&](const std::string& words) {
            made.detail += made.detail.empty() || words.empty() ? words : "; " + words;
        };
        add_detail(with_short_numbers(match.values));
        if (match.kind == MatchKind::mark) {
            made.title = match.name + (match.bot ? ": " + bot : "");
            add_detail(match.think ? "it runs " + running(*match.think) : "");
        } else if (match.kind == MatchKind::breaks) {
            made.title = fmt::format("{} breaks {}", bot, match.name);
        } else if (match.kind == MatchKind::holds) {
            made.title = fmt::format("{} runs {}", bot, running(match.think.value_or(FoundThink{})));
            made.detail += match.target ? " for " + name(*match.target) : "";
        } else {
            made.title =
                fmt::format("{} {} {}", bot, to_string(match.kind), label({match.name, match.target, match.step}));
        }
        if (match.reason) {
            made.cells.push_back({std::string{to_string(*match.reason)}});
        } else if (match.thinks > 1) {
            made.cells.push_back(
                {detail::duration_text(elapsed(match.time, match.until)),
                 fmt::format("{} in a row, until {}", count_text(match.thinks, "think"), time_text(match.until))});
        }
        return made;
    }

private:
    [[nodiscard]] std::string name(const Party& party) const {
        if (party.is_position) {
            return detail::position_text(position_of(party.id));
        }
        if (party.name.empty()) {
            return std::to_string(party.id);
        }
        const auto bearers = bearers_.find(party.name);
        return bearers != bearers_.end() && bearers->second > 1 ? fmt::format("{} #{}", party.name, party.id)
                                                                : party.name;
    }

    [[nodiscard]] std::string label(const FoundDecision& decision) const {
        return decision.behavior + (decision.target ? " on " + name(*decision.target) : "") +
               (decision.step.empty() ? "" : " [" + decision.step + ']');
    }

    [[nodiscard]] std::string running(const FoundThink& think) const {
        std::vector<std::string> labels(think.active.size());
        std::ranges::transform(think.active, labels.begin(), [&](const FoundDecision& one) { return label(one); });
        return labels.empty() ? "nothing" : joined(labels);
    }

    const Recording& recording_;
    std::unordered_map<std::string, std::size_t> bearers_; ///< How many bots have each name.
};

std::string find_error_text(const Error& error, const std::string& words, std::size_t formula_at) {
    std::string message = error.message;
    if (constexpr std::string_view option = "choose one with --group"; message.ends_with(option)) {
        message.replace(message.size() - option.size(), option.size(), "put the group's name before \"if\"");
    }
    if (!error.offset) {
        return message;
    }
    std::size_t at = formula_at;
    for (std::uint32_t passed = 0; passed < *error.offset && at < words.size(); ++passed) {
        do {
            ++at;
        } while (at < words.size() && (static_cast<unsigned char>(words[at]) & 0xC0U) == 0x80U);
    }
    return at < words.size() ? fmt::format("{}\nAt column {}: {}", message,
                                           detail::character_count(words.substr(0, at)) + 1, words.substr(at))
                             : message;
}

} // namespace

RecordedMoment moment_of(const SearchMatch& match) {
    const bool is_decision = match.kind <= MatchKind::runs;
    return {.bot = match.bot ? std::optional{match.bot->id} : std::nullopt,
            .time = match.think ? match.think->time : match.time,
            .position = match.think ? std::optional{match.think->position} : std::nullopt,
            .behavior = is_decision ? match.name : "",
            .target = match.target ? std::optional{match.target->id} : std::nullopt,
            .rule = match.kind == MatchKind::breaks ? match.name : ""};
}

std::string broken_rule_text(std::string_view words, const Recording& recording, Time time) {
    constexpr std::string_view lead = " on ";
    std::string named;
    for (std::size_t at = words.find(lead); at != std::string_view::npos; at = words.find(lead)) {
        named += words.substr(0, at + lead.size());
        words.remove_prefix(at + lead.size());
        TargetId id = 0;
        const auto [end, error] = std::from_chars(words.data(), words.data() + words.size(), id);
        const std::string name = recording.annotation(id, time).value_or(Annotation{}).name;
        if (error == std::errc{} && !name.empty()) {
            named += name;
            words.remove_prefix(static_cast<std::size_t>(end - words.data()));
        }
    }
    return with_short_numbers(named.append(words));
}

std::string unjudged_text(const UnjudgedThinks& unjudged) {
    return fmt::format("{} could not be judged: {}.", count_text(unjudged.thinks, "think"), unjudged.cause);
}

FindAnswer answer_find_query(const std::string& words, const Recording& recording, const DefinitionPtr& edited,
                             Progress& progress) {
    const Result<FindQuery> read = read_find_query(words, recording, edited);
    if (!read) {
        return {.error = read.errors().front().message};
    }
    const FindQuery& query = read.value();
    const MatchWording wording{recording};
    FindAnswer answer;
    std::vector<std::pair<Time, MomentRow>> found;
    const auto take = [&](const SearchMatch& match) {
        if (query.admits(match)) {
            found.emplace_back(match.time, wording.row(match));
        }
        return found.size() < most_found_rows;
    };
    const Result<SearchEnd> end = find_moments(recording, query.search, {take, bytes_progress(progress)});
    if (!end) {
        return {.error = find_error_text(end.errors().front(), words, query.formula_at)};
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& [time, row] : found) {
        answer.rows.push_back(std::move(row));
    }
    const std::string count = found.empty() ? "No moment" : count_text(found.size(), "moment");
    answer.summary = fmt::format("{}{}: {}", end.value().stopped ? "The first " : "", count, query.meaning);
    if (end.value().stopped) {
        answer.warnings.push_back(fmt::format("For later ones, add a bot or \"from {}\".",
                                              answer.rows.empty() ? "" : answer.rows.back().time));
    }
    answer.warnings.insert(answer.warnings.end(), end.value().warnings.begin(), end.value().warnings.end());
    for (const UnjudgedThinks& unjudged : end.value().unjudged) {
        answer.warnings.push_back(unjudged_text(unjudged));
    }
    return answer;
}

} // namespace reckon::ui
