#pragma once

#include <reckon/why_not.hpp>

#include <cstddef>
#include <vector>

namespace reckon::detail {

/// What could change the outcome, the likeliest first.
struct Relevant {
    /// Those that the host or a kind gives, and that a remedy may change: no id, and no target's named value.
    std::vector<InputRef> inputs;
    std::vector<std::size_t> candidates; ///< Those that read them.
};

Relevant find_relevant(const WhyNot& answer, const Senses& senses);

} // namespace reckon::detail
