#include "tests/link/game.hpp"

#include <reckon/definition_file.hpp>

#include <functional>
#include <thread>

namespace reckon::test {
namespace {

constexpr std::uint64_t first_deer = 1000;

std::string winner_of(const Definition& definition, const Thought& thought) {
    return thought.active.empty() ? "" : std::string{definition.name(thought.active[0].behavior)};
}

} // namespace

std::string game_text(const std::string& nap_weight) {
    return R"(format = 1
[inputs]
hunger = {}
[targets.prey]
distance = {}

[[behavior]]
name = "eat"
cooldown = "300ms"
considerations = [{ input = "hunger", curve = "linear" }]

[[behavior]]
name = "chase"
targets = "prey"
cooldown = "500ms"
considerations = [{ input = "target.distance", curve = "linear", invert = true }]

[[behavior]]
name = "nap"
weight = )" +
           nap_weight + '\n';
}

Game::Game(std::size_t count)
    : definition(parse_definition(game_text(), "game.toml").value()), hunger_(definition->input("hunger").value()),
      prey_(definition->group("prey").value()), distance_(definition->input(prey_, "distance").value()) {
    for (BotId id = 1; id <= count; ++id) {
        bots.push_back({Brain{definition, id}, "Wolf " + std::to_string(id)});
    }
}

LinkHost Game::host() {
    reckon::LinkHost host;
    host.bots = [this] {
        ++times_listed;
        std::vector<reckon::LinkBot> list;
        list.reserve(bots.size());
        for (const Bot& bot : bots) {
            list.push_back(reckon::link_bot(bot.brain, bot.name));
        }
        return list;
    };
    host.annotation = [this](std::uint64_t id) { return describe(id); };
    host.apply = [this](const reckon::DefinitionPtr& edited) -> reckon::Result<> {
        if (!edited->behavior("nap")) {
            return reckon::Error{"this game's bots must be able to nap"};
        }
        return reckon::replace(definition, edited);
    };
    return host;
}

Result<> Game::open_link(std::uint16_t port) {
    auto opened = reckon::Link::open(definition, host(), {.port = port, .allow_edits = true});
    if (!opened) {
        return opened.errors();
    }
    link = std::move(opened).value();
    return {};
}

std::optional<Annotation> Game::describe(std::uint64_t id) const {
    const MapPosition position{static_cast<float>(now.count()), static_cast<float>(id)};
    if (id > first_deer) {
        return Annotation{id, "Deer", "prey", position};
    }
    return Annotation{id, bots.at(id - 1).name, "wolf", position};
}

void Game::think(Bot& bot, Workspace& workspace) const {
    const std::uint64_t phase = static_cast<std::uint64_t>(now.count() / 100) + bot.brain.bot();
    Senses senses{definition};
    senses.set(hunger_, static_cast<float>(phase % 7) / 7);
    senses.add_target(prey_, first_deer + bot.brain.bot()).set(distance_, static_cast<float>(phase % 5) / 5);
    const BrainState before = bot.brain.state();
    bot.past[now] = {before, winner_of(*definition, bot.brain.think(now, senses, workspace))};
}

void Game::think(Observer* observer, std::size_t threads) {
    now += Duration{100};
    const auto work = [&](std::size_t thread) {
        Workspace workspace;
        workspace.set_observer(observer);
        for (std::size_t i = (thread + static_cast<std::size_t>(now.count() / 100)) % threads; i < bots.size();
             i += threads) {
            think(bots[i], workspace);
        }
    };
    std::vector<std::thread> others;
    for (std::size_t thread = 1; thread < threads; ++thread) {
        others.emplace_back(work, thread);
    }
    work(0);
    for (std::thread& other : others) {
        other.join();
    }
}

void Game::tick(std::size_t threads) {
    think(&*link, threads);
    link->update(now);
}

testing::AssertionResult Game::agrees_with(const Recording& recording) const {
    Workspace workspace;
    for (const BotId bot : recording.bots()) {
        for (std::size_t i = 0; i < recording.times(bot).size(); ++i) {
            const Snapshot think = recording.snapshot(bot, i).value();
            const auto& [state, winner] = bots.at(bot - 1).past.at(think.now);
            const Thought again = think.before.decide(think.now, think.senses, workspace);
            if (think.before.state() != state || again != think.thought ||
                winner_of(*think.before.definition(), again) != winner) {
                return testing::AssertionFailure() << "bot " << bot << " differs at " << think.now.count();
            }
        }
    }
    return testing::AssertionResult{recording.thinks() > 0} << "the recording is empty";
}

std::uint64_t Game::decision_hash() const {
    std::uint64_t hash = 0;
    for (const Bot& bot : bots) {
        hash = hash * 31 + bot.brain.fingerprint();
        for (const auto& [time, think] : bot.past) {
            hash = hash * 31 + std::hash<std::string>{}(think.second);
        }
    }
    return hash;
}

} // namespace reckon::test
