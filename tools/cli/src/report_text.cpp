#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/report_words.hpp>
#include <reckon/internal/text.hpp>

#include "report_output.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

using detail::percent_text;
using detail::printable;

constexpr std::size_t blockers_shown = 3;
constexpr std::size_t work_cycles_shown = 5;
constexpr std::size_t behaviors_at_a_mark = 3;

std::string count_cell(std::uint64_t count) {
    return count == 0 ? "" : std::to_string(count);
}

std::vector<Row> use_rows(const Report& report) {
    std::vector<Row> rows;
    for (const BehaviorUse& use : report.behaviors) {
        if (use.example) {
            rows.push_back({printable(use.behavior), percent_text(use.share), std::to_string(use.bots),
                            std::to_string(use.starts), count_cell(use.done), count_cell(use.interrupted),
                            count_cell(use.target_lost), count_cell(use.failed), count_cell(use.timed_out),
                            count_cell(use.by_host)});
        }
    }
    if (report.idle_time > Duration{}) {
        const double share =
            static_cast<double>(report.idle_time.count()) / static_cast<double>(report.bot_time.count());
        rows.push_back({"(nothing)", percent_text(share)});
    }
    return rows;
}

void print_run_lengths(std::ostream& out, const Report& report) {
    std::vector<Row> rows;
    for (const BehaviorUse& use : report.behaviors) {
        if (const RunLengths& lengths = use.lengths; lengths.runs > 0) {
            rows.push_back({printable(use.behavior), std::to_string(lengths.runs),
                            detail::duration_text(lengths.median), detail::duration_text(lengths.longest),
                            percent_text(static_cast<double>(lengths.short_runs) / static_cast<double>(lengths.runs)),
                            lengths.short_example ? example_cell(*lengths.short_example) : ""});
        }
    }
    if (!rows.empty()) {
        out << fmt::format("\nRun lengths (a short run ends in under {} without being done)\n",
                           detail::duration_text(short_run_limit));
        std::vector<Column> columns{{"BEHAVIOR"}};
        for (const char* title : {"RUNS", "MEDIAN", "LONGEST", "SHORT", "SHORTEST ENDS"}) {
            columns.push_back({title, Align::right});
        }
        print_table(out, std::move(columns), rows, body_indent);
    }
}

std::vector<Row> broken_rule_rows(const Report& report) {
    std::vector<Row> rows;
    for (const RuleCount& rule : report.rules) {
        if (rule.example) {
            rows.push_back({fmt::format("{}: {}", printable(rule.rule), rule.text), count_cell(rule.times),
                            count_cell(rule.thinks), count_cell(rule.bots), count_cell(rule.undecided),
                            example_cell(*rule.example)});
        }
    }
    return rows;
}

std::vector<Row> dithering_rows(const Report& report) {
    return transformed(report.dithering, [](const DitheringBot& bot) -> Row {
        return {id_text({.id = bot.bot, .name = bot.name}), std::to_string(bot.laps), describe(bot.worst),
                std::to_string(bot.worst.laps), example_cell(bot.worst.example)};
    });
}

std::vector<Row> mark_count_rows(const Report& report) {
    std::vector<Row> rows;
    for (const MarkCount& mark : report.marks) {
        const std::size_t first = rows.size();
        for (const RunningAtMark& running :
             std::span{mark.running}.first(std::min(behaviors_at_a_mark, mark.running.size()))) {
            const auto use = std::ranges::find(report.behaviors, running.behavior, &BehaviorUse::behavior);
            rows.push_back({"", "", printable(running.behavior), percent_text(running.share), percent_text(use->share),
                            example_cell(running.example)});
        }
        if (rows.size() == first) {
            rows.push_back(
                {"", "", mark.example ? "(nothing)" : "", "", "", mark.example ? example_cell(*mark.example) : ""});
        }
        rows[first][0] = printable(mark.name);
        rows[first][1] = std::to_string(mark.marks);
    }
    if (report.other_marks > 0) {
        rows.push_back({"(other names)", std::to_string(report.other_marks)});
    }
    return rows;
}

