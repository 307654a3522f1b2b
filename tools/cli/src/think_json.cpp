#include "think_json.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/outline.hpp>

#include <array>
#include <cmath>
#include <numeric>
#include <type_traits>

namespace reckon::cli {
namespace {

const BehaviorSpec* find_behavior(const Definition& definition, BehaviorId behavior) {
    const std::optional<std::size_t> index = definition.index(behavior);
    return index ? &definition.resolved().behaviors[*index] : nullptr;
}

/// Starts the object of anything that has a behavior and a target.
template <class Item> Json subject_json(const Definition& definition, const Item& item) {
    Json json = {{"behavior", definition.name(item.behavior)}, {"target", item.target}};
    write_position(json, definition, item.behavior, item.target);
    if constexpr (std::is_same_v<Item, Decision>) {
        if (const BehaviorSpec* spec = find_behavior(definition, item.behavior);
            spec != nullptr && !spec->steps.empty()) {
            json["step"] = item.step;
            json["type"] = definition.name(item.type);
        }
    }
    return json;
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
    Json json = {{"input", null_if_empty(consideration.input)}};
    if (consideration.input.empty()) {
        json[consideration.value.empty() ? "if" : "value"] = detail::subject_text(consideration);
    }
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
    if (reading.raw && !reading.raw_text.empty()) {
        json["raw_text"] = reading.raw_text;
    }
    if (!reading.with_values.empty() && reading.with_values != reading.raw_text) {
        json["with_values"] = reading.with_values;
    }
    if (curve == nullptr && std::get<Gate>(consideration.rule).factor) {
        json["factor"] = reading.factor;
    }
    if (reading.grace_left) {
        json["grace_left"] = *reading.grace_left;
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
    if (candidate.factor != 1) {
        json["factor"] = candidate.factor;
    }
    if (detail::kind_weighing(*explanation.definition, explanation.kind, candidate.behavior) != nullptr) {
        json["weight_from_kind"] = true;
    }
    const BehaviorSpec& spec = *find_behavior(*explanation.definition, candidate.behavior);
    if (!spec.set.empty()) {
        json["sets"] = std::vector<std::string>{spec.set.begin(), spec.set.end()};
    }
    if (spec.claim && !spec.claim->name.empty()) {
        json["claim"] = spec.claim->name;
    }
    json["obstacles"] =
        json_array(candidate.obstacles, [&](const Obstacle& each) { return obstacle_json(explanation, each); });
    json["considerations"] = json_array(candidate.readings, reading_json);
    for (const ScoreStep& step : score_steps(explanation, candidate)) {
        if (step.part == ScorePart::momentum) {
            json["momentum"] = step.multiplier;
        } else if (step.part == ScorePart::curve &&
                   step.multiplier != candidate.readings[step.reading].response.value_or(1)) {
            json["considerations"][step.reading]["compensated"] = step.multiplier;
        }
    }
    return json;
}

Json active_json(const Definition& definition, const Decision& decision) {
    Json json = scored_json(definition, decision);
    if (const BehaviorSpec* spec = find_behavior(definition, decision.behavior)) {
        for (const auto& [name, value] : spec->params) {
            json["params"][name] = std::visit([](const auto& plain) { return Json(plain); }, value);
        }
    }
    return json;
}

Json hidden_value_json(const Definition& definition, const detail::HiddenValue& value) {
    constexpr std::array<std::string_view, 3> origins{"formula", "kind", "default"};
    Json json = value.input != Question{} ? input_json(definition, value.input)
                                          : Json{{"input", nullptr}, {"target", nullptr}, {"value", value.label}};
    json["raw"] = value.number;
    json["raw_text"] = value.text;
    json["origin"] = origins.at(static_cast<std::size_t>(value.origin));
    json["from"] = value.source;
    return json;
}

} // namespace

void write_thought(Json& json, const Definition& definition, const Thought& thought) {
    const auto scored = [&](const auto& item) { return scored_json(definition, item); };
    json["active"] = json_array(thought.active, [&](const Decision& each) { return active_json(definition, each); });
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

void write_candidates(Json& json, const Explanation& explanation, const Senses& senses) {
    const Definition& definition = *explanation.definition;
    if (explanation.kind) {
        json["bot_kind"] = definition.name(explanation.kind);
    }
    std::vector<std::size_t> all(explanation.candidates.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    if (const auto values = detail::ThinkValues{explanation, senses}.behind(all); !values.empty()) {
        json["values"] = json_array(values, [&](const auto& each) { return hidden_value_json(definition, each); });
    }
    json["candidates"] =
        json_array(explanation.candidates, [&](const Candidate& each) { return candidate_json(explanation, each); });
}

} // namespace reckon::cli
