#include "explanation_text.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>

#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t targets_shown = 3;

using Indices = std::vector<std::size_t>;

std::string score_cell(const Candidate& candidate) {
    return (candidate.score_is_bound && candidate.score > 0 ? "<=" : "") + score_text(candidate.score);
}

/// The winners, then their closest rivals.
Indices featured(const Explanation& explanation, const Indices& order) {
    Indices indices;
    std::copy_if(order.begin(), order.end(), std::back_inserter(indices),
                 [&](std::size_t index) { return explanation.candidates[index].verdict == Verdict::chosen; });
    const Indices rivals = closest_rivals(explanation);
    indices.insert(indices.end(), rivals.begin(), rivals.end());
    return indices;
}

/// For each behavior with many targets, the candidates that share one row, in ranking order.
std::map<BehaviorId, Indices> fold(const Explanation& explanation, const Indices& order, const Indices& kept) {
    std::map<BehaviorId, std::size_t> seen;
    std::map<BehaviorId, Indices> folded;
    for (const std::size_t index : order) {
        const BehaviorId behavior = explanation.candidates[index].behavior;
        if (++seen[behavior] > targets_shown && std::find(kept.begin(), kept.end(), index) == kept.end()) {
            folded[behavior].push_back(index);
        }
    }
    std::erase_if(folded, [](const auto& entry) { return entry.second.size() == 1; });
    return folded;
}

Row folded_row(const Explanation& explanation, const Indices& indices) {
    std::map<Verdict, std::size_t, std::greater<>> counts;
    float best = 0;
    for (const std::size_t index : indices) {
        ++counts[explanation.candidates[index].verdict];
        best = std::max(best, explanation.candidates[index].score);
    }
    const std::vector<std::string> results = transformed(
        counts, [](const auto& entry) { return fmt::format("{} {}", entry.second, to_string(entry.first)); });
    const std::string name = printable(explanation.definition->name(explanation.candidates[indices[0]].behavior));
    return {"", "", fmt::format("{}, {} more", name, indices.size()), (best > 0 ? "<=" : "") + score_text(best),
            listed(results)};
}

void add_candidate(std::vector<Row>& rows, const Explanation& explanation, const Senses& senses,
                   const Candidate& candidate, Detail detail) {
    rows.push_back({"", candidate.verdict == Verdict::chosen ? ">" : "",
                    label(*explanation.definition, candidate.behavior, candidate.target), score_cell(candidate),
                    describe(explanation, senses, candidate)});
    for (std::size_t i = 1; detail == Detail::all && i < candidate.obstacles.size(); ++i) {
        rows.push_back({"", "", "", "", "also " + describe(explanation, senses, candidate, candidate.obstacles[i])});
    }
}

void print_ranking(std::ostream& out, const Explanation& explanation, const Senses& senses, const Indices& order,
                   const std::map<BehaviorId, Indices>& folded, Detail detail) {
    std::vector<bool> hidden(order.size());
    for (const auto& [behavior, indices] : folded) {
        for (const std::size_t index : indices) {
            hidden[index] = true;
        }
    }
    const bool has_priorities = explanation.definition->priorities().size() > 1;
    std::vector<Row> rows;
    PriorityId priority{};
    for (const std::size_t index : order) {
        const Candidate& candidate = explanation.candidates[index];
        const std::size_t first_row = rows.size();
        if (!hidden[index]) {
            add_candidate(rows, explanation, senses, candidate, detail);
        } else if (const Indices& indices = folded.at(candidate.behavior); indices.front() == index) {
            rows.push_back(folded_row(explanation, indices));
        }
        if (has_priorities && candidate.priority != priority) {
            priority = candidate.priority;
            rows.at(first_row).front() = printable(explanation.definition->name(priority));
        }
    }
    print_section(out, {{"PRIORITY"}, {"", Align::left, 1}, {"CANDIDATE"}, {"SCORE", Align::right}, {"RESULT"}}, rows);
}

/// What compensation multiplies the product of the candidate's responses by.
float compensation_of(const Definition& definition, const Candidate& candidate) {
    const auto is_curve = [](const Reading& reading) {
        return std::holds_alternative<Curve>(reading.consideration->rule);
    };
    const auto curves = static_cast<std::size_t>(std::ranges::count_if(candidate.readings, is_curve));
    if (!definition.resolved().compensation || candidate.score == 0) {
        return 1;
    }
    double factor = 1;
    for (const Reading& reading : candidate.readings) {
        if (const float response = reading.response.value_or(1); is_curve(reading) && response > 0) {
            factor *= double{detail::compensated(response, detail::compensation_for(curves))} / double{response};
        }
    }
    return detail::rounded(factor, 4);
}

