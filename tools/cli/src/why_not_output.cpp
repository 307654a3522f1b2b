#include "why_not_output.hpp"

#include <reckon/describe.hpp>

#include "table.hpp"

#include <ostream>
#include <utility>

namespace reckon::cli {
namespace {

constexpr std::size_t candidates_shown = 5;

std::size_t shown_of(std::size_t count, Detail detail) {
    return detail == Detail::all || count <= candidates_shown + 1 ? count : candidates_shown;
}

void print_obstacles(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail) {
    const Explanation& explanation = answer.explanation;
    const std::size_t shown = shown_of(answer.candidates.size(), detail);
    std::vector<Row> rows;
    for (const std::size_t position : std::span{answer.candidates}.first(shown)) {
        const Candidate& candidate = explanation.candidates[position];
        Row row{label(*explanation.definition, candidate.behavior, candidate.target),
                (candidate.score_is_bound ? "<=" : "") + score_text(candidate.score), ""};
        for (const Obstacle& obstacle : candidate.obstacles) {
            row.back() = describe(explanation, senses, candidate, obstacle);
            if (obstacle.verdict == Verdict::outscored && obstacle.rival) {
                row.back() += " (" + score_text(explanation.candidates[*obstacle.rival].score) + ')';
            }
            rows.push_back(std::exchange(row, Row(row.size())));
        }
    }
    out << '\n';
    print_table(out, {{"CANDIDATE"}, {"SCORE", Align::right}, {"IN THE WAY"}}, rows, body_indent);
    if (shown < answer.candidates.size()) {
        print_paragraph(out, "and " + std::to_string(answer.candidates.size() - shown) + " more; --all shows them",
                        body_indent);
    }
}

std::vector<std::string> remedy_lines(const WhyNot& answer, Detail detail) {
    std::vector<std::string> lines;
    if (answer.lease_suffices) {
        lines.emplace_back("its squad granting its claim");
    }
    if (answer.wait) {
        lines.push_back(describe(answer, *answer.wait));
    }
    const std::size_t shown = shown_of(answer.inputs.size(), detail);
    for (const InputRemedy& remedy : std::span{answer.inputs}.first(shown)) {
        lines.push_back(describe(answer, remedy));
    }
    if (shown < answer.inputs.size()) {
        lines.push_back(std::to_string(answer.inputs.size() - shown) + " larger changes of inputs; --all shows them");
    }
    if (answer.weight) {
        lines.push_back(describe(answer, *answer.weight));
    }
    return lines;
}

void print_remedies(std::ostream& out, const WhyNot& answer, Detail detail) {
    const std::vector<std::string> lines = remedy_lines(answer, detail);
    out << '\n';
    if (lines.empty()) {
        print_paragraph(out, "Found no change of one input or of its weight, and no wait, that makes it win.",
                        body_indent);
    } else {
        const std::string with = lines.size() == 1 ? "with" : "with any one of these";
        print_paragraph(out, "Thinking again confirms that it wins " + with + ':', body_indent);
    }
    for (const std::string& line : lines) {
        print_paragraph(out, line, 2 * body_indent);
    }
    std::vector<std::string> unasked;
    unasked.reserve(answer.unasked.size());
    for (const InputRef& input : answer.unasked) {
        unasked.push_back(label(*answer.explanation.definition, input));
    }
    if (!unasked.empty()) {
        print_paragraph(out,
                        "Some changes cannot be judged without a lazy input that was never asked: " +
                            listed(unasked, shown_of(unasked.size(), detail)) + '.',
                        body_indent);
    }
    if (answer.cut_short) {
        print_paragraph(out, "The search stopped at its work limit, so there may be more. --target narrows it.",
                        body_indent);
    }
}

/// Opens an object.
JsonWriter& begin_input(JsonWriter& json, const Definition& definition, const InputRef& input) {
    if (input.input) {
        return json.begin_object().field("input", definition.name(input.input)).field("target", std::optional<int>{});
    }
    json.begin_object().field("input", "target." + std::string{definition.name(input.target_input)});
    return json.field("target", input.target);
}

/// Closes a remedy's object.
void end_remedy(JsonWriter& json, const Win& win) {
    json.key("win").begin_object().field("target", win.target).field("delay", win.delay.count());
    json.field("needs_lease", win.needs_lease).end().end();
}

} // namespace

void print_why_not(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail) {
    out << '\n';
    print_paragraph(out, describe(answer, senses), body_indent);
    if (answer.standing != Standing::lost) {
        return;
    }
    const Candidate& nearest = answer.explanation.candidates[answer.candidates.front()];
    // The sentence has said it all if one thing is in the way, unless that is a matter of scores.
    if (answer.candidates.size() > 1 || nearest.obstacles.size() > 1 || nearest.verdict == Verdict::outscored ||
        nearest.verdict == Verdict::below_min_score) {
        print_obstacles(out, answer, senses, detail);
    }
    print_remedies(out, answer, detail);
}

void write_why_not(JsonWriter& json, const WhyNot& answer) {
    const Definition& definition = *answer.explanation.definition;
    json.key("why_not").begin_object().field("behavior", definition.name(answer.behavior));
    json.field("target", answer.target).field("standing", to_string(answer.standing)).key("candidates").begin_list();
    for (const std::size_t position : answer.candidates) {
        json.value(position);
    }
    json.end().key("inputs").begin_list();
    for (const InputRemedy& remedy : answer.inputs) {
        begin_input(json, definition, remedy.input).field("from", remedy.from).field("to", remedy.to);
        json.field("comparison", to_string(remedy.comparison)).field("threshold", remedy.threshold);
        end_remedy(json.field("share", remedy.share), remedy.win);
    }
    json.end().key("weight");
    if (const auto& weight = answer.weight) {
        json.begin_object().field("from", weight->from).field("to", weight->to);
        end_remedy(json.field("threshold", weight->threshold), weight->win);
    } else {
        json.value(std::optional<int>{});
    }
    json.key("wait");
    if (const auto& wait = answer.wait) {
        end_remedy(json.begin_object().field("time", wait->wait.count()), wait->win);
    } else {
        json.value(std::optional<int>{});
    }
    json.field("lease_suffices", answer.lease_suffices).key("unasked").begin_list();
    for (const InputRef& input : answer.unasked) {
        begin_input(json, definition, input).end();
    }
    json.end().field("cut_short", answer.cut_short).end();
}

} // namespace reckon::cli
