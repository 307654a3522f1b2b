#include "match/report_rows.hpp"

#include <reckon/find.hpp>
#include <reckon/internal/report_words.hpp>
#include <reckon/internal/text.hpp>

#include "load.hpp"
#include "match/find_rows.hpp"
#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace reckon::ui {
namespace {

class WatchedReporter final : public Reporter {
public:
    explicit WatchedReporter(Progress& progress) : progress_(bytes_progress(progress)) {}

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override { return progress_(bytes, total); }

private:
    Recording::Progress progress_;
};

class ReportRows {
public:
    explicit ReportRows(const Report& report) : report_(report) {}

    std::vector<MomentRow> make(const RuleFindings& rules) && {
        add_rules(rules);
        add_host_faults();
        add_loops("Flip-flops and loops", "flip-flops or loops", report_.loops);
        add_dithering();
        add_failures();
        add_never_win();
        add_inputs();
        if (!clean_.empty()) {
            add_note(clean_ + '.');
        }
        add_behaviors();
        add_marks();
        add_loops("Work cycles, which may be meant", {}, report_.work_cycles);
        return std::move(rows_);
    }

private:
    /// Of each kind of finding, the worst come first.
    template <class Item> static std::span<const Item> worst(const std::vector<Item>& items, std::size_t most = 200) {
        return std::span{items}.first(std::min(items.size(), most));
    }

    static std::optional<RecordedMoment> at(const std::optional<Example>& example, const std::string& behavior = {}) {
        return example ? std::optional{RecordedMoment{.bot = example->bot, .time = example->time, .behavior = behavior}}
                       : std::nullopt;
    }

    static MomentCell count(std::uint64_t number) { return {std::to_string(number)}; }

    static std::string share_text(std::uint64_t part, std::uint64_t whole) {
        return detail::percent_text(static_cast<double>(part) / static_cast<double>(whole));
    }

    void add_note(std::string words) { rows_.push_back({.detail = std::move(words), .style = MomentRow::Style::note}); }

    /// A section with no rows has no heading. Its `subject`, unless empty, joins the sentence of what was not found.
    void add_heading(std::string title, std::string_view subject, std::size_t rows, std::vector<MomentCell> columns) {
        if (rows > 0) {
            rows_.push_back(
                {.title = std::move(title), .cells = std::move(columns), .style = MomentRow::Style::heading});
        } else if (!subject.empty()) {
            clean_ += fmt::format("{} {}", clean_.empty() ? "No" : ", no", subject);
        }
    }

    void add_rules(const RuleFindings& found) {
        const auto broken = std::ranges::count_if(found.rules, [](const RuleCount& rule) { return rule.times > 0; });
        add_heading("Broken rules", found.rules.empty() ? "" : "broken rules", static_cast<std::size_t>(broken),
                    {{"bots"}, {"times", "A bot's thinks in a row count as one"}});
        for (const RuleCount& rule : found.rules) {
            if (rule.times == 0 || !rule.example) {
                continue;
            }
            const auto first = std::ranges::find(found.first_breaks, rule.rule, &RecordedMoment::rule);
            const RecordedMoment example{.bot = rule.example->bot, .time = rule.example->time, .rule = rule.rule};
            const MomentCell times{std::to_string(rule.times),
                                   count_text(rule.thinks, "think") + ". Click to list them.",
                                   {},
                                   "breaks " + rule.rule};
            rows_.push_back({rule.rule,
                             rule.text,
                             {count(rule.bots), times},
                             first != found.first_breaks.end() ? *first : example});
        }
        for (const RuleCount& rule : found.rules) {
            if (rule.undecided > 0) {
                add_note(fmt::format("In {}, {} depends on a lazy input that was not asked.",
                                     count_text(rule.undecided, "think"), detail::quote(rule.rule)));
            }
        }
        for (const std::string& warning : found.warnings) {
            add_note(warning);
        }
    }

