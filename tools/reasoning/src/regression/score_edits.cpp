#include "regression/score_edits.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include "formula_reads.hpp"
#include "regression/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace reckon::detail {
namespace {

/// One consideration before and after. Either may be null.
struct Match {
    const Reading* before;
    const Reading* after;
};

bool is_unedited(const Consideration& a, const Consideration& b) {
    return a.input == b.input && a.value == b.value && a.of == b.of && a.rule == b.rule;
}

bool has_same_name(const Consideration& a, const Consideration& b) {
    return !a.name.empty() && a.name == b.name;
}

bool has_same_subject(const Consideration& a, const Consideration& b) {
    return subject_text(a) == subject_text(b) && a.rule.index() == b.rule.index();
}

bool has_factor(const Consideration& consideration) {
    const auto* gate = std::get_if<Gate>(&consideration.rule);
    return gate != nullptr && gate->factor;
}

bool are_like_formulas(const Consideration& a, const Consideration& b) {
    return a.input.empty() && b.input.empty() && a.rule.index() == b.rule.index() && has_factor(a) == has_factor(b);
}

/// Considerations have no ids, so they are paired by content, then by name, then by input or formula, and the other
/// formulas in their order.
std::vector<Match> match_readings(const Candidate& before, const Candidate& after) {
    std::vector<Match> matches;
    matches.reserve(after.readings.size());
    for (const Reading& reading : after.readings) {
        matches.push_back({nullptr, &reading});
    }
    std::vector<const Reading*> left;
    left.reserve(before.readings.size());
    for (const Reading& reading : before.readings) {
        left.push_back(&reading);
    }
    for (const auto is_like : {is_unedited, has_same_name, has_same_subject, are_like_formulas}) {
        for (Match& match : matches) {
            const auto alike = std::find_if(left.begin(), left.end(), [&](const Reading* old) {
                return is_like(*old->consideration, *match.after->consideration);
            });
            if (match.before == nullptr && alike != left.end()) {
                match.before = *alike;
                left.erase(alike);
            }
        }
    }
    for (const Reading* removed : left) {
        matches.push_back({removed, nullptr});
    }
    return matches;
}

double log_ratio(float before, float after) {
    constexpr double least = 1e-40;
    return std::log(std::max<double>(after, least) / std::max<double>(before, least));
}

float response_of(const Reading* reading) {
    return reading != nullptr ? reading->response.value_or(1) * reading->factor.value_or(1) : 1;
}

/// `curve on health`, `required gate "alive" on health`, `gate on "health < flee_at"`.
std::string noun_of(const Reading& reading, bool with_formula) {
    const Consideration& consideration = *reading.consideration;
    std::string noun = fmt::format("{}{}{}", reading.required ? "required " : "",
                                   std::holds_alternative<Gate>(consideration.rule) ? "gate" : "curve",
                                   consideration.name.empty() ? "" : ' ' + quote(consideration.name));
    if (!consideration.input.empty()) {
        return noun + " on " + printable(consideration.input);
    }
    return with_formula ? noun + " on " + quote(subject_text(consideration)) : noun;
}

std::string change_of(const Match& match) {
    if (match.before != nullptr && match.after != nullptr) {
        const Consideration& before = *match.before->consideration;
        const Consideration& after = *match.after->consideration;
        const std::string edit = edit_text(before, after);
        return edit.empty() ? "" : fmt::format("{}: {}", noun_of(*match.after, has_same_subject(before, after)), edit);
    }
    const Reading& only = match.after != nullptr ? *match.after : *match.before;
    return fmt::format("{} the {} ({})", match.after != nullptr ? "added" : "removed", noun_of(only, false),
                       describe(*only.consideration));
}

/// `health is 12`, or a formula with the values put in.
std::string judged_text(const Reading& reading) {
    const std::string& input = reading.consideration->input;
    return input.empty() ? reading.with_values : fmt::format("{} is {}", printable(input), value_text(reading));
}

/// With the old value too, if it was another: `danger is 1 → 0`, or `1 > 0 → 0 > 0`.
std::string judged_text(const Match& match) {
    const Reading& shown = match.after != nullptr ? *match.after : *match.before;
    if (match.before == nullptr || judged_text(*match.before) == judged_text(shown)) {
        return judged_text(shown);
    }
    const std::string& input = shown.consideration->input;
    const bool is_same_input = !input.empty() && input == match.before->consideration->input;
    return judged_text(*match.before).append(arrow) + (is_same_input ? value_text(shown) : judged_text(shown));
}

std::string outcome_text(const Reading* reading) {
    if (reading == nullptr || !reading->response) {
        return reading == nullptr ? "none" : "unknown";
    }
    if (reading->factor) {
        return "times " + number_text(*reading->factor);
    }
    if (reading->grace_left) {
        return "is within its grace";
    }
    if (std::holds_alternative<Gate>(reading->consideration->rule)) {
        return *reading->response > 0 ? "passes" : "vetoes";
    }
    return score_text(*reading->response);
}

std::string bounded_score_text(const Candidate& candidate) {
    return (candidate.score_is_bound ? "at most " : "") + score_text(candidate.score);
}

class ScoreEditFinder {
public:
    ScoreEditFinder(const ScoredCandidate& before, const ScoredCandidate& after, const BotEdits& bot)
        : before_(before), after_(after), bot_(bot), name_(after.definition.name(after.candidate.behavior)),
          scores_(
              fmt::format("{} scores {}{}", label(after.definition, after.candidate.behavior, after.candidate.target),
                          bounded_score_text(before.candidate).append(arrow), bounded_score_text(after.candidate))) {}

