#include <reckon/internal/report_words.hpp>
#include <reckon/internal/text.hpp>

#include "report_output.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <ostream>

namespace reckon::cli {
namespace {

constexpr std::size_t changes_shown = 10;

/// The measures that every behavior has, in the order of their columns.
constexpr std::array behavior_measures{Measure::time, Measure::starts, Measure::median_run, Measure::short_runs};

void print_changes(std::ostream& out, std::string_view title, std::span<const ReportChange> changes) {
    const std::vector<Row> rows = transformed(changes, [](const ReportChange& change) -> Row {
        const bool shows_a = change.a.example && (!change.b.example || change.a.value > change.b.value);
        const std::optional<Example>& example = (shows_a ? change.a : change.b).example;
        return {detail::change_text(change), detail::figure_text(change.measure, change.a),
                detail::figure_text(change.measure, change.b),
                example ? (shows_a ? "A " : "B ") + example_cell(*example) : ""};
    });
    if (!rows.empty()) {
        out << '\n' << title << '\n';
        print_table(out, {{"MEASURE"}, {"A", Align::right}, {"B", Align::right}, {"EXAMPLE", Align::right}}, rows,
                    body_indent);
    }
}

/// A row for each behavior, in the order of their greatest changes.
void print_behaviors(std::ostream& out, std::span<const ReportChange> changes) {
    std::vector<Row> rows;
    std::map<std::string, std::size_t> row_of;
    for (const ReportChange& change : changes) {
        const auto column =
            static_cast<std::size_t>(std::ranges::find(behavior_measures, change.measure) - behavior_measures.begin());
        if (column == behavior_measures.size()) {
            continue;
        }
        const auto [entry, is_new] = row_of.try_emplace(change.subject, rows.size());
        if (is_new) {
            rows.emplace_back(1 + 2 * behavior_measures.size(), "-").front() = change.subject;
        }
        rows[entry->second][1 + 2 * column] = detail::figure_text(change.measure, change.a);
        rows[entry->second][2 + 2 * column] = detail::figure_text(change.measure, change.b);
    }
    std::vector<Column> columns{{"BEHAVIOR"}};
    for (const char* title : {"TIME A", "STARTS/MIN A", "MEDIAN RUN A", "SHORT A"}) {
        columns.push_back({title, Align::right});
        columns.push_back({"B", Align::right});
    }
    print_section(out, std::move(columns), rows);
}

void print_side(std::ostream& out, char letter, const std::string& file, const Report& report) {
    print_paragraph(out,
                    fmt::format("{} is {}: {} by {}, over {} of their time.", letter, detail::printable(file),
                                counted(report.thinks, "think"), counted(report.bots, "bot"),
                                detail::duration_text(report.bot_time)),
                    0);
}

} // namespace

void print_comparison(std::ostream& out, const std::string& file_a, const Report& a, const std::string& file_b,
                      const Report& b) {
    print_side(out, 'A', file_a, a);
    print_side(out, 'B', file_b, b);
    std::vector<ReportChange> changes = compare(a, b);
    const auto clear =
        std::ranges::count_if(changes, [](const ReportChange& each) { return each.weight >= clear_change; });
    const std::size_t shown = std::min(static_cast<std::size_t>(clear), changes_shown);
    if (shown == 0) {
        out << "\nNo change stands out from chance.\n";
    }
    print_changes(out, "What changed most", std::span{changes}.first(shown));
    print_behaviors(out, changes);
    changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(shown));
    std::erase_if(changes,
                  [](const ReportChange& each) { return std::ranges::count(behavior_measures, each.measure) > 0; });
    std::stable_sort(changes.begin(), changes.end(),
                     [](const ReportChange& one, const ReportChange& other) { return one.measure < other.measure; });
    print_changes(out, "Other measures", changes);
    out << "\nA minute is one of a single bot's time. Pass an example to `reckon why` with its recording.\n";
}

} // namespace reckon::cli
