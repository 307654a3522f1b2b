#pragma once

#include <reckon/brain.hpp>
#include <reckon/link.hpp>
#include <reckon/recording.hpp>

#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reckon::test {

/// A definition of the game. With a `nap_weight` above 1 the bots only nap.
std::string game_text(const std::string& nap_weight = "0.3");

/// A small deterministic host. Bots 1, 2 and so on think at each tick, and each senses a deer with the id 1000 + its
/// own.
class Game {
public:
    explicit Game(std::size_t count = 4);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    LinkHost host();
    /// docs/link.md quotes it.
    Result<> open_link(std::uint16_t port = 0);

    /// Moves time on, and lets every bot think, each on another thread than at the tick before.
    void think(Observer* observer, std::size_t threads = 1);
    /// `think` with `link` as the observer, and its update.
    void tick(std::size_t threads = 1);

    /// Whether each think of a recording has the state and the decision that it had here, and decides the same again.
    [[nodiscard]] testing::AssertionResult agrees_with(const Recording& recording) const;
    [[nodiscard]] std::uint64_t decision_hash() const;

    struct Bot {
        Brain brain;
        std::string name;
        std::map<Time, std::pair<BrainState, std::string>> past{}; ///< The state before each think, and its winner.
    };

    DefinitionPtr definition;
    std::vector<Bot> bots;
    Time now{};
    std::size_t times_listed = 0;
    std::optional<Link> link;

private:
    [[nodiscard]] std::optional<Annotation> describe(std::uint64_t id) const;
    void think(Bot& bot, Workspace& workspace) const;

    InputId hunger_;
    GroupId prey_;
    TargetInputId distance_;
};

} // namespace reckon::test