std::vector<Row> blocker_rows(const Report& report) {
    std::vector<Row> rows;
    for (const NeverWins& loser : report.never_win) {
        const std::size_t first = rows.size();
        for (const Blocker& blocker :
             std::span{loser.blockers}.first(std::min(blockers_shown, loser.blockers.size()))) {
            rows.push_back({"", percent_text(blocker.share), describe(blocker), example_cell(blocker.example)});
        }
        rows.resize(std::max(rows.size(), first + 1), {""});
        rows[first].front() = printable(loser.behavior);
    }
    return rows;
}

std::vector<Row> loop_rows(std::span<const Loop> loops) {
    return transformed(loops, [&](const Loop& loop) -> Row {
        return {describe(loop), std::to_string(loop.bots), std::to_string(loop.laps),
                detail::duration_text(loop.lap_time), example_cell(loop.example)};
    });
}

std::vector<Row> failure_rows(const Report& report) {
    return transformed(report.failures, [&](const RepeatedFailure& failure) -> Row {
        return {printable(failure.behavior), std::to_string(failure.bots), std::to_string(failure.longest),
                example_cell(failure.example)};
    });
}

std::vector<Row> claim_rows(const Report& report) {
    return transformed(report.unanswered_claims, [&](const UnansweredClaim& claim) -> Row {
        return {printable(claim.behavior), std::to_string(claim.bots), std::to_string(claim.longest),
                example_cell(claim.example)};
    });
}

std::vector<Row> input_rows(const Report& report) {
    return transformed(report.inputs, [&](const InputFinding& finding) -> Row {
        return {printable(finding.input) + (finding.group.empty() ? "" : " of " + printable(finding.group)),
                percent_text(finding.share), describe(finding), example_cell(finding.example)};
    });
}

std::vector<Row> clock_rows(const Report& report) {
    if (const std::optional<ClockSteps>& clock = report.clock_went_back) {
        return {{std::to_string(clock->steps), std::to_string(clock->bots), time_text(clock->longest),
                 example_cell(clock->example)}};
    }
    return {};
}

/// It has no example for `reckon why`, since a refused think cannot be explained.
void print_refused_thinks(std::ostream& out, const Report& report) {
    if (report.refusals.empty()) {
        return;
    }
    const std::vector<Row> rows = transformed(report.refusals, [](const RefusedThinks& refused) -> Row {
        return {std::to_string(refused.thinks), std::to_string(refused.bots), describe(refused),
                fmt::format("bot {} at {}", refused.first_bot, time_text(refused.first_time))};
    });
    out << "\nRefused thinks, and targets left out\n";
    print_table(out, {{"THINKS", Align::right}, {"BOTS", Align::right}, {"CAUSE"}, {"FIRST", Align::right}}, rows, 2);
}