    void add_host_faults() {
        add_heading("Refused thinks, and targets left out", {}, report_.refusals.size(), {{"bots"}, {"thinks"}});
        for (const RefusedThinks& refused : worst(report_.refusals)) {
            rows_.push_back({"First at " + time_text(refused.first_time),
                             describe(refused),
                             {count(refused.bots), count(refused.thinks)},
                             at(Example{refused.first_bot, refused.first_time})});
        }
        if (const std::optional<ClockSteps>& clock = report_.clock_went_back) {
            add_heading("The clock went back", {}, 1, {{"bots"}, {"times"}});
            rows_.push_back({"By up to " + detail::duration_text(clock->longest),
                             {},
                             {count(clock->bots), count(clock->steps)},
                             at(clock->example)});
        }
        add_heading("Claims that no squad answers", {}, report_.unanswered_claims.size(),
                    {{"bots"}, {"thinks", "The most in a row"}});
        for (const UnansweredClaim& claim : worst(report_.unanswered_claims)) {
            rows_.push_back(
                {claim.behavior, {}, {count(claim.bots), count(claim.longest)}, at(claim.example, claim.behavior)});
        }
    }

    void add_loops(std::string title, std::string_view subject, const std::vector<Loop>& loops) {
        add_heading(std::move(title), subject, loops.size(), {{"bots"}, {"laps"}, {"each", "The mean time of a lap"}});
        for (const Loop& loop : worst(loops)) {
            rows_.push_back({describe(loop),
                             {},
                             {count(loop.bots), count(loop.laps), {detail::duration_text(loop.lap_time)}},
                             at(loop.example)});
        }
    }

    void add_dithering() {
        constexpr std::size_t most = 10;
        const std::size_t bots = report_.dithering.size();
        add_heading(bots > most ? fmt::format("Bots that dither: {} of {}", most, bots) : "Bots that dither", {}, bots,
                    {{"laps"}, {"streak", "The most laps in a row"}});
        for (const DitheringBot& bot : worst(report_.dithering, most)) {
            rows_.push_back(
                {fmt::format("{}: {}", bot.name.empty() ? std::to_string(bot.bot) : bot.name, describe(bot.worst)),
                 {},
                 {count(bot.laps), count(bot.worst.laps)},
                 at(bot.worst.example)});
        }
    }

    void add_failures() {
        add_heading("Repeated failures", "repeated failures", report_.failures.size(),
                    {{"bots"}, {"streak", "The most failures in a row"}});
        for (const RepeatedFailure& failure : report_.failures) {
            const MomentCell longest{std::to_string(failure.longest),
                                     "Click to list its failures.",
                                     {},
                                     "failed timed_out stops " + failure.behavior};
            rows_.push_back(
                {failure.behavior, {}, {count(failure.bots), longest}, at(failure.example, failure.behavior)});
        }
    }

    void add_never_win() {
        const std::string sample =
            "The share of thinks in which this stopped it, of " + count_text(report_.explained, "think");
        add_heading("Behaviors that never win", "behaviors that never win", report_.never_win.size(),
                    {{"thinks", sample}});
        for (const NeverWins& loser : report_.never_win) {
            if (loser.blockers.empty()) {
                rows_.push_back({loser.behavior});
            }
            for (const Blocker& blocker : worst(loser.blockers, 3)) {
                // The rare causes say little beside a common one.
                constexpr double rare = 0.1;
                if (const bool is_first = &blocker == &loser.blockers.front(); is_first || blocker.share >= rare) {
                    rows_.push_back({loser.behavior + (is_first ? "" : ", another cause"),
                                     describe(blocker),
                                     {{detail::percent_text(blocker.share)}},
                                     at(blocker.example, loser.behavior)});
                }
            }
        }
    }

    void add_inputs() {
        add_heading("Suspect inputs", "suspect inputs", report_.inputs.size(),
                    {{"values", "The share that has the fault"}});
        for (const InputFinding& finding : report_.inputs) {
            rows_.push_back({finding.input + (finding.group.empty() ? "" : " of " + finding.group),
                             describe(finding),
                             {{detail::percent_text(finding.share)}},
                             at(finding.example)});
        }
    }

    static MomentRow behavior_row(const BehaviorUse& use) {
        const RunLengths& lengths = use.lengths;
        MomentRow row{.title = use.behavior, .moment = at(use.example, use.behavior)};
        row.tip = fmt::format(
            "Run by {}. Its stops: {} done, {} interrupted, {} target lost, {} failed, {} timed out, {} by the host.",
            count_text(use.bots, "bot"), use.done, use.interrupted, use.target_lost, use.failed, use.timed_out,
            use.by_host);
        row.cells = {{detail::percent_text(use.share)},
                     {std::to_string(use.starts), "Click to list its runs.", {}, "runs " + use.behavior},
                     {"-"},
                     {"-"},
                     {"-"}};
        if (lengths.runs > 0) {
            row.cells[2] = {detail::duration_text(lengths.median)};
            row.cells[3] = {detail::duration_text(lengths.longest), "Click to go to its start.",
                            at(lengths.longest_example, use.behavior)};
            row.cells[4] = {share_text(lengths.short_runs, lengths.runs),
                            lengths.short_example ? "Click to go to the end of the shortest." : "",
                            at(lengths.short_example, use.behavior)};
        }
        return row;
    }

