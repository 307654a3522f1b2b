#include "report_output.hpp"

namespace reckon::cli {
namespace {

/// Closes a finding's object.
void end_with(JsonWriter& json, const std::optional<Example>& example) {
    json.key("example");
    if (example) {
        json.begin_object().field("bot", example->bot).field("t", example->time.count()).end();
    } else {
        json.value(std::optional<int>{});
    }
    json.end();
}

std::optional<std::string_view> unless_empty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional<std::string_view>{text};
}

void write(JsonWriter& json, const BehaviorUse& use) {
    json.begin_object().field("behavior", use.behavior).field("time", use.time.count());
    json.field("share", static_cast<float>(use.share)).field("bots", use.bots).field("starts", use.starts);
    json.field("done", use.done).field("failed", use.failed).field("timed_out", use.timed_out);
    json.field("target_lost", use.target_lost).field("interrupted", use.interrupted);
    end_with(json.field("by_host", use.by_host), use.example);
}

void write(JsonWriter& json, const NeverWins& loser) {
    json.begin_object().field("behavior", loser.behavior).key("blockers").begin_list();
    for (const Blocker& blocker : loser.blockers) {
        json.begin_object().field("result", blocker.verdict ? to_string(*blocker.verdict) : "no_targets");
        json.field("cause", unless_empty(blocker.cause)).field("share", static_cast<float>(blocker.share));
        end_with(json, blocker.example);
    }
    json.end().end();
}

void write(JsonWriter& json, const Loop& loop) {
    json.begin_object().field("kind", to_string(loop.kind)).key("behaviors").begin_list();
    for (const std::string& behavior : loop.behaviors) {
        json.value(behavior);
    }
    json.end().field("bots", loop.bots).field("laps", loop.laps).field("lap_time", loop.lap_time.count());
    end_with(json, loop.example);
}

void write(JsonWriter& json, const RepeatedFailure& failure) {
    json.begin_object().field("behavior", failure.behavior).field("bots", failure.bots);
    end_with(json.field("longest", failure.longest), failure.example);
}

void write(JsonWriter& json, const InputFinding& finding) {
    json.begin_object().field("fault", to_string(finding.fault)).field("input", finding.input);
    json.field("group", unless_empty(finding.group)).field("share", static_cast<float>(finding.share));
    end_with(json.field("lowest", finding.lowest).field("highest", finding.highest), finding.example);
}

template <class Item> void write_list(JsonWriter& json, std::string_view name, const std::vector<Item>& items) {
    json.key(name).begin_list();
    for (const Item& item : items) {
        write(json, item);
    }
    json.end();
}

} // namespace

void write_report(JsonWriter& json, const Report& report) {
    json.field("thinks", report.thinks).field("explained", report.explained).field("left_out", report.left_out);
    json.field("bots", report.bots).field("from", report.first_time.count()).field("to", report.last_time.count());
    json.field("bot_time", report.bot_time.count()).field("idle_time", report.idle_time.count());
    write_list(json, "behaviors", report.behaviors);
    write_list(json, "never_win", report.never_win);
    write_list(json, "loops", report.loops);
    write_list(json, "work_cycles", report.work_cycles);
    write_list(json, "failures", report.failures);
    write_list(json, "inputs", report.inputs);
    json.key("clock_went_back");
    if (const std::optional<ClockSteps>& clock = report.clock_went_back) {
        json.begin_object().field("steps", clock->steps).field("bots", clock->bots);
        end_with(json.field("longest", clock->longest.count()), clock->example);
    } else {
        json.value(std::optional<int>{});
    }
}

} // namespace reckon::cli
