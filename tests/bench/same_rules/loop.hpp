#pragma once

#include "tests/bench/receipt.hpp"
#include "tests/bench/same_rules/scoring.hpp"

#include <array>
#include <span>
#include <vector>

namespace reckon::bench::same_rules {

struct Candidate {
    const Row* row = nullptr;
    TargetId target = 0;
    float score = 0; ///< 0: there is no candidate.
    bool is_running = false;
};

/// A viable candidate of a behavior with a delay.
struct Waiting {
    const Row* row = nullptr;
    Target target{};
    float score = 0; ///< Without momentum and the plan's `cooldowns`.
    Milliseconds ready = 0;
};

/// What a thread's thinks share, so that they need not allocate.
struct Scratch {
    LazyAnswers answers{};
    std::vector<Waiting> waiting{};
    std::array<Candidate, most_priorities> choices{};
    std::vector<Candidate> pool{}; ///< For a weighted pick.
};

/// `senses` are laid out as the definition's `HostLayout` says.
Receipt think(const Rules& rules, Mind& mind, Milliseconds now, const FlatSenses& senses, std::span<const Claim> claims,
              Scratch& scratch);

} // namespace reckon::bench::same_rules
