#pragma once

#include <reckon/describe.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>

namespace reckon::cli {

enum class Detail : std::uint8_t {
    /// In each priority, what runs and its nearest rivals, each with its first obstacle. The considerations of what
    /// runs and of one rival.
    brief,
    all,
};

/// The think in a sentence, and the bot's kind.
void print_think_sentence(std::ostream& out, const Explanation& explanation, const Senses& senses,
                          const TargetNames& names);

/// The derived inputs, traits and results over a group that these candidates read, and where each comes from.
void print_hidden_values(std::ostream& out, const Explanation& explanation, const Senses& senses,
                         std::span<const std::size_t> candidates, const TargetNames& names);

/// The candidates ranked under their priorities, and how their scores come about. With a `priority`, only that one's,
/// but of every behavior. Returns how many it summed up without a row of their own.
std::size_t print_candidates(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail,
                             const TargetNames& names, PriorityId priority);

/// Prints, indented: the think in a sentence, and its candidates.
void print_explanation(std::ostream& out, const Explanation& explanation, const Senses& senses, Detail detail);

} // namespace reckon::cli
