#pragma once

#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <cstdint>
#include <iosfwd>

namespace reckon::cli {

enum class Detail : std::uint8_t {
    /// Each behavior's best few targets, each candidate's first obstacle, and the considerations of the winners and
    /// their closest rivals.
    brief,
    all,
};

/// Prints, indented: the think in a sentence, its candidates ranked under their priorities, and their considerations.
void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail);

} // namespace reckon::cli
