#pragma once

#include <reckon/definition_file.hpp>

#include "soldier_bindings.hpp"

#include <chrono>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace reckon::test {

/// Each pair is a part of soldier.toml and what replaces it.
using TextEdits = std::vector<std::pair<std::string, std::string>>;

inline std::string soldier_text(const TextEdits& edits = {}) {
    std::string text = read_definition_bytes(RECKON_SOURCE_DIR "/tests/bindings/data/soldier.toml").value();
    std::erase(text, '\r');
    for (const auto& [old, fresh] : edits) {
        const std::size_t at = text.find(old);
        if (at == std::string::npos) {
            throw std::logic_error{"soldier.toml has no " + old};
        }
        text.replace(at, old.size(), fresh);
    }
    return text;
}

inline DefinitionPtr soldier_definition(const TextEdits& edits = {}) {
    return parse_definition(soldier_text(edits), "soldier.toml").value();
}

/// A host of one bot.
struct Soldier {
    explicit Soldier(const TextEdits& edits = {}) : definition(soldier_definition(edits)) {
        brain.set_kind(bindings.kinds.sniper).value();
    }

    Thought think() {
        now += std::chrono::seconds{1};
        return bindings.think(
            brain, now, senses, workspace, [&](soldier::AlarmQuestion) { return alarm; },
            [&](soldier::EnemiesVisibleQuestion question) { return question.target != hidden; },
            [&](soldier::EnemiesHuntsQuestion) { return hunted; },
            [&](soldier::CoverWalkQuestion question) {
                return std::chrono::seconds{question.position.y == 11 ? 4 : 6};
            });
    }

    /// The pickup that the bot goes for, of one of each kind: 1 is armor, 2 is health and 3 is a laser.
    std::optional<TargetId> choose_pickup() {
        bindings.fill(senses, {.health = 10});
        bindings.add_pickups(senses, 1, {.kind = soldier::PickupsKindValue::armor});
        bindings.add_pickups(senses, 2, {.kind = soldier::PickupsKindValue::health});
        bindings.add_pickups(senses, 3, {.kind = soldier::PickupsKindValue::laser});
        const Thought thought = think();
        return thought.active.empty() ? std::nullopt : thought.active[0].target;
    }

    /// None if the decision is of another type.
    template <class Action> std::optional<Action> action(const Decision& decision) const {
        return bindings.dispatch(
            brain, decision, [](const Action& taken) { return std::optional{taken}; },
            [](const auto& /*other*/) { return std::optional<Action>{}; });
    }

    DefinitionPtr definition;
    soldier::Bindings bindings = soldier::bind(definition).value();
    Brain brain{definition, 1};
    Senses senses{definition};
    Workspace workspace;
    Time now{};
    soldier::AlarmValue alarm = soldier::AlarmValue::red;
    TargetId hidden = 0;
    std::optional<BotId> hunted;
};

} // namespace reckon::test
