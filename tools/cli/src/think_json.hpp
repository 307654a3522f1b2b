#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/thought.hpp>

#include "json.hpp"

#include <span>

// Each `write_` function adds members to a JSON object.

namespace reckon::cli {

/// An object with the `input` and `target` of a `Question` or an `InputRef`.
template <class Input> Json input_json(const Definition& definition, const Input& input) {
    if (input.input) {
        return {{"input", definition.name(input.input)}, {"target", nullptr}};
    }
    return {{"input", "target." + std::string{definition.name(input.target_input)}}, {"target", input.target}};
}

/// `active`, `started` and `stopped`, and `claims` and `nan_inputs` if there are any.
void write_thought(Json& json, const Definition& definition, const Thought& thought);

/// `asked`, if anything was.
void write_asked(Json& json, const Definition& definition, std::span<const Question> asked);

/// `candidates`.
void write_candidates(Json& json, const Explanation& explanation);

} // namespace reckon::cli
