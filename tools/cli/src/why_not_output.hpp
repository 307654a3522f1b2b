#pragma once

#include <reckon/why_not.hpp>

#include "explanation_text.hpp"
#include "json_writer.hpp"

#include <iosfwd>

namespace reckon::cli {

/// Prints, indented: the answer in a sentence, all that is in the way, and what would make the behavior win.
void print_why_not(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail);

/// Adds `why_not` to the writer's open object.
void write_why_not(JsonWriter& json, const WhyNot& answer);

} // namespace reckon::cli
