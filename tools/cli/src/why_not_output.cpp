#include "why_not_output.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/typed_input.hpp>

#include "table.hpp"
#include "think_json.hpp"

#include <fmt/format.h>

#include <ostream>
#include <utility>

namespace reckon::cli {
namespace {

constexpr std::size_t candidates_shown = 5;

std::size_t shown_of(std::size_t count, Detail detail) {
    return detail == Detail::all || count <= candidates_shown + 1 ? count : candidates_shown;
}

void print_obstacles(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail,
                     const TargetNames& names) {
    const Explanation& explanation = answer.explanation;
    const std::size_t shown = shown_of(answer.candidates.size(), detail);
    std::vector<Row> rows;
    for (const std::size_t index : std::span{answer.candidates}.first(shown)) {
        const Candidate& candidate = explanation.candidates[index];
        Row row{label(*explanation.definition, candidate.behavior, candidate.target, names),
                (candidate.score_is_bound ? "<=" : "") + score_text(candidate.score), ""};
        for (const Obstacle& obstacle : candidate.obstacles) {
            row.back() = describe(explanation, senses, candidate, obstacle, names);
            if (obstacle.verdict == Verdict::outscored && obstacle.rival) {
                row.back() += fmt::format(" ({})", score_text(explanation.candidates[*obstacle.rival].score));
            }
            rows.push_back(std::exchange(row, Row(row.size())));
        }
    }
    print_section(out, {{"CANDIDATE"}, {"SCORE", Align::right}, {"IN THE WAY"}}, rows);
    if (shown < answer.candidates.size()) {
        print_paragraph(out, fmt::format("and {} more; --all shows them", answer.candidates.size() - shown),
                        body_indent);
    }
}

std::vector<std::string> remedy_lines(const WhyNot& answer, Detail detail, const TargetNames& names) {
    std::vector<std::string> lines;
    if (answer.lease_suffices) {
        lines.emplace_back("its squad granting its claim");
    }
    if (answer.wait) {
        lines.push_back(describe(answer, *answer.wait, names));
    }
    const std::size_t shown = shown_of(answer.inputs.size(), detail);
    for (const InputRemedy& remedy : std::span{answer.inputs}.first(shown)) {
        lines.push_back(describe(answer, remedy, names));
    }
    if (shown < answer.inputs.size()) {
        lines.push_back(std::to_string(answer.inputs.size() - shown) + " larger changes of inputs; --all shows them");
    }
    if (answer.weight) {
        lines.push_back(describe(answer, *answer.weight, names));
    }
    for (const SetRemedy& remedy : answer.sets) {
        lines.push_back(describe(answer, remedy, names));
    }
    const std::size_t kinds = shown_of(answer.kinds.size(), detail);
    for (const KindRemedy& remedy : std::span{answer.kinds}.first(kinds)) {
        lines.push_back(describe(answer, remedy, names));
    }
    if (kinds < answer.kinds.size()) {
        lines.push_back(std::to_string(answer.kinds.size() - kinds) + " more kinds; --all shows them");
    }
    return lines;
}

void print_remedies(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail,
                    const TargetNames& names) {
    const std::vector<std::string> lines = remedy_lines(answer, detail, names);
    out << '\n';
    for (const std::string& cause : describe_causes(answer, senses, names)) {
        print_paragraph(out, cause, body_indent);
    }
    if (lines.empty()) {
        print_paragraph(out, "Found no change of one input or of its weight, and no wait, that makes it win.",
                        body_indent);
    } else {
        const std::string with = lines.size() == 1 ? "with" : "with any one of these";
        print_paragraph(out, fmt::format("Thinking again confirms that it wins {}:", with), body_indent);
    }
    for (const std::string& line : lines) {
        print_paragraph(out, line, 2 * body_indent);
    }
    const std::vector<std::string> unasked = transformed(
        answer.unasked, [&](const InputRef& input) { return label(*answer.explanation.definition, input, names); });
    if (!unasked.empty()) {
        print_paragraph(out,
                        fmt::format("Some changes cannot be judged without a lazy input that was never asked: {}.",
                                    listed(unasked, shown_of(unasked.size(), detail))),
                        body_indent);
    }
    if (answer.cut_short) {
        print_paragraph(out, "The search stopped at its work limit, so there may be more. --target narrows it.",
                        body_indent);
    }
}

Json win_json(const Win& win) {
    return {{"target", win.target}, {"delay", win.delay}, {"needs_lease", win.needs_lease}};
}

Json remedy_json(const Definition& definition, const InputRemedy& remedy) {
    Json json = input_json(definition, remedy.input);
    json["from"] = remedy.from;
    json["to"] = remedy.to;
    json["comparison"] = to_string(remedy.comparison);
    json["threshold"] = remedy.threshold;
    json["share"] = remedy.share;
    json["win"] = win_json(remedy.win);
    if (const InputSpec& spec = *input_spec(definition, remedy.input); !spec.values.empty()) {
        json["from_text"] = detail::value_text(remedy.from, spec);
        json["to_text"] = detail::value_text(remedy.to, spec);
    }
    if (remedy.kind) {
        json["kind"] = definition.name(remedy.kind);
    }
    return json;
}

Json weight_json(const Definition& definition, const WeightRemedy& weight) {
    Json json = {
        {"from", weight.from}, {"to", weight.to}, {"threshold", weight.threshold}, {"win", win_json(weight.win)}};
    if (weight.kind) {
        json["kind"] = definition.name(weight.kind);
    }
    return json;
}

} // namespace

void print_why_not(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail,
                   const TargetNames& names) {
    out << '\n';
    print_paragraph(out, describe(answer, senses, names), body_indent);
    if (answer.standing != Standing::lost) {
        return;
    }
    const Candidate& nearest = answer.explanation.candidates[answer.candidates.front()];
    // The sentence above covers a single obstacle. The table is for several, or for comparing scores.
    if (answer.candidates.size() > 1 || nearest.obstacles.size() > 1 || nearest.verdict == Verdict::outscored ||
        nearest.verdict == Verdict::below_min_score) {
        print_obstacles(out, answer, senses, detail, names);
    }
    if (detail == Detail::brief) {
        print_hidden_values(out, answer.explanation, senses, std::span{answer.candidates}.first(1), names);
    }
    print_remedies(out, answer, senses, detail, names);
}

Json why_not_json(const WhyNot& answer) {
    const Definition& definition = *answer.explanation.definition;
    const auto set_json = [&](const SetRemedy& each) -> Json {
        return {{"set", definition.name(each.set)}, {"win", win_json(each.win)}};
    };
    const auto kind_json = [&](const KindRemedy& each) -> Json {
        return {{"kind", definition.name(each.kind)}, {"win", win_json(each.win)}};
    };
    return {
        {"behavior", definition.name(answer.behavior)},
        {"target", answer.target},
        {"standing", to_string(answer.standing)},
        {"candidates", answer.candidates},
        {"inputs", json_array(answer.inputs, [&](const InputRemedy& each) { return remedy_json(definition, each); })},
        {"weight", answer.weight ? weight_json(definition, *answer.weight) : Json()},
        {"wait", answer.wait ? Json{{"time", answer.wait->wait}, {"win", win_json(answer.wait->win)}} : Json()},
        {"lease_suffices", answer.lease_suffices},
        {"unasked", json_array(answer.unasked, [&](const InputRef& each) { return input_json(definition, each); })},
        {"cut_short", answer.cut_short},
        {"sets", json_array(answer.sets, set_json)},
        {"kinds", json_array(answer.kinds, kind_json)},
        {"mismatches",
         json_array(answer.mismatches, [&](const InputRef& each) { return input_json(definition, each); })},
        {"choices", json_array(answer.choices, [&](PriorityId each) { return definition.name(each); })}};
}

} // namespace reckon::cli
