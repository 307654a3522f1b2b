#pragma once

#include <reckon/hunt.hpp>
#include <reckon/rules.hpp>
#include <reckon/scenario.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

namespace reckon::test {

/// Plays the text of a break. Its last line must break the rule, as its snapshot does, and no earlier line may.
inline void expect_confirmed(const DefinitionPtr& definition, const RuleBreak& found) {
    SCOPED_TRACE(found.scenario);
    RuleChecker checker{definition};
    const auto breaks = [&](const Brain& before, const Senses& senses, const Thought& thought) {
        return std::ranges::any_of(checker.broken(before, senses, thought), [&](const BrokenRule& broken) {
            return broken.rule == found.rule && broken.lacking.empty();
        });
    };
    std::istringstream text{found.scenario};
    ScenarioReader reader{definition, text, "found.jsonl"};
    ScenarioPlayer player{definition, {.ask_all = true}};
    bool is_broken = false;
    while (const std::optional<ScenarioLine> line = reader.next().value()) {
        EXPECT_FALSE(is_broken);
        const PlayedThink think = player.play(*line).value();
        is_broken = breaks(think.before, think.senses, think.thought);
    }
    EXPECT_TRUE(is_broken);
    const Snapshot& snapshot = found.snapshot;
    Workspace workspace;
    EXPECT_EQ(snapshot.before.decide(snapshot.now, snapshot.senses, workspace), snapshot.thought);
    EXPECT_TRUE(breaks(snapshot.before, snapshot.senses, snapshot.thought));
}

} // namespace reckon::test