    std::vector<ScoreEdit> find() && {
        for (const Match& match : match_readings(before_.candidate, after_.candidate)) {
            add_consideration(match);
        }
        add_weight();
        if (after_.candidate.running) {
            add_key(CauseKind::rule, "momentum", log_ratio(before_.candidate.momentum, after_.candidate.momentum));
        }
        add_compensation();
        return std::move(score_edits_);
    }

private:
    static const BehaviorSpec& spec_of(const ScoredCandidate& scored) {
        return scored.definition.resolved().behaviors[scored.definition.index(scored.candidate.behavior).value_or(0)];
    }

    /// The edit of an input that makes an unedited consideration respond otherwise.
    [[nodiscard]] std::string input_change(const Match& match) const {
        if (response_of(match.before) == response_of(match.after)) {
            return {};
        }
        const auto position = static_cast<std::size_t>(match.after - after_.candidate.readings.data());
        return bot_.inputs_behind(
            roots_of(after_.definition.program(), compiled_of(after_.definition, after_.candidate, position)));
    }

    void add_weight() {
        const double ratio = log_ratio(before_.candidate.weight, after_.candidate.weight);
        if (!bot_.has_kind_weight(name_)) {
            add_key(CauseKind::weight, "weight", ratio);
        } else if (const std::string edit = bot_.kind_weight(name_); !edit.empty()) {
            score_edits_.push_back({{CauseKind::weight, name_, std::nullopt, edit, scores_}, ratio});
        }
    }

    void add_consideration(const Match& match) {
        std::string change = change_of(match);
        change = change.empty() ? input_change(match) : fmt::format("{}: {}", printable(name_), change);
        if (change.empty()) {
            return;
        }
        Cause cause{CauseKind::consideration, name_, std::nullopt, change,
                    fmt::format("{}: {}{}; {}", judged_text(match), outcome_text(match.before).append(arrow),
                                outcome_text(match.after), scores_)};
        if (match.after != nullptr && !match.after->required) {
            cause.consideration = static_cast<std::size_t>(match.after - after_.candidate.readings.data());
        }
        const float from = response_of(match.before);
        const float to = response_of(match.after);
        score_edits_.push_back({std::move(cause), log_ratio(from, to), (from == 0) != (to == 0)});
    }

    void add_key(CauseKind kind, std::string_view key, double its_log_ratio) {
        if (const std::string edit = edit_text(spec_of(before_), spec_of(after_), std::array{key}); !edit.empty()) {
            score_edits_.push_back(
                {{kind, name_, std::nullopt, fmt::format("{}: {}", printable(name_), edit), scores_}, its_log_ratio});
        }
    }

    /// An edit of `compensation` is credited with the part of the change that the other edits do not explain.
    void add_compensation() {
        const std::string edit = edit_text(before_.definition.resolved(), after_.definition.resolved(),
                                           std::array<std::string_view, 1>{"compensation"});
        double rest = log_ratio(before_.candidate.score, after_.candidate.score);
        for (const ScoreEdit& score_edit : score_edits_) {
            rest -= score_edit.log_ratio;
        }
        if (!edit.empty() && before_.candidate.score > 0 && after_.candidate.score > 0) {
            score_edits_.push_back({{.change = edit, .effect = scores_}, rest});
        }
    }

    const ScoredCandidate& before_;
    const ScoredCandidate& after_;
    const BotEdits& bot_;
    std::string name_;
    std::string scores_;
    std::vector<ScoreEdit> score_edits_;
};

} // namespace

std::vector<ScoreEdit> find_score_edits(const ScoredCandidate& before, const ScoredCandidate& after,
                                        const BotEdits& bot) {
    return ScoreEditFinder{before, after, bot}.find();
}

} // namespace reckon::detail
