#pragma once

#include <reckon/why_not.hpp>

#include "explanation_text.hpp"
#include "json.hpp"

#include <iosfwd>

namespace reckon::cli {

/// Prints, indented: the answer in a sentence, all that is in the way, and what would make the behavior win.
void print_why_not(std::ostream& out, const WhyNot& answer, const Senses& senses, Detail detail,
                   const TargetNames& names);

/// The `why_not` member of `reckon why --json`.
Json why_not_json(const WhyNot& answer);

} // namespace reckon::cli
