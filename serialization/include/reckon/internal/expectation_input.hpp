#pragma once

#include <reckon/annotation.hpp>
#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/expectation.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Reading an expectation as people type it, and looking up what it names. The errors have only a message.

namespace reckon::detail {

/// The behaviors that its `behavior` stands for: the one of that name, or those that have it as their type or as a
/// step. All of them if it is empty.
std::vector<BehaviorId> behaviors_named(const Definition& definition, const Expectation& expectation);

/// The first group of positions among those behaviors' targets, or null.
const GroupSpec* group_of_points(const Definition& definition, const Expectation& expectation);

/// Whether it has a target, and those behaviors' targets are all positions.
bool is_on_a_point(const Definition& definition, const Expectation& expectation);

/// `7` or `(4, 0)`. It has a target.
std::string expected_target_text(const Definition& definition, const Expectation& expectation);

/// Reads `WHAT [on TARGET] [in PRIORITY]`. WHAT is a behavior, a type, `anything` or `nothing`, and TARGET is an id, an
/// annotation's name or a point. It takes names that the definition lacks, since they may be those of a later one.
Result<Expectation> parse_expectation(std::string_view phrase, bool runs, const Definition& definition,
                                      std::span<const Annotation> annotations);

/// An error if the definition lacks one of its names, or if it has a target and its behaviors take none.
Result<> check_names(const Definition& definition, const Expectation& expectation);

/// An error if its target is not among those of its behaviors. If the senses' definition lacks them, any group will do.
Result<> check_target(const Senses& senses, const Expectation& expectation);

} // namespace reckon::detail