/// A row for each factor of the candidate's score, and under each formula one with its values.
std::vector<Row> factor_rows(const Explanation& explanation, const Candidate& candidate) {
    const Definition& definition = *explanation.definition;
    std::vector<Row> rows;
    for (const Reading& reading : candidate.readings) {
        rows.push_back({"", label(*reading.consideration), value_text(reading),
                        reading.x && !std::isnan(reading.raw.value_or(0)) ? score_text(*reading.x) : "",
                        response_text(reading)});
        if (const std::string filled = formula_text(reading); !filled.empty()) {
            rows.push_back({"", "= " + filled});
        }
    }
    const auto add_factor = [&](const std::string& name, float factor) {
        rows.push_back({"", name, "", "", 'x' + detail::number_text(factor)});
    };
    if (const float compensation = compensation_of(definition, candidate); compensation != 1) {
        add_factor("compensation", compensation);
    }
    if (const KindSpec* kind = detail::kind_weighing(definition, explanation.kind, candidate.behavior)) {
        add_factor("weight in kind " + printable(kind->name), candidate.weight);
    } else if (candidate.weight != 1) {
        add_factor("weight", candidate.weight);
    }
    if (const float momentum = detail::rounded(candidate.momentum, 4); momentum != 1) {
        add_factor("momentum", momentum);
    }
    if (!rows.empty()) {
        rows.front().front() = label(definition, candidate.behavior, candidate.target);
    }
    return rows;
}

void print_params(std::ostream& out, const Explanation& explanation) {
    const Definition& definition = *explanation.definition;
    std::vector<Row> rows;
    for (const Decision& decision : explanation.thought.active) {
        if (std::string params = params_text(definition, decision.behavior); !params.empty()) {
            rows.push_back({label(definition, decision), std::move(params)});
        }
    }
    print_section(out, {{"DECISION"}, {"PARAMS"}}, rows);
}

void print_considerations(std::ostream& out, const Explanation& explanation, const Indices& indices) {
    std::vector<Row> rows;
    for (const std::size_t index : indices) {
        const std::vector<Row> more = factor_rows(explanation, explanation.candidates[index]);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    print_section(
        out,
        {{"CANDIDATE"}, {"CONSIDERATION"}, {"VALUE", Align::right}, {"X", Align::right}, {"RESPONSE", Align::right}},
        rows);
}

/// A behavior whose group is empty has no candidate, and would otherwise be missing with no explanation.
void print_empty_groups(std::ostream& out, const Definition& definition, const Senses& senses, Detail detail) {
    std::string text;
    for (const GroupId group : definition.groups()) {
        if (!senses.targets(group).empty()) {
            continue;
        }
        std::vector<std::string> idle;
        for (const BehaviorSpec& behavior : definition.resolved().behaviors) {
            if (behavior.targets == definition.name(group)) {
                idle.push_back(printable(behavior.name));
            }
        }
        if (!idle.empty()) {
            text +=
                fmt::format("{} in {} (for {})", text.empty() ? "No targets" : ", nor",
                            printable(definition.name(group)), listed(idle, detail == Detail::all ? idle.size() : 8));
        }
    }
    if (!text.empty()) {
        out << '\n';
        print_paragraph(out, text + '.', body_indent);
    }
}

} // namespace

void print_think_sentence(std::ostream& out, const Explanation& explanation, const Senses& senses) {
    std::string text = describe(explanation, senses);
    if (explanation.kind) {
        text += fmt::format(" Its kind is {}.", printable(explanation.definition->name(explanation.kind)));
    } else if (!explanation.definition->kinds().empty()) {
        text += " It has no kind.";
    }
    print_paragraph(out, text, body_indent);
}

void print_hidden_values(std::ostream& out, const Explanation& explanation, const Senses& senses,
                         std::span<const std::size_t> candidates) {
    const std::vector<Row> rows = transformed(detail::ThinkValues{explanation, senses}.behind(candidates),
                                              [](const detail::HiddenValue& value) -> Row {
                                                  return {value.label, value.text, value.source};
                                              });
    print_section(out, {{"INPUT"}, {"VALUE", Align::right}, {"FROM"}}, rows);
}

void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail) {
    print_think_sentence(out, explanation, senses);
    const Indices order = ranking(explanation);
    const Indices detailed = detail == Detail::all ? order : featured(explanation, order);
    if (!order.empty()) {
        const auto folded =
            detail == Detail::all ? std::map<BehaviorId, Indices>{} : fold(explanation, order, detailed);
        print_ranking(out, explanation, senses, order, folded, detail);
    }
    print_empty_groups(out, *explanation.definition, senses, detail);
    print_considerations(out, explanation, detailed);
    print_hidden_values(out, explanation, senses, detailed);
    print_params(out, explanation);
}

} // namespace reckon::cli
