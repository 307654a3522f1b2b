#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/thought.hpp>

#include <string>

// Judging a thought by one part of its decision. See docs/testing.md. Any thread.

namespace reckon {

/// Whether a decision of this brain is one that the expectation is about, whether it is wanted or not. A type matches a
/// behavior of that type, and one that is at a step of that name.
[[nodiscard]] bool matches(const Brain& brain, const Decision& decision, const Expectation& expectation);

/// Whether a thought of this brain meets the expectation. A refused one meets none.
[[nodiscard]] bool meets(const Brain& brain, const Thought& thought, const Expectation& expectation);

/// For people, one line: `fire_laser runs on 7`, `flee does not run`, `nothing runs in hands`.
std::string describe(const Definition& definition, const Expectation& expectation);

} // namespace reckon
