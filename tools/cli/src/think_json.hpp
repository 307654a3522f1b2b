#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/types/thought.hpp>

#include "json_writer.hpp"

#include <span>

// Each function adds members to the writer's open object. docs/command.md lists them.

namespace reckon::cli {

/// `active`, `started` and `stopped`, and `claims` and `nan_inputs` if there are any.
void write_thought(JsonWriter& json, const Definition& definition, const Thought& thought);

/// `asked`, if anything was.
void write_asked(JsonWriter& json, const Definition& definition, std::span<const Question> asked);

/// `candidates`.
void write_candidates(JsonWriter& json, const Explanation& explanation);

} // namespace reckon::cli