void print_findings(std::ostream& out, const Report& report) {
    std::vector<std::string> clean;
    bool has_examples =
        std::ranges::any_of(report.behaviors, [](const BehaviorUse& use) { return use.lengths.short_runs > 0; });
    // A section with no rows is not printed. Its `subject`, unless empty, joins the closing "No ..." sentence.
    const auto section = [&](const std::string& title, std::string_view subject, std::vector<Column> columns,
                             const std::vector<Row>& rows) {
        if (rows.empty()) {
            if (!subject.empty()) {
                clean.emplace_back(subject);
            }
            return;
        }
        has_examples = true;
        // Right-aligned columns never wrap, so an example can be copied whole.
        columns.push_back({"EXAMPLE", Align::right});
        out << '\n' << title << '\n';
        print_table(out, std::move(columns), rows, 2);
    };
    section("Broken rules", report.rules.empty() ? "" : "broken rules",
            {{"RULE"},
             {"TIMES", Align::right},
             {"THINKS", Align::right},
             {"BOTS", Align::right},
             {"UNDECIDED", Align::right}},
            broken_rule_rows(report));
    section(
        "Marks, and what the bots were running", {},
        {{"MARK"}, {"COUNT", Align::right}, {"RUNNING"}, {"AT THE MARK", Align::right}, {"AT ANY TIME", Align::right}},
        mark_count_rows(report));
    section("The clock went back", {}, {{"STEPS", Align::right}, {"BOTS", Align::right}, {"LONGEST", Align::right}},
            clock_rows(report));
    section("Claims that no squad answers", {},
            {{"BEHAVIOR"}, {"BOTS", Align::right}, {"THINKS IN A ROW", Align::right}}, claim_rows(report));
    if (!report.unanswered_claims.empty()) {
        print_paragraph(out,
                        "The likely cause is that the host does not call the squad's `brief`, `submit` or `settle`, or "
                        "calls `brief` before it adds the targets. In a scenario, the bot may lack a \"squad\".",
                        2);
    }
    const std::string sample = report.explained < report.thinks
                                   ? fmt::format(" (causes from a sample of {})", counted(report.explained, "think"))
                                   : "";
    section("Behaviors that never win" + sample, "behaviors that never win",
            {{"BEHAVIOR"}, {"THINKS", Align::right}, {"STOPPED BY"}}, blocker_rows(report));
    const std::vector<Column> loop_columns{
        {"CYCLE"}, {"BOTS", Align::right}, {"LAPS", Align::right}, {"LAP TIME", Align::right}};
    section("Flip-flops and loops", "flip-flops or loops", loop_columns, loop_rows(report.loops));
    section("Bots that dither", {}, {{"BOT"}, {"LAPS", Align::right}, {"LONGEST CYCLE"}, {"IN A ROW", Align::right}},
            dithering_rows(report));
    section("Repeated failures", "repeated failures",
            {{"BEHAVIOR"}, {"BOTS", Align::right}, {"MOST IN A ROW", Align::right}}, failure_rows(report));
    section("Suspect inputs", "suspect inputs", {{"INPUT"}, {"VALUES", Align::right}, {"FAULT"}}, input_rows(report));
    const std::size_t cycles = report.work_cycles.size();
    const std::size_t shown = std::min(work_cycles_shown, cycles);
    const std::string part = shown < cycles ? fmt::format(" ({} of {}; --json lists all)", shown, cycles) : "";
    section("Work cycles, which may be meant" + part, {}, loop_columns,
            loop_rows(std::span{report.work_cycles}.first(shown)));

    std::string text;
    for (const std::string& subject : clean) {
        text += (text.empty() ? "No " : ", no ") + subject;
    }
    text += text.empty() ? "" : ". ";
    out << '\n';
    print_paragraph(out, text + (has_examples ? "Pass an example to `reckon why` to see that think." : ""), 0);
}

} // namespace

std::string example_cell(const Example& example) {
    return fmt::format("--bot {} --at {}", example.bot, time_text(example.time));
}

void print_report(std::ostream& out, const Report& report) {
    if (report.thinks == 0) {
        out << (report.refusals.empty() ? "The recording has no thinks.\n" : "Every think was refused.\n");
        print_refused_thinks(out, report);
        print_section(out, {{"MARK"}, {"COUNT", Align::right}}, mark_count_rows(report));
        return;
    }
    out << fmt::format("{} by {}, from {} to {}", counted(report.thinks, "think"), counted(report.bots, "bot"),
                       time_text(report.first_time), time_text(report.last_time));
    if (report.left_out > 0) {
        out << fmt::format("; the recorder left out {} more", report.left_out);
    }
    out << ".\n";
    std::vector<Column> columns{{"BEHAVIOR"}};
    for (const char* title :
         {"TIME", "BOTS", "STARTS", "DONE", "INTERRUPTED", "TARGET LOST", "FAILED", "TIMED OUT", "BY HOST"}) {
        columns.push_back({title, Align::right});
    }
    print_section(out, std::move(columns), use_rows(report));
    print_run_lengths(out, report);
    print_refused_thinks(out, report);
    print_findings(out, report);
}

} // namespace reckon::cli
