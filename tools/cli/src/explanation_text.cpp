#include "explanation_text.hpp"

#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/outline.hpp>

#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>
#include <utility>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t behaviors_named = 8;

using Indices = std::vector<std::size_t>;

std::string score_cell(const Candidate& candidate) {
    return (candidate.score_is_bound && candidate.score > 0 ? "<=" : "") + score_text(candidate.score);
}

/// Prints the tables of one explanation.
class CandidateTables {
public:
    CandidateTables(const Explanation& explanation, const Senses& senses, Detail detail, const TargetNames& names,
                    PriorityId priority)
        : explanation_(explanation), definition_(*explanation.definition), senses_(senses), names_(names),
          detail_(detail), priority_(priority),
          outlines_(priority || detail == Detail::all ? outline(explanation, senses, SIZE_MAX)
                                                      : outline(explanation, senses)) {
        std::erase_if(outlines_, [&](const PriorityOutline& each) { return priority && each.priority != priority; });
        for (PriorityOutline& each : outlines_) {
            // A single candidate takes no more room than its summary.
            if (detail == Detail::all || (each.rest.size() == 1 && each.rest.front().size() == 1)) {
                unfold(each);
            }
        }
    }

    std::size_t print(std::ostream& out) const {
        print_ranking(out);
        print_empty_groups(out);
        const Indices detailed = featured();
        print_scores(out, detailed);
        print_hidden_values(out, explanation_, senses_, detailed, names_);
        print_params(out);
        std::size_t folded = 0;
        for (const PriorityOutline& each : outlines_) {
            for (const Indices& behavior : each.rest) {
                folded += behavior.size();
            }
        }
        return folded;
    }

private:
    [[nodiscard]] const Candidate& at(std::size_t index) const { return explanation_.candidates[index]; }

    [[nodiscard]] std::string label_of(const Candidate& candidate) const {
        return label(definition_, candidate.behavior, candidate.target, names_);
    }

    /// Those that score stay in the order of their ranking. The others keep to their behaviors.
    void unfold(PriorityOutline& one) const {
        for (const Indices& behavior : std::exchange(one.rest, {})) {
            one.leading.insert(one.leading.end(), behavior.begin(), behavior.end());
        }
        std::map<BehaviorId, std::size_t> first_place;
        for (const std::size_t index : one.leading) {
            first_place.try_emplace(at(index).behavior, first_place.size());
        }
        const auto key = [&](std::size_t index) {
            const bool competes = at(index).score > 0 && at(index).verdict != Verdict::disabled;
            return std::pair{!competes, competes ? places_[index] : first_place.at(at(index).behavior)};
        };
        std::stable_sort(one.leading.begin(), one.leading.end(),
                         [&](std::size_t a, std::size_t b) { return key(a) < key(b); });
    }

    /// Each candidate's place in the ranking.
    static Indices places_in(const Explanation& explanation) {
        const Indices order = ranking(explanation);
        Indices places(order.size());
        for (std::size_t place = 0; place < order.size(); ++place) {
            places[order[place]] = place;
        }
        return places;
    }

    /// The winners, each with the decision that it interrupts or else its runner-up. Failing any, the nearest loser.
    [[nodiscard]] Indices featured() const {
        Indices indices;
        for (const PriorityOutline& each : outlines_) {
            const Indices& leading = each.leading;
            if (detail_ == Detail::all) {
                indices.insert(indices.end(), leading.begin(), leading.end());
                continue;
            }
            const bool has_winner = at(leading.front()).verdict == Verdict::chosen;
            if (has_winner) {
                indices.push_back(leading.front());
            }
            const auto losers = leading.begin() + (has_winner ? 1 : 0);
            const auto interrupted = std::find_if(losers, leading.end(), [&](std::size_t i) { return at(i).running; });
            if (interrupted != leading.end()) {
                indices.push_back(*interrupted);
            } else if (losers != leading.end() && (priority_ || (has_winner && at(*losers).score > 0))) {
                indices.push_back(*losers);
            }
        }
        if (indices.empty() && !outlines_.empty()) {
            const BehaviorId nearest = at(closest_rivals(explanation_).at(0)).behavior;
            indices.push_back(nearest_first(explanation_, senses_, nearest).at(0));
        }
        return indices;
    }

