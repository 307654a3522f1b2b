#pragma once

#include <reckon/types/spec.hpp>

#include "tests/support/plain_formula.hpp"
#include "tests/support/random.hpp"

#include <map>
#include <string>
#include <vector>

namespace reckon::test {

/// Each formula of a spec, by its text.
using PlainFormulas = std::map<std::string, PlainFormula>;

/// Draws formulas over the inputs that a spec has so far. It needs the bot's own inputs `mood`, `ordered` and `pause`,
/// and in each group `sort` and `owner`.
struct RandomFormulas {
    /// Each gives the text, and keeps the tree.
    std::string number() { return keep(draw_number(3)); }
    std::string condition() { return keep(draw_condition(3)); }
    std::string duration() { return keep(draw_duration()); }

    Random& random;
    const DefinitionSpec& spec;
    PlainFormulas& kept;
    const GroupSpec* group = nullptr;  ///< What `target` reads.
    std::vector<std::string> chosen{}; ///< The priorities that `chosen` may read.

private:
    std::string keep(const PlainFormula& formula);
    PlainFormula draw_input();
    PlainFormula draw_number(int depth);
    PlainFormula draw_condition(int depth);
    PlainFormula draw_duration();
    PlainFormula draw_id();
    PlainFormula draw_over_group(const char* function, int depth);
};

} // namespace reckon::test
