#pragma once

#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>

namespace reckon::cli {

enum class Detail : std::uint8_t {
    /// Each behavior's best few targets, each candidate's first obstacle, and the considerations of the winners and
    /// their closest rivals.
    brief,
    all,
};

/// The think in a sentence, and the bot's kind.
void print_think_sentence(std::ostream& out, const Explanation& explanation, const Senses& senses);

/// The derived inputs, traits and results over a group that these candidates read, and where each comes from.
void print_hidden_values(std::ostream& out, const Explanation& explanation, const Senses& senses,
                         std::span<const std::size_t> candidates);

/// Prints, indented: the think in a sentence, its candidates ranked under their priorities, and their considerations.
void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail);

} // namespace reckon::cli
