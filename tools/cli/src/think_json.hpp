#pragma once

#include <reckon/definition.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/thought.hpp>

#include "json.hpp"

#include <span>

// Each `write_` function adds members to a JSON object.

namespace reckon::cli {

/// `position`, if the target of this behavior, group or input is one.
template <class Kind>
void write_position(Json& json, const Definition& definition, Handle<Kind> owner, std::optional<TargetId> target) {
    if (target && detail::has_positions(definition, owner)) {
        json["position"] = Json::array({position_of(*target).x, position_of(*target).y});
    }
}

/// An object with the `input` and `target` of a `Question` or an `InputRef`.
template <class Input> Json input_json(const Definition& definition, const Input& input) {
    if (input.input) {
        return {{"input", definition.name(input.input)}, {"target", nullptr}};
    }
    Json json = {{"input", "target." + std::string{definition.name(input.target_input)}}, {"target", input.target}};
    write_position(json, definition, input.target_input, input.target);
    return json;
}

/// `active`, `started` and `stopped`, and `claims` and `nan_inputs` if there are any.
void write_thought(Json& json, const Definition& definition, const Thought& thought);

/// `asked`, if anything was.
void write_asked(Json& json, const Definition& definition, std::span<const Question> asked);

/// `candidates`, and `bot_kind` and `values` if there are any.
void write_candidates(Json& json, const Explanation& explanation, const Senses& senses);

} // namespace reckon::cli
