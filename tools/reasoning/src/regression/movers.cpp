#include "regression/movers.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "regression/edits.hpp"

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
    return a.input == b.input && a.of == b.of && a.rule == b.rule;
}

bool has_same_name(const Consideration& a, const Consideration& b) {
    return !a.name.empty() && a.name == b.name;
}

bool has_same_subject(const Consideration& a, const Consideration& b) {
    return a.input == b.input && a.rule.index() == b.rule.index();
}

/// Considerations have no identity, so the surest likeness pairs them first.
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
    for (const auto is_like : {is_unedited, has_same_name, has_same_subject}) {
        for (Match& match : matches) {
            const auto twin = std::find_if(left.begin(), left.end(), [&](const Reading* old) {
                return is_like(*old->consideration, *match.after->consideration);
            });
            if (match.before == nullptr && twin != left.end()) {
                match.before = *twin;
                left.erase(twin);
            }
        }
    }
    for (const Reading* removed : left) {
        matches.push_back({removed, nullptr});
    }
    return matches;
}

double lift(float before, float after) {
    constexpr double least = 1e-40;
    return std::log(std::max<double>(after, least) / std::max<double>(before, least));
}

float response_of(const Reading* reading) {
    return reading != nullptr ? reading->response.value_or(1) : 1;
}

/// `curve on health`, `required gate "alive" on health`.
std::string noun_of(const Reading& reading) {
    const Consideration& consideration = *reading.consideration;
    return (reading.required ? "required " : "") +
           std::string{std::holds_alternative<Gate>(consideration.rule) ? "gate " : "curve "} +
           (consideration.name.empty() ? "" : quote(consideration.name) + ' ') + "on " + printable(consideration.input);
}

std::string change_of(const Match& match) {
    if (match.before != nullptr && match.after != nullptr) {
        const std::string edit = edit_text(*match.before->consideration, *match.after->consideration);
        return edit.empty() ? "" : noun_of(*match.after) + ": " + edit;
    }
    const Reading& only = match.after != nullptr ? *match.after : *match.before;
    return (match.after != nullptr ? "added the " : "removed the ") + noun_of(only) + " (" +
           describe(*only.consideration) + ')';
}

std::string response_text(const Reading* reading) {
    if (reading == nullptr || !reading->response) {
        return reading == nullptr ? "none" : "unknown";
    }
    if (std::holds_alternative<Gate>(reading->consideration->rule)) {
        return *reading->response > 0 ? "passes" : "vetoes";
    }
    return score_text(*reading->response);
}

std::string bounded_score_text(const Candidate& candidate) {
    return (candidate.score_is_bound ? "at most " : "") + score_text(candidate.score);
}

class MoverFinder {
public:
    MoverFinder(const Scored& before, const Scored& after)
        : before_(before), after_(after), name_(after.definition.name(after.candidate.behavior)),
          scores_(label(after.definition, after.candidate.behavior, after.candidate.target) + " scores " +
                  bounded_score_text(before.candidate).append(arrow) + bounded_score_text(after.candidate)) {}

    std::vector<Mover> find() && {
        for (const Match& match : match_readings(before_.candidate, after_.candidate)) {
            add_consideration(match);
        }
        add_key(CauseKind::weight, "weight", lift(before_.candidate.weight, after_.candidate.weight));
        if (after_.candidate.running) {
            add_key(CauseKind::rule, "momentum", lift(before_.candidate.momentum, after_.candidate.momentum));
        }
        add_compensation();
        return std::move(movers_);
    }

private:
    static const BehaviorSpec& spec_of(const Scored& scored) {
        return scored.definition.resolved().behaviors[scored.definition.index(scored.candidate.behavior).value_or(0)];
    }

    void add_consideration(const Match& match) {
        const std::string change = change_of(match);
        if (change.empty()) {
            return;
        }
        const Reading& shown = match.after != nullptr ? *match.after : *match.before;
        Cause cause{CauseKind::consideration, name_, std::nullopt, printable(name_) + ": " + change,
                    printable(shown.consideration->input) + " is " + value_text(shown) + ": " +
                        response_text(match.before).append(arrow) + response_text(match.after) + "; " + scores_};
        if (match.after != nullptr && !match.after->required) {
            cause.consideration = static_cast<std::size_t>(match.after - after_.candidate.readings.data());
        }
        const float from = response_of(match.before);
        const float to = response_of(match.after);
        movers_.push_back({std::move(cause), lift(from, to), (from == 0) != (to == 0)});
    }

    void add_key(CauseKind kind, std::string_view key, double its_lift) {
        if (const std::string edit = edit_text(spec_of(before_), spec_of(after_), std::array{key}); !edit.empty()) {
            movers_.push_back({{kind, name_, std::nullopt, printable(name_) + ": " + edit, scores_}, its_lift});
        }
    }

    /// It gets what the other edits leave unexplained.
    void add_compensation() {
        const std::string edit = edit_text(before_.definition.resolved(), after_.definition.resolved(),
                                           std::array<std::string_view, 1>{"compensation"});
        double rest = lift(before_.candidate.score, after_.candidate.score);
        for (const Mover& mover : movers_) {
            rest -= mover.lift;
        }
        if (!edit.empty() && before_.candidate.score > 0 && after_.candidate.score > 0) {
            movers_.push_back({{.change = edit, .effect = scores_}, rest});
        }
    }

    const Scored& before_;
    const Scored& after_;
    std::string name_;
    std::string scores_;
    std::vector<Mover> movers_;
};

} // namespace

std::vector<Mover> find_movers(const Scored& before, const Scored& after) {
    return MoverFinder{before, after}.find();
}

} // namespace reckon::detail
