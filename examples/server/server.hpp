#pragma once

#include <reckon/brain.hpp>
#include <reckon/fault_guard.hpp>
#include <reckon/scheduler.hpp>
#include <reckon/squad.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

// A small threaded game server. Its game is a hash of who asks and when, so it is the same on any number of threads.

namespace reckon::test {

/// As many MMO servers have them: the kind of object in the top 6 bits, and a counter in the low 40.
struct Guid {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
};

constexpr TargetId target_id(Guid guid) {
    return (guid.high >> 58U << 58U) | (guid.low & 0xFF'FFFF'FFFFU);
}

/// What has happened, to one bot or to all. Its sums do not depend on the order of the bots.
struct Tally {
    std::uint64_t hash = 0; ///< Of every stop and start.
    std::uint64_t thinks = 0;
    std::uint64_t starts = 0;
    std::uint64_t stops = 0;
    std::uint64_t questions = 0;
    std::uint64_t leases = 0;
    std::uint64_t faults = 0;
    std::uint64_t resets = 0;

    void add(const Tally& other);
    bool operator==(const Tally&) const = default;
};

class Server {
public:
    static constexpr BotId squad_size = 8;
    static constexpr Duration think_interval{10'000};

    Server(const std::filesystem::path& file, std::size_t threads);

    void spawn(BotId id);
    void despawn(BotId id);
    /// Between ticks. After an error nothing has changed.
    Result<> reload(const std::filesystem::path& file);
    /// `budget` is the most thinks in this tick.
    void tick(std::uint32_t diff, std::uint64_t budget = Scheduler::unlimited);

    [[nodiscard]] Tally tally() const;
    [[nodiscard]] const DefinitionPtr& definition() const { return definition_; }

private:
    struct Bot {
        Brain brain;
        Squad* squad;
        FaultGuard guard{3};
        std::optional<Fault> fault{};
        Tally tally{};
    };

    struct Worker {
        Senses senses;
        Workspace workspace{};
    };

    void think_in_parallel(std::span<const BotId> due);
    void think(Bot& bot, Worker& worker) const;
    void sense(const Bot& bot, Senses& senses) const;
    void give_orders(BotId squad_id, Squad& squad) const;
    void cancel(Bot& bot, const Stop& stop) const;
    void begin(Bot& bot, const Decision& decision) const;
    [[nodiscard]] bool line_of_sight(Bot& bot, TargetId target) const;
    [[nodiscard]] Guid enemy(BotId squad_id, std::uint64_t position) const;
    [[nodiscard]] std::uint64_t dice(std::uint64_t first, std::uint64_t second) const;

    DefinitionPtr definition_;
    InputId health_ = definition_->input("health").value();
    InputId regroup_ = definition_->input("regroup").value();
    GroupId enemies_ = definition_->group("enemies").value();
    TargetInputId distance_ = definition_->input(enemies_, "distance").value();
    TargetInputId visible_ = definition_->input(enemies_, "visible").value();
    TargetInputId marked_ = definition_->input(enemies_, "marked").value();

    Time now_{};
    Scheduler scheduler_;
    std::vector<Worker> workers_;
    std::unordered_map<BotId, Bot> bots_;
    std::map<BotId, Squad> squads_;
    Tally despawned_;
};

} // namespace reckon::test
