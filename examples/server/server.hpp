#pragma once

#include <reckon/reckon.hpp>

#include "server_bindings.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

// A small threaded game server. It has no real world: what a bot senses is a hash of its id and the time, so the bots
// decide the same on any number of threads.

namespace server {

/// A 128-bit id, as many MMO servers have. The top 6 bits are the kind of object, and the low 40 are a counter.
struct Guid {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
};

constexpr reckon::TargetId target_id(Guid guid) {
    return (guid.high >> 58U << 58U) | (guid.low & 0xFF'FFFF'FFFFU);
}

/// What has happened, to one bot or to all. Its sums do not depend on the order of the bots.
struct Statistics {
    std::uint64_t hash = 0; ///< Of every stop and start.
    std::uint64_t thinks = 0;
    std::uint64_t starts = 0;
    std::uint64_t stops = 0;
    std::uint64_t questions = 0;
    std::uint64_t leases = 0;
    std::uint64_t faults = 0;
    std::uint64_t resets = 0;

    void add(const Statistics& other);
    bool operator==(const Statistics&) const = default;
};

class Server {
public:
    static constexpr reckon::BotId squad_size = 8;
    static constexpr reckon::Duration think_interval{10'000};

    /// `threads` is at least 1. Throws `reckon::BadResult` if the file is bad, or the bindings cannot serve it.
    Server(const std::filesystem::path& file, std::size_t threads);

    /// A recorder, a flight recorder, a link or several. It also gets a mark for each fault. Call it between ticks.
    void set_observer(reckon::Observer* observer);
    void spawn(reckon::BotId id);
    void despawn(reckon::BotId id);
    /// Call it between ticks. After an error nothing has changed.
    reckon::Result<> reload(const std::filesystem::path& file);
    /// `diff` is the milliseconds since the last tick, and `budget` is the most thinks in this one.
    void tick(std::uint32_t diff, std::uint64_t budget = reckon::Scheduler::unlimited);

    [[nodiscard]] Statistics statistics() const;
    [[nodiscard]] const reckon::DefinitionPtr& definition() const { return definition_; }

private:
    struct Bot {
        reckon::Brain brain;
        reckon::Squad* squad;
        reckon::FaultGuard guard{3};
        std::optional<reckon::Fault> fault{};
        Statistics statistics{};
    };

    /// What one thread reuses for every bot.
    struct Worker {
        reckon::Senses senses;
        reckon::Workspace workspace{};
    };

    void think_in_parallel(std::span<const reckon::BotId> due);
    void think(Bot& bot, Worker& worker) const;
    void sense(const Bot& bot, reckon::Senses& senses) const;
    void give_orders(reckon::BotId squad_id, reckon::Squad& squad) const;
    void cancel(Bot& bot, const reckon::Stop& stop) const;
    void begin(Bot& bot, const reckon::Decision& decision) const;
    [[nodiscard]] bool line_of_sight(Bot& bot, reckon::TargetId target) const;
    [[nodiscard]] Guid enemy(reckon::BotId squad_id, std::uint64_t index) const;
    /// A random number that depends only on the arguments and the time.
    [[nodiscard]] std::uint64_t roll(std::uint64_t first, std::uint64_t second) const;

    reckon::DefinitionPtr definition_;
    ai::Bindings bindings_ = ai::bind(definition_).value();

    reckon::Time now_{};
    reckon::Scheduler scheduler_;
    std::vector<Worker> workers_;
    std::unordered_map<reckon::BotId, Bot> bots_;
    std::map<reckon::BotId, reckon::Squad> squads_;
    Statistics despawned_;
};

} // namespace server
