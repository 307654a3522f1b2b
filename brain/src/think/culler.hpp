#pragma once

#include "think/think_context.hpp"

namespace reckon::detail {

/// Rules behaviors out before they are scored: those whose upper bound is too low, whose set is off, whose priority's
/// `requires` fail, or whose group is empty. It never rules out a running candidate.
class Culler {
public:
    /// `filled` has a bit for each group that has targets in the senses.
    Culler(const ThinkContext& context, Mask filled) : context_(context), filled_(filled), unbounded_groups_(filled) {}

    /// Bounds every behavior: by the bot's own inputs, or in a batch by all. Call it first, once the context knows
    /// what still runs.
    void begin();

    /// The priorities that may have a choice.
    [[nodiscard]] Mask live_priorities() const { return live_; }

    /// Whether a behavior with a delay runs, or may be viable.
    [[nodiscard]] bool may_wait() const { return may_wait_; }

    /// Those of one or more behaviors in a part that can still score `floor`. Their targets tighten their bounds first.
    TileBits cull(const TierPart& part, TileBits behaviors, float floor);

    /// Whether an input in the senses is NaN, or has neither a value nor a default.
    [[nodiscard]] bool has_nan() const;

private:
    void drop_empty_groups() const;
    void bound_group(std::size_t group);

    const ThinkContext& context_;
    Mask filled_;
    Mask unbounded_groups_;
    Mask live_ = 0;
    Mask groups_may_have_nan_ = 0; ///< Groups in which bounding met a NaN.
    bool own_may_have_nan_ = false;
    bool may_wait_ = false;
};

/// The priorities that have behaviors and whose `requires` may pass.
Mask find_open_priorities(const Program& program, const Policy& policy, const BotInputs& inputs);

/// The behaviors of a tile that are in no set, or in one of these.
inline TileBits enabled_in(const Program& program, std::size_t tile, Mask sets) {
    const TileBits* const members = &program.set_members[tile * (1 + program.set_count)];
    TileBits enabled = members[0];
    for_each_bit(sets, 1, [&](std::size_t set) { enabled |= members[set]; });
    return enabled;
}

} // namespace reckon::detail
