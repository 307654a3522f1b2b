#include <reckon/internal/resolve.hpp>

#include "tests/behaviors/sample_spec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>

namespace reckon {
namespace {

using Names = std::vector<std::string>;

/// Also checks what holds for every result.
DefinitionSpec resolved(const DefinitionSpec& spec) {
    EXPECT_EQ(to_string(validate(spec)), "");
    DefinitionSpec result = detail::resolve(spec);
    EXPECT_EQ(to_string(validate(result)), "");
    EXPECT_TRUE(detail::resolve(result) == result);
    return result;
}

std::map<std::string, PrioritySpec> playerbot_with(std::vector<PrioritySpec> changes) {
    std::map<std::string, PrioritySpec> priorities;
    for (const PrioritySpec& priority :
         resolved({.preset = Preset::playerbot, .priorities = std::move(changes)}).priorities) {
        priorities[priority.name] = priority;
    }
    return priorities;
}

Names words(const std::string& text) {
    Names names;
    std::istringstream stream{text};
    for (std::string word; stream >> word;) {
        names.push_back(word);
    }
    return names;
}

constexpr const char* nine = "combat fleeing casting follow movement gathering trading social idle";

TEST(Preset, HasElevenPrioritiesInRankOrder) {
    std::string priorities;
    for (const PrioritySpec& priority : resolved({.preset = Preset::playerbot}).priorities) {
        priorities +=
            priority.name + '=' + std::to_string(priority.rank.value()) + (priority.exclusive.value() ? "! " : " ");
    }
    EXPECT_EQ(priorities, "combat=100! fleeing=90! casting=80 follow=50 movement=45 gathering=40 trading=30 social=20 "
                          "idle=10 error=5! dead=0! ");
}

TEST(Preset, HasThirtyNineExclusionsOnBothSides) {
    const std::map<std::string, std::string> table{{"combat", "follow gathering trading social idle"},
                                                   {"fleeing", "combat casting follow gathering trading social idle"},
                                                   {"casting", "movement follow gathering"},
                                                   {"movement", "trading social"},
                                                   {"gathering", "follow social"},
                                                   {"trading", "follow social"},
                                                   {"error", nine},
                                                   {"dead", nine}};
    std::set<std::pair<std::string, std::string>> expected;
    for (const auto& [priority, others] : table) {
        for (const std::string& other : words(others)) {
            expected.insert({{priority, other}, {other, priority}});
        }
    }
    std::set<std::pair<std::string, std::string>> found;
    for (const auto& [name, priority] : playerbot_with({})) {
        for (const std::string& other : priority.excludes) {
            found.emplace(name, other);
        }
    }
    EXPECT_EQ(found.size(), 2U * 39);
    EXPECT_EQ(found, expected);
}

TEST(Preset, FleeingOverridesCombatAndErrorAndDeadOverrideTheRest) {
    for (const auto& [name, priority] : playerbot_with({})) {
        const char* lesser = name == "fleeing" ? "combat" : "";
        EXPECT_EQ(priority.overrides, words(name == "error" || name == "dead" ? nine : lesser)) << name;
    }
}

TEST(Preset, AllowsLiftsBothWaysAndExcludesBeatsIt) {
    auto priorities = playerbot_with({{.name = "trading", .excludes = {"idle"}, .allows = {"combat", "movement"}},
                                      {.name = "movement", .excludes = {"trading"}}});
    EXPECT_EQ(priorities["trading"].excludes, words("fleeing follow movement social idle error dead"));
    EXPECT_EQ(priorities["combat"].excludes, words("fleeing follow gathering social idle error dead"));
    EXPECT_EQ(priorities["idle"].excludes, words("combat fleeing trading error dead"));
    EXPECT_EQ(priorities["trading"].allows, Names{});
}

TEST(Preset, APriorityKeepsWhatItDoesNotSet) {
    auto priorities =
        playerbot_with({{.name = "fleeing", .overrides = Names{}}, {.name = "combat", .exclusive = false}});
    EXPECT_EQ(priorities["fleeing"].overrides, Names{});
    EXPECT_EQ(priorities["fleeing"].exclusive, true);
    EXPECT_EQ(priorities["combat"].exclusive, false);
    EXPECT_EQ(priorities["combat"].rank, 100);
}

TEST(Preset, AllIsEveryPriorityThatDoesNotSayAll) {
    auto priorities = playerbot_with({{.name = "quest", .rank = 200},
                                      {.name = "stunned", .rank = 1, .overrides_all = true},
                                      {.name = "error", .overrides = Names{"idle"}}});
    EXPECT_EQ(priorities["dead"].overrides, words(std::string{"quest "} + nine + " error"));
    EXPECT_EQ(priorities["stunned"].overrides, priorities["dead"].overrides);
    EXPECT_FALSE(priorities["stunned"].overrides_all);
}

TEST(Resolve, SpellsOutTheDefaults) {
    const DefinitionSpec spec = resolved({.momentum = 2, .behaviors = {{.name = "idle", .min_score = 0.5F}}});
    const PrioritySpec priority{.name = "default", .rank = 0, .overrides = Names{}, .exclusive = false, .cutoff = 0.5F};
    EXPECT_TRUE(spec.priorities == std::vector{priority});
    const BehaviorSpec& idle = spec.behaviors[0];
    EXPECT_EQ(idle.type, "idle");
    EXPECT_EQ(idle.priority, "default");
    EXPECT_EQ(idle.momentum, 2.0F);
    EXPECT_EQ(idle.min_score, 0.5F);
    EXPECT_EQ(idle.history_on.value().size(), 5U);
}

TEST(Resolve, ReordersOnlyThePriorities) {
    DefinitionSpec written = test::sample_spec();
    const DefinitionSpec spec = resolved(written);
    written.inputs[1].range = written.inputs[2].range = written.groups[1].inputs[1].range = Range{};
    EXPECT_TRUE(spec.sets == written.sets && spec.inputs == written.inputs && spec.groups == written.groups);
    EXPECT_TRUE(spec.considerations == written.considerations);
    EXPECT_EQ(spec.behaviors[0].name, "fireball");
    EXPECT_EQ(spec.priorities[1].name, "low");
    EXPECT_EQ(spec.priorities[1].required, Names{"at_peace"});
}

TEST(Resolve, AUseBecomesACopyWithTheRangeOfItsBehaviorsGroup) {
    DefinitionSpec written = test::sample_spec();
    written.considerations[0].consideration.name = "calm";
    written.behaviors[1].targets = "herbs";
    written.behaviors[1].considerations = {
        {.use = "close", .note = "mine"}, {.use = "at_peace"}, {"health", Curve{.range = Range{5, 6}}}};
    const DefinitionSpec spec = resolved(written);
    const auto close = [](Range range, const char* note) {
        return Consideration{"target.distance", Curve{.range = range, .invert = true}, "", "", "close", note};
    };
    EXPECT_TRUE(std::get<Range>(std::get<Curve>(spec.behaviors[0].considerations[0].rule).range) == (Range{0, 100}));
    EXPECT_TRUE(spec.behaviors[0].considerations[1] == close({0, 40}, "shared"));
    EXPECT_TRUE(spec.behaviors[1].considerations[0] == close({0, 5}, "mine"));
    EXPECT_EQ(spec.behaviors[1].considerations[1].name, "calm");
    EXPECT_TRUE(spec.behaviors[1].considerations[2] == written.behaviors[1].considerations[2]);
}

/// Whether priorities can be taken away, each when no other overrides it, until none is left.
bool is_acyclic(std::vector<PrioritySpec> priorities) {
    const auto overridden = [&](const PrioritySpec& priority) {
        return std::any_of(priorities.begin(), priorities.end(), [&](const PrioritySpec& other) {
            return std::count(other.overrides->begin(), other.overrides->end(), priority.name) != 0;
        });
    };
    for (auto top = priorities.begin();
         (top = std::find_if_not(priorities.begin(), priorities.end(), overridden)) != priorities.end();) {
        priorities.erase(top);
    }
    return priorities.empty();
}

TEST(Resolve, RandomOverridesAreValidExactlyWhenTheyHaveNoCycle) {
    const Names names = words(std::string{nine} + " error dead");
    std::mt19937 random{1};
    int valid = 0;
    for (int round = 0; round < 500; ++round) {
        DefinitionSpec spec{.preset = Preset::playerbot};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto kind = random() % 10;
            if (kind == 0) {
                spec.priorities.push_back({.name = names[i], .overrides_all = true});
            } else if (kind < 5) {
                spec.priorities.push_back({.name = names[i], .overrides = Names{names[(i + 1 + random() % 10) % 11]}});
            }
        }
        const bool acyclic = is_acyclic(detail::resolve(spec).priorities);
        ASSERT_EQ(validate(spec).empty(), acyclic) << "round " << round;
        if (acyclic) {
            resolved(spec);
            ++valid;
        }
    }
    EXPECT_GT(valid, 50);
    EXPECT_LT(valid, 450);
}

} // namespace
} // namespace reckon
