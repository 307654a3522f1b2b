#include "report_output.hpp"

namespace reckon::cli {
namespace {

Json example_json(const std::optional<Example>& example) {
    return example ? Json{{"bot", example->bot}, {"t", example->time}} : Json();
}

Json lengths_json(const RunLengths& lengths) {
    if (lengths.runs == 0) {
        return nullptr;
    }
    return {{"runs", lengths.runs},
            {"median", lengths.median},
            {"longest", lengths.longest},
            {"short_runs", lengths.short_runs},
            {"longest_example", example_json(lengths.longest_example)},
            {"short_example", example_json(lengths.short_example)}};
}

Json use_json(const BehaviorUse& use) {
    return {{"behavior", use.behavior},
            {"time", use.time},
            {"share", static_cast<float>(use.share)},
            {"bots", use.bots},
            {"starts", use.starts},
            {"done", use.done},
            {"failed", use.failed},
            {"timed_out", use.timed_out},
            {"target_lost", use.target_lost},
            {"interrupted", use.interrupted},
            {"by_host", use.by_host},
            {"lengths", lengths_json(use.lengths)},
            {"example", example_json(use.example)}};
}

Json blocker_json(const Blocker& blocker) {
    return {{"result", blocker.verdict ? to_string(*blocker.verdict) : "no_targets"},
            {"cause", null_if_empty(blocker.cause)},
            {"share", static_cast<float>(blocker.share)},
            {"example", example_json(blocker.example)}};
}

Json never_wins_json(const NeverWins& loser) {
    return {{"behavior", loser.behavior}, {"blockers", json_array(loser.blockers, blocker_json)}};
}

Json loop_json(const Loop& loop) {
    return {{"kind", to_string(loop.kind)},
            {"behaviors", loop.behaviors},
            {"bots", loop.bots},
            {"laps", loop.laps},
            {"lap_time", loop.lap_time},
            {"example", example_json(loop.example)}};
}

Json dithering_json(const DitheringBot& bot) {
    return {{"bot", bot.bot},
            {"name", null_if_empty(bot.name)},
            {"laps", bot.laps},
            {"worst", loop_json(bot.worst)},
            {"example", example_json(bot.worst.example)}};
}

Json mark_count_json(const MarkCount& mark) {
    const auto running_json = [](const RunningAtMark& running) -> Json {
        return {{"behavior", running.behavior},
                {"share", static_cast<float>(running.share)},
                {"example", example_json(running.example)}};
    };
    return {{"name", mark.name},
            {"marks", mark.marks},
            {"first", mark.first_time},
            {"observed", mark.observed},
            {"running", json_array(mark.running, running_json)},
            {"example", example_json(mark.example)}};
}

Json rule_count_json(const RuleCount& rule) {
    return {{"rule", rule.rule},
            {"thinks", rule.thinks},
            {"times", rule.times},
            {"bots", rule.bots},
            {"undecided", rule.undecided},
            {"text", null_if_empty(rule.text)},
            {"example", example_json(rule.example)}};
}

Json figure_json(const Figure& figure) {
    return {{"value", figure.value ? Json(static_cast<float>(*figure.value)) : Json()},
            {"example", example_json(figure.example)}};
}

Json failure_json(const RepeatedFailure& failure) {
    return {{"behavior", failure.behavior},
            {"bots", failure.bots},
            {"longest", failure.longest},
            {"example", example_json(failure.example)}};
}

Json unanswered_claim_json(const UnansweredClaim& claim) {
    return {{"behavior", claim.behavior},
            {"bots", claim.bots},
            {"longest", claim.longest},
            {"example", example_json(claim.example)}};
}

Json input_finding_json(const InputFinding& finding) {
    return {{"fault", to_string(finding.fault)},
            {"input", finding.input},
            {"group", null_if_empty(finding.group)},
            {"share", static_cast<float>(finding.share)},
            {"lowest", finding.lowest},
            {"highest", finding.highest},
            {"example", example_json(finding.example)}};
}

Json clock_json(const ClockSteps& clock) {
    return {{"steps", clock.steps},
            {"bots", clock.bots},
            {"longest", clock.longest},
            {"example", example_json(clock.example)}};
}

} // namespace

Json refused_thinks_json(const RefusedThinks& refused) {
    return {{"cause", refused.cause},
            {"thinks", refused.thinks},
            {"bots", refused.bots},
            {"targets_left_out", refused.targets_left_out},
            {"example", example_json(Example{refused.first_bot, refused.first_time})}};
}

Json report_change_json(const ReportChange& change) {
    return {{"measure", to_string(change.measure)},
            {"subject", null_if_empty(change.subject)},
            {"a", figure_json(change.a)},
            {"b", figure_json(change.b)},
            {"weight", static_cast<float>(change.weight)}};
}

Json report_json(const Report& report) {
    return {{"thinks", report.thinks},
            {"explained", report.explained},
            {"left_out", report.left_out},
            {"bots", report.bots},
            {"from", report.first_time},
            {"to", report.last_time},
            {"bot_time", report.bot_time},
            {"idle_time", report.idle_time},
            {"behaviors", json_array(report.behaviors, use_json)},
            {"never_win", json_array(report.never_win, never_wins_json)},
            {"loops", json_array(report.loops, loop_json)},
            {"dithering", json_array(report.dithering, dithering_json)},
            {"marks", json_array(report.marks, mark_count_json)},
            {"other_marks", report.other_marks},
            {"rules", json_array(report.rules, rule_count_json)},
            {"work_cycles", json_array(report.work_cycles, loop_json)},
            {"failures", json_array(report.failures, failure_json)},
            {"unanswered_claims", json_array(report.unanswered_claims, unanswered_claim_json)},
            {"inputs", json_array(report.inputs, input_finding_json)},
            {"refusals", json_array(report.refusals, refused_thinks_json)},
            {"clock_went_back", report.clock_went_back ? clock_json(*report.clock_went_back) : Json()}};
}

} // namespace reckon::cli
