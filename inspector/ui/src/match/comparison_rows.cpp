#include "match/comparison_rows.hpp"

#include <reckon/compare.hpp>
#include <reckon/internal/report_words.hpp>

#include <algorithm>
#include <string>
#include <utility>

namespace reckon::ui {
namespace {

MomentCell compared_cell(const ReportChange& change, const Figure& figure, const Recording* recording) {
    MomentCell cell{detail::figure_text(change.measure, figure)};
    if (figure.example && recording != nullptr) {
        cell.tip = "Click to go to an example in this recording.";
        cell.moment = {.bot = figure.example->bot,
                       .time = figure.example->time,
                       .behavior = change.measure <= Measure::failures ? change.subject : "",
                       .rule = change.measure == Measure::broken_rule ? change.subject : "",
                       .recording = recording};
    }
    return cell;
}

/// It leads to the recording that has more of it.
MomentRow compared_row(std::string title, const ReportChange& change, std::array<const Recording*, 2> recordings) {
    const MomentCell a = compared_cell(change, change.a, recordings[0]);
    const MomentCell b = compared_cell(change, change.b, recordings[1]);
    const bool shows_a = a.moment && (!b.moment || change.a.value > change.b.value);
    return {std::move(title), {}, {a, b}, (shows_a ? a : b).moment};
}

std::string measure_title(Measure measure) {
    if (measure == Measure::suspect_input || measure == Measure::refusals) {
        return measure == Measure::refusals ? "Refused thinks" : "Suspect values";
    }
    std::string title{detail::measure_phrase(measure)};
    title.front() = static_cast<char>(title.front() - 'a' + 'A');
    return title;
}

MomentRow compared_heading(std::string title) {
    return {.title = std::move(title),
            .cells = {{"A"}, {"B"}},
            .tip = "A minute is one of a single bot's time.",
            .style = MomentRow::Style::heading};
}

} // namespace

std::vector<MomentRow> comparison_rows(const Report& a, const Report& b, std::array<const Recording*, 2> recordings) {
    constexpr std::size_t most_changed = 10;
    std::vector<ReportChange> changes = compare(a, b);
    std::vector<MomentRow> rows{compared_heading("What changed most")};
    for (const ReportChange& change : changes) {
        if (change.weight >= clear_change && rows.size() <= most_changed) {
            rows.push_back(compared_row(detail::change_text(change), change, recordings));
        }
    }
    if (rows.size() == 1) {
        rows = {{.detail = "No change stands out from chance.", .style = MomentRow::Style::note}};
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const ReportChange& one, const ReportChange& other) { return one.measure < other.measure; });
    std::optional<Measure> measure;
    for (const ReportChange& change : changes) {
        if (std::exchange(measure, change.measure) != change.measure) {
            rows.push_back(compared_heading(measure_title(change.measure)));
        }
        rows.push_back(compared_row(change.subject.empty() ? "all bots" : change.subject, change, recordings));
    }
    return rows;
}

} // namespace reckon::ui
