#pragma once

#include "tests/bench/real_game.hpp"

#include <cstddef>
#include <vector>

namespace reckon::bench {

/// Many bots, each of which goes through one of a real game's sequences from a random starting point. Their clocks are
/// shifted, so that all think at the same times.
class Replay {
public:
    /// `game` must outlive it. No two bots start at the same point, unless there are more bots than points.
    Replay(const RealGame& game, std::size_t bots, std::size_t ticks);

    /// The brains as they were before their first thinks.
    [[nodiscard]] std::vector<Brain> starting_brains() const;

    /// A bot's think in this tick. A sequence that has ended begins again.
    [[nodiscard]] const RealThink& think(std::size_t bot) const {
        const std::vector<RealThink>& sequence = game_.sequences[starts_[bot].sequence];
        return sequence[(starts_[bot].position + tick_) % sequence.size()];
    }

    void next_tick() { ++tick_; }

    [[nodiscard]] Time now() const { return static_cast<std::int64_t>(tick_) * game_.interval; }
    [[nodiscard]] std::size_t bots() const { return starts_.size(); }
    [[nodiscard]] const RealGame& game() const { return game_; }

private:
    struct Start {
        std::size_t sequence = 0;
        std::size_t position = 0;
    };

    const RealGame& game_;
    std::vector<Start> starts_;
    std::size_t tick_ = 0;
};

} // namespace reckon::bench
