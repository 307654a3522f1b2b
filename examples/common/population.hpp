#pragma once

#include <reckon/reckon.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

// How many bots play, and where. These are the server's rules, not any bot's decisions, so they need no brain.

namespace examples {

/// The server that runs a bot, as an index in `capacities`, which holds each server's player limit. Every server works
/// this out alone and they all agree. They fill in order, each to `percent` of its capacity. None if all are full.
std::optional<std::size_t> server_of(std::size_t bot_index, std::span<const std::size_t> capacities,
                                     std::size_t percent = 60);

/// Which of a server's bots are online. Their number rises from a minimum at 04:00 to all at 16:00 and falls again,
/// and whoever has been on longest leaves first, so the night shift changes from day to day.
class Presence {
public:
    struct Change {
        std::size_t bot_index = 0;
        bool online = false;
    };

    /// It starts with the minimum online: the bots from index 0. `minimum_percent` is at most 100.
    Presence(std::size_t bots, std::size_t minimum_percent);

    /// At most one login or logout, so that there is never a wave. `time` counts from any midnight.
    std::optional<Change> step(reckon::Time time);

    [[nodiscard]] std::size_t online() const { return online_; }
    [[nodiscard]] bool is_online(std::size_t bot_index) const;

private:
    std::size_t bots_;
    std::size_t minimum_;
    std::size_t online_;
    std::size_t oldest_ = 0; ///< Those online are a run of indexes from here, wrapping around.
};

struct Seat {
    reckon::BotId bot = 0;
    int seniority = 0; ///< The lowest leaves first, and of equals the highest id.
};

struct Backfill {
    std::size_t joining = 0;
    std::vector<reckon::BotId> leaving{};
};

/// The bots that must join or leave to keep a faction at `size`, players and bots together.
Backfill backfill(std::size_t players, std::vector<Seat> bots, std::size_t size = 100);

} // namespace examples
