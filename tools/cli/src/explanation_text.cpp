#include "explanation_text.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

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

std::string response_cell(const Reading& reading) {
    if (!reading.response) {
        return "?";
    }
    if (*reading.response == 0) {
        return "VETO";
    }
    if (std::holds_alternative<Gate>(reading.consideration->rule)) {
        return reading.waived ? "waived" : "pass";
    }
    return score_text(*reading.response);
}

/// A row for each factor of the candidate's score.
std::vector<Row> factor_rows(const Definition& definition, const Candidate& candidate) {
    std::vector<Row> rows = transformed(candidate.readings, [&](const Reading& reading) -> Row {
        return {"", label(*reading.consideration), value_text(reading),
                reading.x && !std::isnan(reading.raw.value_or(0)) ? score_text(*reading.x) : "",
                response_cell(reading)};
    });
    const auto add_factor = [&](const char* name, float factor) {
        if (factor != 1) {
            rows.push_back({"", name, "", "", 'x' + detail::number_text(factor)});
        }
    };
    add_factor("weight", candidate.weight);
    add_factor("momentum", detail::rounded(candidate.momentum, 4));
    if (!rows.empty()) {
        rows.front().front() = label(definition, candidate.behavior, candidate.target);
    }
    return rows;
}

void print_considerations(std::ostream& out, const Explanation& explanation, const Indices& indices) {
    std::vector<Row> rows;
    for (const std::size_t index : indices) {
        const std::vector<Row> more = factor_rows(*explanation.definition, explanation.candidates[index]);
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

void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail) {
    print_paragraph(out, describe(explanation, senses), body_indent);
    const Indices order = ranking(explanation);
    const Indices detailed = detail == Detail::all ? order : featured(explanation, order);
    if (!order.empty()) {
        const auto folded =
            detail == Detail::all ? std::map<BehaviorId, Indices>{} : fold(explanation, order, detailed);
        print_ranking(out, explanation, senses, order, folded, detail);
    }
    print_empty_groups(out, *explanation.definition, senses, detail);
    print_considerations(out, explanation, detailed);
}

} // namespace reckon::cli
