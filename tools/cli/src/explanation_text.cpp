#include "explanation_text.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t targets_shown = 3;

using Positions = std::vector<std::size_t>;

std::string score_cell(const Candidate& candidate) {
    return (candidate.score_is_bound && candidate.score > 0 ? "<=" : "") + score_text(candidate.score);
}

/// The winners, then their closest rivals.
Positions featured(const Explanation& explanation, const Positions& order) {
    Positions positions;
    std::copy_if(order.begin(), order.end(), std::back_inserter(positions),
                 [&](std::size_t position) { return explanation.candidates[position].verdict == Verdict::chosen; });
    const Positions rivals = closest_rivals(explanation);
    positions.insert(positions.end(), rivals.begin(), rivals.end());
    return positions;
}

/// For each behavior with many targets, the candidates that share one row, in ranking order.
std::map<BehaviorId, Positions> fold(const Explanation& explanation, const Positions& order, const Positions& kept) {
    std::map<BehaviorId, std::size_t> seen;
    std::map<BehaviorId, Positions> folded;
    for (const std::size_t position : order) {
        const BehaviorId behavior = explanation.candidates[position].behavior;
        if (++seen[behavior] > targets_shown && std::find(kept.begin(), kept.end(), position) == kept.end()) {
            folded[behavior].push_back(position);
        }
    }
    std::erase_if(folded, [](const auto& entry) { return entry.second.size() == 1; });
    return folded;
}

Row folded_row(const Explanation& explanation, const Positions& positions) {
    std::map<Verdict, std::size_t, std::greater<>> counts;
    float best = 0;
    for (const std::size_t position : positions) {
        ++counts[explanation.candidates[position].verdict];
        best = std::max(best, explanation.candidates[position].score);
    }
    std::vector<std::string> results;
    results.reserve(counts.size());
    for (const auto& [verdict, count] : counts) {
        results.push_back(std::to_string(count) + ' ' + std::string{to_string(verdict)});
    }
    const std::string name = printable(explanation.definition->name(explanation.candidates[positions[0]].behavior));
    return {"", "", name + ", " + std::to_string(positions.size()) + " more", (best > 0 ? "<=" : "") + score_text(best),
            listed(results, results.size())};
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

void print_ranking(std::ostream& out, const Explanation& explanation, const Senses& senses, const Positions& order,
                   const std::map<BehaviorId, Positions>& folded, Detail detail) {
    std::vector<bool> hidden(order.size());
    for (const auto& [behavior, positions] : folded) {
        for (const std::size_t position : positions) {
            hidden[position] = true;
        }
    }
    const bool has_priorities = explanation.definition->priorities().size() > 1;
    std::vector<Row> rows;
    PriorityId priority{};
    for (const std::size_t position : order) {
        const Candidate& candidate = explanation.candidates[position];
        const std::size_t first_row = rows.size();
        if (!hidden[position]) {
            add_candidate(rows, explanation, senses, candidate, detail);
        } else if (const Positions& positions = folded.at(candidate.behavior); positions.front() == position) {
            rows.push_back(folded_row(explanation, positions));
        }
        if (has_priorities && candidate.priority != priority) {
            priority = candidate.priority;
            rows.at(first_row).front() = printable(explanation.definition->name(priority));
        }
    }
    out << '\n';
    print_table(out, {{"LEVEL"}, {"", Align::left, 1}, {"CANDIDATE"}, {"SCORE", Align::right}, {"RESULT"}}, rows,
                body_indent);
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
    std::vector<Row> rows;
    rows.reserve(candidate.readings.size());
    for (const Reading& reading : candidate.readings) {
        rows.push_back({"", label(*reading.consideration), value_text(reading),
                        reading.x && !std::isnan(reading.raw.value_or(0)) ? score_text(*reading.x) : "",
                        response_cell(reading)});
    }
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

void print_considerations(std::ostream& out, const Explanation& explanation, const Positions& positions) {
    std::vector<Row> rows;
    for (const std::size_t position : positions) {
        const std::vector<Row> more = factor_rows(*explanation.definition, explanation.candidates[position]);
        rows.insert(rows.end(), more.begin(), more.end());
    }
    if (!rows.empty()) {
        out << '\n';
        print_table(out,
                    {{"CANDIDATE"},
                     {"CONSIDERATION"},
                     {"VALUE", Align::right},
                     {"X", Align::right},
                     {"RESPONSE", Align::right}},
                    rows, body_indent);
    }
}

/// A behavior whose group is empty has no candidate, and would otherwise be missing without a word.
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
            text += (text.empty() ? "No targets in " : ", nor in ") + printable(definition.name(group)) + " (for " +
                    listed(idle, detail == Detail::all ? idle.size() : 8) + ')';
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
    const Positions order = ranking(explanation);
    const Positions opened = detail == Detail::all ? order : featured(explanation, order);
    if (!order.empty()) {
        const auto folded =
            detail == Detail::all ? std::map<BehaviorId, Positions>{} : fold(explanation, order, opened);
        print_ranking(out, explanation, senses, order, folded, detail);
    }
    print_empty_groups(out, *explanation.definition, senses, detail);
    print_considerations(out, explanation, opened);
}

} // namespace reckon::cli