    void add_behaviors() {
        const std::string short_run =
            fmt::format("The runs that end in under {} without being done", detail::duration_text(short_run_limit));
        add_heading(
            "Runs", {}, report_.behaviors.size(),
            {{"time", "Its share of the bots' time"}, {"starts"}, {"median"}, {"longest"}, {"short", short_run}});
        for (const BehaviorUse& use : report_.behaviors) {
            if (use.example) {
                rows_.push_back(behavior_row(use));
            }
        }
        if (report_.idle_time > Duration{}) {
            const std::string idle = share_text(static_cast<std::uint64_t>(report_.idle_time.count()),
                                                static_cast<std::uint64_t>(report_.bot_time.count()));
            rows_.push_back({"(nothing)", {}, {{idle}, {}, {}, {}, {}}});
        }
    }

    void add_marks() {
        add_heading("Marks, and what the bots were running", {}, report_.marks.size(), {{"count"}});
        for (const MarkCount& event : worst(report_.marks)) {
            std::vector<std::string> running;
            for (const RunningAtMark& one : worst(event.running, 3)) {
                running.push_back(one.behavior + ' ' + detail::percent_text(one.share));
            }
            rows_.push_back({event.name,
                             joined(running),
                             {{std::to_string(event.marks), "Click to list them.", {}, "marks " + event.name}},
                             at(event.example).value_or(RecordedMoment{.time = event.first_time})});
        }
    }

    const Report& report_;
    std::vector<MomentRow> rows_;
    std::string clean_;
};

} // namespace

Result<Report> sum_up_recording(const Recording& recording, Progress& progress) {
    WatchedReporter reporter{progress};
    if (const Result<RecordingEnd> end = recording.replay(reporter); !end) {
        return end.errors();
    }
    Report report = reporter.report();
    for (RuleCount& rule : report.rules) {
        rule.text = broken_rule_text(rule.text, recording, rule.example.value_or(Example{}).time);
    }
    return report;
}

RuleFindings find_broken_rules(const Recording& recording, const DefinitionPtr& definition, Progress& progress) {
    RuleFindings found;
    for (const RuleSpec& rule : definition->resolved().rules) {
        found.rules.push_back({.rule = rule.name});
    }
    if (found.rules.empty()) {
        return found;
    }
    std::set<std::pair<const RuleCount*, BotId>> breakers;
    const auto tally = [&](const SearchMatch& match) {
        RuleCount& rule = *std::ranges::find(found.rules, match.name, &RuleCount::rule);
        const BotId bot = match.bot.value_or(Party{}).id;
        if (rule.times++ == 0) {
            rule.example = Example{bot, match.time};
            rule.text = broken_rule_text(match.text, recording, match.time);
            found.first_breaks.push_back(moment_of(match));
        }
        rule.thinks += match.thinks;
        rule.bots += breakers.emplace(&rule, bot).second ? 1U : 0U;
        return true;
    };
    // One rule may be named "any", so each is listed.
    Search search{.definition = definition};
    for (const RuleCount& rule : found.rules) {
        search.breaks.push_back(rule.rule);
    }
    const Result<SearchEnd> end = find_moments(recording, search, {tally, bytes_progress(progress)});
    if (!end) {
        return {.warnings = {"The rules could not be checked: " + to_string(end.errors())}};
    }
    for (const UnjudgedThinks& unjudged : end.value().unjudged) {
        found.warnings.push_back("For the rules, " + unjudged_text(unjudged));
    }
    std::stable_sort(found.rules.begin(), found.rules.end(),
                     [](const RuleCount& a, const RuleCount& b) { return a.thinks > b.thinks; });
    return found;
}

std::vector<MomentRow> report_rows(const Report& report, const RuleFindings& rules) {
    return ReportRows{report}.make(rules);
}

} // namespace reckon::ui