    void add_candidate(std::vector<Row>& rows, const Candidate& candidate) const {
        rows.push_back({"", candidate.verdict == Verdict::chosen ? ">" : "", label_of(candidate), score_cell(candidate),
                        describe(explanation_, senses_, candidate, names_)});
        for (std::size_t i = 1; detail_ == Detail::all && i < candidate.obstacles.size(); ++i) {
            rows.push_back(
                {"", "", "", "", "also " + describe(explanation_, senses_, candidate, candidate.obstacles[i], names_)});
        }
    }

    /// A row for the other targets of the behaviors shown, and one for each result of the other behaviors.
    void add_rest(std::vector<Row>& rows, const PriorityOutline& one) const {
        struct Fold {
            std::size_t candidates = 0;
            std::vector<std::string> behaviors{};
        };
        // The behaviors that are shown go under `chosen`, which comes first and is no loser's result.
        std::map<Verdict, Fold, std::greater<>> folds;
        for (const Indices& indices : one.rest) {
            const Candidate& nearest = at(indices.front());
            const bool is_shown = std::ranges::any_of(
                one.leading, [&](std::size_t index) { return at(index).behavior == nearest.behavior; });
            Fold& fold = folds[is_shown ? Verdict::chosen : nearest.verdict];
            fold.candidates += indices.size();
            fold.behaviors.push_back(printable(definition_.name(nearest.behavior)));
        }
        for (const auto& [verdict, fold] : folds) {
            rows.push_back({"", "", fmt::format("({} more)", fold.candidates), "",
                            verdict == Verdict::chosen
                                ? "other targets of those above"
                                : fmt::format("{}: {}", to_string(verdict), listed(fold.behaviors, behaviors_named))});
        }
    }

    void print_ranking(std::ostream& out) const {
        std::vector<Row> rows;
        for (const PriorityOutline& each : outlines_) {
            const std::size_t first_row = rows.size();
            for (const std::size_t index : each.leading) {
                add_candidate(rows, at(index));
            }
            add_rest(rows, each);
            if (definition_.priorities().size() > 1) {
                rows.at(first_row).front() = printable(definition_.name(each.priority));
            }
        }
        print_section(out, {{"PRIORITY"}, {"", Align::left, 1}, {"CANDIDATE"}, {"SCORE", Align::right}, {"RESULT"}},
                      rows);
    }

    /// A row for each consideration, and under each formula one with its values.
    void add_readings(std::vector<Row>& rows, const Candidate& candidate, detail::ThinkValues& values) const {
        for (const ScoreStep& step : score_steps(explanation_, candidate)) {
            if (step.part == ScorePart::weight || step.part == ScorePart::momentum) {
                continue;
            }
            const Reading reading = values.named_reading(candidate, step.reading, names_);
            const bool is_compensated =
                step.part == ScorePart::curve && step.multiplier != reading.response.value_or(1);
            rows.push_back({label(*reading.consideration),
                            detail_ == Detail::all ? value_text(reading) : detail::short_value_text(reading),
                            reading.x && !std::isnan(reading.raw.value_or(0)) ? score_text(*reading.x) : "",
                            response_text(reading), is_compensated ? score_text(step.multiplier) : ""});
            if (const std::string filled = formula_text(reading); !filled.empty()) {
                rows.push_back({"= " + filled});
            }
        }
    }

