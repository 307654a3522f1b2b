#include "think_json.hpp"

#include <reckon/internal/source.hpp>

#include <cmath>

namespace reckon::cli {
namespace {

/// Opens the object of anything that has a behavior and a target.
template <class Subject> JsonWriter& begin_subject(JsonWriter& json, const Definition& definition, const Subject& it) {
    return json.begin_object().field("behavior", definition.name(it.behavior)).field("target", it.target);
}

void write_raw(JsonWriter& json, const Reading& reading) {
    const auto input = detail::parse_input(reading.consideration->input);
    if (!reading.raw) {
        json.value(std::optional<float>{});
    } else if (input && detail::is_history(input->source) && std::abs(*reading.raw) < 0x1p63) {
        // A float would lose milliseconds after a few hours.
        json.value(static_cast<std::int64_t>(*reading.raw));
    } else {
        json.value(static_cast<float>(*reading.raw));
    }
}

void write_reading(JsonWriter& json, const Reading& reading) {
    const Consideration& consideration = *reading.consideration;
    json.begin_object().field("input", consideration.input);
    if (!consideration.of.empty()) {
        json.field("of", consideration.of);
    }
    if (!consideration.name.empty()) {
        json.field("name", consideration.name);
    }
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    json.field("kind", curve == nullptr ? "gate" : to_string(curve->kind));
    write_raw(json.key("raw"), reading);
    json.field("x", reading.x).field("response", reading.response);
    if (reading.required) {
        json.field("required", true);
    }
    if (reading.waived) {
        json.field("waived", true);
    }
    json.end();
}

void write_obstacle(JsonWriter& json, const Explanation& explanation, const Obstacle& obstacle) {
    json.begin_object().field("result", to_string(obstacle.verdict));
    if (obstacle.reading) {
        json.field("consideration", *obstacle.reading);
    }
    if (obstacle.time_left) {
        json.field("time_left", obstacle.time_left->count());
    }
    if (obstacle.rival) {
        begin_subject(json.key("rival"), *explanation.definition, explanation.candidates.at(*obstacle.rival)).end();
    }
    if (obstacle.priority) {
        json.field("priority", explanation.definition->name(obstacle.priority));
    }
    json.end();
}

void write_candidate(JsonWriter& json, const Explanation& explanation, const Candidate& candidate) {
    const Definition& definition = *explanation.definition;
    begin_subject(json, definition, candidate).field("score", candidate.score);
    json.field("result", to_string(candidate.verdict)).field("priority", definition.name(candidate.priority));
    json.field("weight", candidate.weight).field("running", candidate.running);
    if (candidate.score_is_bound) {
        json.field("score_is_bound", true);
    }
    json.key("obstacles").begin_list();
    for (const Obstacle& obstacle : candidate.obstacles) {
        write_obstacle(json, explanation, obstacle);
    }
    json.end().key("considerations").begin_list();
    for (const Reading& reading : candidate.readings) {
        write_reading(json, reading);
    }
    json.end().end();
}

template <class List> void write_scored(JsonWriter& json, const Definition& definition, const List& list) {
    json.begin_list();
    for (const auto& item : list) {
        begin_subject(json, definition, item).field("score", item.score).end();
    }
    json.end();
}

} // namespace

void write_thought(JsonWriter& json, const Definition& definition, const Thought& thought) {
    write_scored(json.key("active"), definition, thought.active);
    json.key("started").begin_list();
    for (const Decision& decision : thought.started) {
        begin_subject(json, definition, decision).end();
    }
    json.end().key("stopped").begin_list();
    for (const Stop& stop : thought.stopped) {
        begin_subject(json, definition, stop.decision).field("reason", to_string(stop.reason)).end();
    }
    json.end();
    if (!thought.claims.empty()) {
        write_scored(json.key("claims"), definition, thought.claims);
    }
    if (thought.nan_inputs > 0) {
        json.field("nan_inputs", thought.nan_inputs);
    }
}

void write_asked(JsonWriter& json, const Definition& definition, std::span<const Question> asked) {
    if (asked.empty()) {
        return;
    }
    json.key("asked").begin_list();
    for (const Question& question : asked) {
        json.begin_object();
        if (question.input) {
            json.field("input", definition.name(question.input)).field("target", std::optional<TargetId>{});
        } else {
            json.field("input", "target." + std::string{definition.name(question.target_input)});
            json.field("target", question.target);
        }
        json.end();
    }
    json.end();
}

void write_candidates(JsonWriter& json, const Explanation& explanation) {
    json.key("candidates").begin_list();
    for (const Candidate& candidate : explanation.candidates) {
        write_candidate(json, explanation, candidate);
    }
    json.end();
}

} // namespace reckon::cli
