#include "think_json.hpp"

#include <reckon/internal/source.hpp>

#include <cmath>

namespace reckon::cli {
namespace {

/// Starts the object of anything that has a behavior and a target.
template <class Item> Json subject_json(const Definition& definition, const Item& item) {
    return {{"behavior", definition.name(item.behavior)}, {"target", item.target}};
}

template <class Item> Json scored_json(const Definition& definition, const Item& item) {
    Json json = subject_json(definition, item);
    json["score"] = item.score;
    return json;
}

Json raw_json(const Reading& reading) {
    if (!reading.raw) {
        return nullptr;
    }
    const auto input = detail::parse_input(reading.consideration->input);
    if (input && detail::is_history(input->source) && std::abs(*reading.raw) < 0x1p63) {
        // A float would lose milliseconds after a few hours.
        return static_cast<std::int64_t>(*reading.raw);
    }
    return static_cast<float>(*reading.raw);
}

Json reading_json(const Reading& reading) {
    const Consideration& consideration = *reading.consideration;
    Json json = {{"input", consideration.input}};
    if (!consideration.of.empty()) {
        json["of"] = consideration.of;
    }
    if (!consideration.name.empty()) {
        json["name"] = consideration.name;
    }
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    json["kind"] = curve == nullptr ? "gate" : to_string(curve->kind);
    json["raw"] = raw_json(reading);
    json["x"] = reading.x;
    json["response"] = reading.response;
    if (reading.required) {
        json["required"] = true;
    }
    if (reading.waived) {
        json["waived"] = true;
    }
    return json;
}

Json obstacle_json(const Explanation& explanation, const Obstacle& obstacle) {
    Json json = {{"result", to_string(obstacle.verdict)}};
    if (obstacle.reading) {
        json["consideration"] = *obstacle.reading;
    }
    if (obstacle.time_left) {
        json["time_left"] = *obstacle.time_left;
    }
    if (obstacle.rival) {
        json["rival"] = subject_json(*explanation.definition, explanation.candidates.at(*obstacle.rival));
    }
    if (obstacle.priority) {
        json["priority"] = explanation.definition->name(obstacle.priority);
    }
    return json;
}

Json candidate_json(const Explanation& explanation, const Candidate& candidate) {
    Json json = scored_json(*explanation.definition, candidate);
    json["result"] = to_string(candidate.verdict);
    json["priority"] = explanation.definition->name(candidate.priority);
    json["weight"] = candidate.weight;
    json["running"] = candidate.running;
    if (candidate.score_is_bound) {
        json["score_is_bound"] = true;
    }
    json["obstacles"] =
        json_array(candidate.obstacles, [&](const Obstacle& each) { return obstacle_json(explanation, each); });
    json["considerations"] = json_array(candidate.readings, reading_json);
    return json;
}

} // namespace

void write_thought(Json& json, const Definition& definition, const Thought& thought) {
    const auto scored = [&](const auto& item) { return scored_json(definition, item); };
    json["active"] = json_array(thought.active, scored);
    json["started"] = json_array(thought.started, [&](const Decision& each) { return subject_json(definition, each); });
    json["stopped"] = json_array(thought.stopped, [&](const Stop& stop) {
        Json stopped = subject_json(definition, stop.decision);
        stopped["reason"] = to_string(stop.reason);
        return stopped;
    });
    if (!thought.claims.empty()) {
        json["claims"] = json_array(thought.claims, scored);
    }
    if (thought.nan_inputs > 0) {
        json["nan_inputs"] = thought.nan_inputs;
    }
}

void write_asked(Json& json, const Definition& definition, std::span<const Question> asked) {
    if (!asked.empty()) {
        json["asked"] = json_array(asked, [&](const Question& question) { return input_json(definition, question); });
    }
}

void write_candidates(Json& json, const Explanation& explanation) {
    json["candidates"] =
        json_array(explanation.candidates, [&](const Candidate& each) { return candidate_json(explanation, each); });
}

} // namespace reckon::cli
