#include <reckon/definition_file.hpp>
#include <reckon/hunt.hpp>

#include "tests/reasoning/hunt_checks.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>

namespace reckon {
namespace {

struct PlantedFault {
    const char* example;
    const char* rule; ///< That it breaks.
    const char* sound;
    const char* faulty;
};

// Most show only in a narrow corner, or only after other thinks.
// clang-format off
const std::vector<PlantedFault> planted_faults{
    {"shooter", "blast", "above = 3, below = 13", "above = 2.99, below = 13"},
    {"shooter", "blast", "above = 3, below = 13", "at_least = 3, below = 13"},
    {"shooter", "blast", "above = 3, below = 13", "above = 3, below = 13, when = 'starting'"},
    {"shooter", "empty laser", R"("charges", above = 0)", R"("charges", at_least = 0)"},
    {"shooter", "empty laser", R"("charges", above = 0)", R"("charges", above = 0, grace = "50ms")"},
    {"shooter", "hammer reach", R"(distance", below = 2 })", R"(distance", below = 2.01 })"},
    {"shooter", "gun reach", "[0.5, 0.6], [0.65, 0]", "[0.5, 0.6], [0.66, 0]"},
    {"shooter", "dodge", "tier = 2", "tier = 1"},
    {"shooter", "dodge", "tier = 2", "tier = 2\ntarget_cooldown = '200ms'"},
    {"shooter", "dodge", "tier = 2", "tier = 2\nmax_run = '20s'"},
    {"shooter", "feet follow hands", R"(if = "target.id == chosen.hands" })", R"(if = "target.id == chosen.hands or chosen.hands == 'fire_grenade'" })"},
    {"shooter", "exposed cover", R"("target.exposed", is = false)", R"("target.exposed", is = false, grace = "100ms")"},
    {"shooter", "healthy cover", "flee_at = 5,", "flee_at = 5.1,"},
    {"shooter", "taunt in danger", "target.distance < 13 and target.visible", "target.distance < 12.9 and target.visible"},
    {"shooter", "full armor", "armor < 10", "armor <= 10"},
    {"shooter", "weapons only", "in ['shotgun', 'grenade', 'laser']", "!= 'health'"},
    {"shooter", "range for the laser", "chosen.hands == 'fire_laser'", "chosen.hands == 'fire_laser' or (threats > 3 and stock < 1)"},
    {"arena", "the dead rest", R"(value = "health <= 0")", R"(value = "health <= 0 and attackers < 3.9")"},
    {"arena", "heal the living", R"("target.dead", is = false })", R"("target.dead", is = false, when = "starting" })"},
    {"arena", "pay for fireballs", "at_least = 12 },\n  { use = \"in_sight\" }", "at_least = 11.9 },\n  { use = \"in_sight\" }"},
    {"arena", "no meal in a fight", R"*(value = "any(enemies)")*", R"*(value = "any(enemies, target.distance < 29.9)")*"},
    {"arena", "have a potion", R"("potions", at_least = 1)", R"("potions", at_least = 1, when = "starting")"},
    {"arena", "full", R"("health", below = 98)", R"("health", at_most = 98)"},
    {"arena", "raise the dead", R"(value = "target.health <= 0")", R"(value = "target.health <= 0.01")"},
    {"arena", "leaders lead", "is = false },\n  { input = \"leader_distance\", below", "is = false, when = 'starting' },\n  { input = \"leader_distance\", below"},
    {"arena", "stay down", "momentum = 1\n", "momentum = 1\nmin_score = 0.36\n"},
    {"arena", "recover", R"("health", below = 75)", R"("health", below = 69.9)"},
    {"arena", "recover", "weight = 0.7\nmomentum = 3", "weight = 0.7\nmomentum = 3\ncooldown = '1s'"},
    {"arena", "interrupt a cast", R"("target.casting", is = true)", R"("target.casting", is = true, grace = "100ms")"},
    {"arena", "rested party", R"("party_readiness", below = 75)", R"("party_readiness", below = 75.1)"},
};
// clang-format on

/// The example with its rules, and with one piece of its text replaced if `sound` is not empty.
DefinitionSpec example_with_rules(const std::string& name, const std::string& sound = {},
                                  const std::string& faulty = {}) {
    std::vector<DefinitionFile> files =
        read_definition_files(RECKON_SOURCE_DIR "/examples/" + name + '/' + name + ".toml").value();
    int replaced = 0;
    for (DefinitionFile& file : files) {
        if (const std::size_t at = file.bytes.find(sound); !sound.empty() && at != std::string::npos) {
            file.bytes.replace(at, sound.size(), faulty);
            ++replaced;
        }
    }
    EXPECT_EQ(replaced, sound.empty() ? 0 : 1) << sound;
    std::ostringstream rules;
    rules << std::ifstream{RECKON_SOURCE_DIR "/tests/reasoning/data/" + name + "_rules.toml"}.rdbuf();
    files.front().bytes += '\n' + rules.str();
    return parse_definition(files).value()->spec();
}

void expect_faults_found(const std::string& example) {
    for (std::size_t position = 0; position < std::size(planted_faults); position += test::case_divisor) {
        const PlantedFault& fault = planted_faults[position];
        if (fault.example != example) {
            continue;
        }
        SCOPED_TRACE(fault.faulty);
        DefinitionSpec spec = example_with_rules(fault.example, fault.sound, fault.faulty);
        // With no other rule, the hunt ends as soon as it has found the fault.
        std::erase_if(spec.rules, [&](const RuleSpec& rule) { return rule.name != fault.rule; });
        const DefinitionPtr definition = compile(spec).value();
        const Hunt found = hunt(definition, {.rules_only = true});
        EXPECT_EQ(found.breaks.size(), 1U);
        for (const RuleBreak& each : found.breaks) {
            test::expect_confirmed(definition, each);
            EXPECT_LE(std::ranges::count(each.scenario, '\n'), 3) << each.scenario;
        }
    }
}

TEST(HuntInExamples, FindsEachFaultPlantedInTheShooter) {
    expect_faults_found("shooter");
}

TEST(HuntInExamples, FindsEachFaultPlantedInTheArena) {
    expect_faults_found("arena");
}

TEST(HuntInExamples, FindsNothingWithoutAFault) {
    for (const char* name : {"shooter", "arena"}) {
        const Hunt found =
            hunt(compile(example_with_rules(name)).value(), {.thinks = test::cases(30'000U), .rules_only = true});
        for (const RuleBreak& each : found.breaks) {
            ADD_FAILURE() << each.text << '\n' << each.scenario;
        }
        EXPECT_GT(found.thinks, test::cases(5000U));
        EXPECT_TRUE(found.never_applied.empty());
    }
}

TEST(HuntInExamples, MakesEveryBehaviorWin) {
    std::size_t hunted = 0;
    for (const char* folder : {"/examples", "/tests/data/recipes"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator{RECKON_SOURCE_DIR + std::string{folder}}) {
            if (entry.path().extension() != ".toml" || entry.path().stem() == "weapons") {
                continue;
            }
            DefinitionSpec spec = load_definition(entry.path()).value()->spec();
            spec.rules.clear();
            const DefinitionPtr definition = compile(spec).value();
            for (std::uint64_t seed = 0; seed <= test::cases(1U); ++seed) {
                const Hunt found = hunt(definition, {.seed = seed});
                for (const NeverWins& loser : found.never_win) {
                    ADD_FAILURE() << entry.path() << ": " << loser.behavior << ", " << describe(loser.blockers.at(0));
                }
                EXPECT_EQ(found.behaviors_left, 0U) << entry.path();
            }
            ++hunted;
        }
    }
    EXPECT_GE(hunted, 15U);
}

} // namespace
} // namespace reckon
