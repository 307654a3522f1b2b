#include "server.hpp"

#include <atomic>
#include <bit>
#include <iostream>
#include <stdexcept>
#include <thread>

namespace server {
namespace {

using namespace std::chrono_literals;

/// Folds a value into a hash, with SplitMix64's finalizer.
std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    std::uint64_t bits = (hash ^ value) + 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

} // namespace

void Statistics::add(const Statistics& other) {
    for (const auto field : {&Statistics::hash, &Statistics::thinks, &Statistics::starts, &Statistics::stops,
                             &Statistics::questions, &Statistics::leases, &Statistics::faults, &Statistics::resets}) {
        this->*field += other.*field;
    }
}

Server::Server(const std::filesystem::path& file, std::size_t threads)
    : definition_(reckon::load_definition(file).value()) {
    while (workers_.size() < threads) {
        workers_.push_back({reckon::Senses{definition_}});
    }
}

void Server::set_observer(reckon::Observer* observer) {
    for (Worker& worker : workers_) {
        worker.workspace.set_observer(observer);
    }
}

void Server::spawn(reckon::BotId id) {
    scheduler_.add(id, think_interval, now_).value();
    reckon::Squad& squad = squads_.try_emplace(id / squad_size, definition_).first->second;
    bots_.emplace(id, Bot{reckon::Brain{definition_, id}, &squad});
}

void Server::despawn(reckon::BotId id) {
    Bot& bot = bots_.at(id);
    for (const reckon::Stop& stop : bot.brain.stop_all(now_)) {
        cancel(bot, stop);
    }
    bot.squad->release(id);
    scheduler_.remove(id);
    despawned_.add(bot.statistics);
    bots_.erase(id);
}

reckon::Result<> Server::reload(const std::filesystem::path& file) {
    return reckon::reload(definition_, file);
}

void Server::tick(std::uint32_t diff, std::uint64_t budget) {
    now_ += reckon::Duration{diff};
    const std::span<const reckon::BotId> due = scheduler_.due(now_, budget);
    think_in_parallel(due);

    for (const reckon::BotId id : due) {
        Bot& bot = bots_.at(id);
        if (bot.fault && bot.fault->reset) {
            for (const reckon::Stop& stop : bot.fault->stopped) {
                cancel(bot, stop);
            }
            bot.squad->release(id);
            ++bot.statistics.resets;
        }
        if (bot.fault) {
            ++bot.statistics.faults;
            workers_[0].workspace.mark({now_, "fault", id, bot.fault->message()});
        }
    }
    for (auto& [id, squad] : squads_) {
        for (const reckon::Lease& lease : squad.settle(now_)) {
            scheduler_.wake(lease.bot);
            ++bots_.at(lease.bot).statistics.leases;
        }
        give_orders(id, squad);
    }
}

void Server::think_in_parallel(std::span<const reckon::BotId> due) {
    std::atomic<std::size_t> next{0};
    const auto work = [&](Worker& worker) {
        for (std::size_t index = next++; index < due.size(); index = next++) {
            Bot& bot = bots_.at(due[index]);
            bot.fault = bot.guard.run(bot.brain, now_, [&] { think(bot, worker); });
        }
    };
    std::vector<std::thread> threads;
    for (std::size_t index = 1; index < workers_.size(); ++index) {
        threads.emplace_back(work, std::ref(workers_[index]));
    }
    work(workers_[0]);
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void Server::think(Bot& bot, Worker& worker) const {
    sense(bot, worker.senses);
    bot.squad->brief(bot.brain.bot(), now_, worker.senses);
    const auto visible = [&](ai::EnemiesVisibleQuestion enemy) { return line_of_sight(bot, enemy.target); };
    if (worker.workspace.is_watched(bot.brain.bot())) {
        worker.senses.ask_all(bindings_.answers(worker.senses, visible));
    }
    const reckon::Thought thought = bindings_.think(bot.brain, now_, worker.senses, worker.workspace, visible);
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) + '\n';
    }
    bot.squad->submit(bot.brain.bot(), thought);
    bot.guard.carry_out(
        bot.brain, thought, [&](const reckon::Stop& stop) { cancel(bot, stop); },
        [&](const reckon::Decision& decision) { begin(bot, decision); });
    bot.statistics.thinks += thought ? 1U : 0U;
}

Statistics Server::statistics() const {
    Statistics sum = despawned_;
    for (const auto& [id, bot] : bots_) {
        sum.add(bot.statistics);
    }
    return sum;
}

// The rest stands in for the game.

std::uint64_t Server::roll(std::uint64_t first, std::uint64_t second) const {
    return mix(mix(mix(0, first), second), static_cast<std::uint64_t>(now_ / think_interval));
}

/// A squad faces four enemies. Every 20 seconds the oldest gives way to one whose id was never seen before.
Guid Server::enemy(reckon::BotId squad_id, std::uint64_t index) const {
    return {.high = 8ULL << 58U, .low = (squad_id << 24U) + static_cast<std::uint64_t>(now_ / 20s) + index};
}

void Server::sense(const Bot& bot, reckon::Senses& senses) const {
    const reckon::BotId id = bot.brain.bot();
    if (id % 500 == 499) { // To give the fault guard something to catch.
        throw std::runtime_error{"this bot's game state is broken"};
    }
    bindings_.fill(senses, {.health = roll(id, 0) % 100});
    for (std::uint64_t index = 0; index < 4; ++index) {
        const reckon::TargetId target = target_id(enemy(id / squad_size, index));
        bindings_.add_enemies(senses, target, {.distance = roll(id, target) % 60});
    }
}

bool Server::line_of_sight(Bot& bot, reckon::TargetId target) const {
    ++bot.statistics.questions;
    return roll(target, bot.brain.bot()) % 3 != 0;
}

void Server::give_orders(reckon::BotId squad_id, reckon::Squad& squad) const {
    if (roll(squad_id, 1) % 4 == 0) {
        squad.order_for(bindings_.targets.enemies.marked, target_id(enemy(squad_id, 3)), true, 40s).value();
        squad.order_for(bindings_.inputs.regroup, true, 10s).value();
    }
}

void Server::cancel(Bot& bot, const reckon::Stop& stop) const {
    ++bot.statistics.stops;
    bot.statistics.hash = mix(mix(bot.statistics.hash, stop.decision.run),
                              static_cast<std::uint64_t>(stop.reason) + static_cast<std::uint64_t>(now_.count()) * 8);
}

void Server::begin(Bot& bot, const reckon::Decision& decision) const {
    ++bot.statistics.starts;
    for (const std::uint64_t part : {bot.brain.bot(), std::uint64_t{decision.behavior.tag}, decision.target.value_or(0),
                                     std::uint64_t{std::bit_cast<std::uint32_t>(decision.score)}}) {
        bot.statistics.hash = mix(bot.statistics.hash, part);
    }
    if (const std::uint64_t luck = roll(bot.brain.bot(), decision.run) % 4; luck < 2) {
        bot.brain.finish(decision, luck == 0 ? reckon::Outcome::done : reckon::Outcome::failed, now_);
    }
}

} // namespace server
