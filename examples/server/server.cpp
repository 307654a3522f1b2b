#include "server.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/internal/hash.hpp>

#include <atomic>
#include <bit>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <thread>

namespace reckon::test {

using namespace std::chrono_literals;
using detail::mix;

void Tally::add(const Tally& other) {
    for (const auto field : {&Tally::hash, &Tally::thinks, &Tally::starts, &Tally::stops, &Tally::questions,
                             &Tally::leases, &Tally::faults, &Tally::resets}) {
        this->*field += other.*field;
    }
}

Server::Server(const std::filesystem::path& file, std::size_t threads) : definition_(load_definition(file).value()) {
    while (workers_.size() < threads) {
        workers_.push_back({Senses{definition_}});
    }
}

void Server::spawn(BotId id) {
    scheduler_.add(id, think_interval, now_).value();
    Squad& squad = squads_.try_emplace(id / squad_size, definition_).first->second;
    bots_.emplace(id, Bot{Brain{definition_, id}, &squad});
}

void Server::despawn(BotId id) {
    Bot& bot = bots_.at(id);
    for (const Stop& stop : bot.brain.stop_all(now_)) {
        cancel(bot, stop);
    }
    bot.squad->release(id);
    scheduler_.remove(id);
    despawned_.add(bot.tally);
    bots_.erase(id);
}

Result<> Server::reload(const std::filesystem::path& file) {
    const Result<DefinitionPtr> loaded = load_definition(file, definition_);
    if (!loaded) {
        return loaded.errors();
    }
    definition_ = loaded.value();
    for (auto& [id, bot] : bots_) {
        const Dropped dropped = bot.brain.rebind(definition_);
        for (const Stop& stop : dropped.stopped) {
            cancel(bot, stop);
        }
    }
    for (auto& [id, squad] : squads_) {
        squad.rebind(definition_);
    }
    for (Worker& worker : workers_) {
        worker.senses = Senses{definition_};
    }
    return {};
}

void Server::tick(std::uint32_t diff, std::uint64_t budget) {
    now_ += Duration{diff};
    const std::span<const BotId> due = scheduler_.due(now_, budget);
    think_in_parallel(due);

    for (const BotId id : due) {
        Bot& bot = bots_.at(id);
        if (bot.fault && bot.fault->reset) {
            for (const Stop& stop : bot.fault->stopped) {
                cancel(bot, stop);
            }
            bot.squad->release(id);
            ++bot.tally.resets;
        }
        bot.tally.faults += bot.fault ? 1U : 0U;
    }
    for (auto& [id, squad] : squads_) {
        for (const Lease& lease : squad.settle(now_)) {
            scheduler_.wake(lease.bot);
            ++bots_.at(lease.bot).tally.leases;
        }
        give_orders(id, squad);
    }
}

void Server::think_in_parallel(std::span<const BotId> due) {
    std::atomic<std::size_t> next{0};
    const auto work = [&](Worker& worker) {
        for (std::size_t position = next++; position < due.size(); position = next++) {
            Bot& bot = bots_.at(due[position]);
            bot.fault = bot.guard.run(bot.brain, now_, [&] { think(bot, worker); });
        }
    };
    std::vector<std::thread> threads;
    for (std::size_t position = 1; position < workers_.size(); ++position) {
        threads.emplace_back(work, std::ref(workers_[position]));
    }
    work(workers_[0]);
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void Server::think(Bot& bot, Worker& worker) const {
    sense(bot, worker.senses);
    bot.squad->brief(bot.brain.bot(), now_, worker.senses);
    const Thought thought = bot.brain.think(now_, worker.senses, worker.workspace, [&](const Question& question) {
        if (question.is(visible_)) {
            return line_of_sight(bot, question.target) ? 1.0F : 0.0F;
        }
        return std::numeric_limits<float>::quiet_NaN();
    });
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition_) + '\n';
    }
    bot.squad->submit(bot.brain.bot(), thought);
    bot.guard.carry_out(
        bot.brain, thought, [&](const Stop& stop) { cancel(bot, stop); },
        [&](const Decision& decision) { begin(bot, decision); });
    bot.tally.thinks += thought ? 1U : 0U;
}

Tally Server::tally() const {
    Tally sum = despawned_;
    for (const auto& [id, bot] : bots_) {
        sum.add(bot.tally);
    }
    return sum;
}

// The game

std::uint64_t Server::dice(std::uint64_t first, std::uint64_t second) const {
    return mix(mix(mix(0, first), second), static_cast<std::uint64_t>(now_ / think_interval));
}

/// A squad faces four enemies. Every 20 seconds the oldest gives way to one whose id was never seen before.
Guid Server::enemy(BotId squad_id, std::uint64_t position) const {
    return {.high = 8ULL << 58U, .low = (squad_id << 24U) + static_cast<std::uint64_t>(now_ / 20s) + position};
}

void Server::sense(const Bot& bot, Senses& senses) const {
    const BotId id = bot.brain.bot();
    if (id % 500 == 499) {
        throw std::runtime_error{"this bot's game state is broken"};
    }
    senses.clear();
    senses.set(health_, dice(id, 0) % 100);
    for (std::uint64_t position = 0; position < 4; ++position) {
        const TargetId target = target_id(enemy(id / squad_size, position));
        senses.add_target(enemies_, target).set(distance_, dice(id, target) % 60);
    }
}

bool Server::line_of_sight(Bot& bot, TargetId target) const {
    ++bot.tally.questions;
    return dice(target, bot.brain.bot()) % 3 != 0;
}

void Server::give_orders(BotId squad_id, Squad& squad) const {
    if (dice(squad_id, 1) % 4 == 0) {
        squad.order_for(marked_, target_id(enemy(squad_id, 3)), true, 40s).value();
        squad.order_for(regroup_, true, 10s).value();
    }
}

void Server::cancel(Bot& bot, const Stop& stop) const {
    ++bot.tally.stops;
    bot.tally.hash = mix(mix(bot.tally.hash, stop.decision.run),
                         static_cast<std::uint64_t>(stop.reason) + static_cast<std::uint64_t>(now_.count()) * 8);
}

void Server::begin(Bot& bot, const Decision& decision) const {
    ++bot.tally.starts;
    for (const std::uint64_t part : {bot.brain.bot(), std::uint64_t{decision.behavior.tag}, decision.target.value_or(0),
                                     std::uint64_t{std::bit_cast<std::uint32_t>(decision.score)}}) {
        bot.tally.hash = mix(bot.tally.hash, part);
    }
    if (const std::uint64_t roll = dice(bot.brain.bot(), decision.run) % 4; roll < 2) {
        bot.brain.finish(decision, roll == 0 ? Outcome::done : Outcome::failed, now_);
    }
}

} // namespace reckon::test