    /// Each candidate's arithmetic, with its considerations under it. All share one set of columns.
    void print_scores(std::ostream& out, const Indices& indices) const {
        detail::ThinkValues values{explanation_, senses_};
        std::vector<Row> rows;
        Indices ends;
        for (const std::size_t index : indices) {
            add_readings(rows, at(index), values);
            ends.push_back(rows.size());
        }
        std::vector<Column> columns{{"CONSIDERATION"}};
        for (const char* title : {"VALUE", "X", "RESPONSE", "COMPENSATED"}) {
            columns.push_back({title, Align::right});
        }
        constexpr std::size_t indent = 2 * body_indent;
        fit_columns(columns, rows, indent);
        out << (indices.empty() ? "" : "\n");
        if (!rows.empty()) {
            print_row(out, columns, transformed(columns, [](const Column& column) { return column.title; }), indent);
        }
        for (std::size_t i = 0, row = 0; i < indices.size(); ++i) {
            const Candidate& candidate = at(indices[i]);
            print_paragraph(out, label_of(candidate) + ": " + arithmetic_text(explanation_, candidate), body_indent);
            for (; row < ends[i]; ++row) {
                print_row(out, columns, rows[row], indent);
            }
        }
        if (columns.back().width > 0) {
            print_paragraph(out, "With n curves, compensation turns a response r into r + r x (1 - r) x (1 - 1/n).",
                            body_indent);
        }
    }

    void print_params(std::ostream& out) const {
        std::vector<Row> rows;
        for (const Decision& decision : explanation_.thought.active) {
            const bool is_shown = std::ranges::any_of(outlines_, [&](const PriorityOutline& each) {
                return at(each.leading.front()).behavior == decision.behavior;
            });
            if (std::string params = params_text(definition_, decision.behavior); is_shown && !params.empty()) {
                rows.push_back({label(definition_, decision, names_), std::move(params)});
            }
        }
        print_section(out, {{"DECISION"}, {"PARAMS"}}, rows);
    }

    /// A behavior whose group is empty has no candidate, and would otherwise be missing with no explanation.
    void print_empty_groups(std::ostream& out) const {
        std::string text;
        for (const GroupId group : definition_.groups()) {
            if (!senses_.targets(group).empty()) {
                continue;
            }
            std::vector<std::string> idle;
            for (const BehaviorSpec& behavior : definition_.resolved().behaviors) {
                if (behavior.targets == definition_.name(group) &&
                    (!priority_ || behavior.priority == definition_.name(priority_))) {
                    idle.push_back(printable(behavior.name));
                }
            }
            if (!idle.empty()) {
                text += fmt::format("{} in {} (for {})", text.empty() ? "No targets" : ", nor",
                                    printable(definition_.name(group)),
                                    listed(idle, detail_ == Detail::all ? idle.size() : behaviors_named));
            }
        }
        if (!text.empty()) {
            out << '\n';
            print_paragraph(out, text + '.', body_indent);
        }
    }

    const Explanation& explanation_;
    const Definition& definition_;
    const Senses& senses_;
    const TargetNames& names_;
    Detail detail_;
    PriorityId priority_;
    Indices places_ = places_in(explanation_);
    std::vector<PriorityOutline> outlines_;
};

} // namespace

void print_think_sentence(std::ostream& out, const Explanation& explanation, const Senses& senses,
                          const TargetNames& names) {
    std::string text = describe(explanation, senses, names);
    if (explanation.kind) {
        text += fmt::format(" Its kind is {}.", printable(explanation.definition->name(explanation.kind)));
    } else if (!explanation.definition->kinds().empty()) {
        text += " It has no kind.";
    }
    print_paragraph(out, text, body_indent);
}

void print_hidden_values(std::ostream& out, const Explanation& explanation, const Senses& senses,
                         std::span<const std::size_t> candidates, const TargetNames& names) {
    const std::vector<Row> rows = transformed(detail::ThinkValues{explanation, senses}.behind(candidates, names),
                                              [](const detail::HiddenValue& value) -> Row {
                                                  return {value.label, value.text, value.source};
                                              });
    print_section(out, {{"INPUT"}, {"VALUE", Align::right}, {"FROM"}}, rows);
}

std::size_t print_candidates(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail,
                             const TargetNames& names, PriorityId priority) {
    return CandidateTables{explanation, senses, detail, names, priority}.print(out);
}

void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail) {
    print_think_sentence(out, explanation, senses, {});
    print_candidates(out, explanation, senses, detail, {}, {});
}

} // namespace reckon::cli
