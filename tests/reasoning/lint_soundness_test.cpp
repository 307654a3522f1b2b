#include <reckon/brain.hpp>
#include <reckon/lint.hpp>

#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <string>

namespace reckon {
namespace {

class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }
    bool one_in(unsigned times) { return below(times) == 0; }
    /// Coarse, so that ties and touching bounds are common.
    float quarter() { return static_cast<float>(below(5)) / 4; }

    /// Four priorities and four behaviors, few enough for a warning to name every loser.
    DefinitionSpec spec() {
        DefinitionSpec spec{.max_active = 1 + below(3), .inputs = {{"x", Range{}}, {"y", Range{}}}};
        for (unsigned i = 0; i < 4; ++i) {
            spec.priorities.push_back(priority(i));
            spec.behaviors.push_back({.name = "b" + std::to_string(i),
                                      .priority = "p" + std::to_string(below(4)),
                                      .tier = one_in(4) ? 1 : 0,
                                      .weight = 0.25F + quarter(),
                                      .min_score = one_in(4) ? 0.25F : 1e-6F,
                                      .cooldown = Duration{one_in(8) ? 300 : 0}});
            for (unsigned count = below(3); count > 0; --count) {
                spec.behaviors.back().considerations.push_back(consideration());
            }
        }
        return spec;
    }

private:
    PrioritySpec priority(unsigned rank) {
        const auto other = [&] { return std::vector{"p" + std::to_string((rank + 1 + below(3)) % 4)}; };
        return {.name = "p" + std::to_string(rank),
                .rank = rank,
                .excludes = one_in(2) ? other() : std::vector<std::string>{},
                .overrides = one_in(3) ? other() : std::vector<std::string>{},
                .exclusive = one_in(4),
                .pick = one_in(4) ? Pick::weighted : Pick::best};
    }

    Consideration consideration() {
        const std::string input = one_in(2) ? "x" : "y";
        if (one_in(3)) {
            Gate gate{.when = static_cast<When>(below(3))};
            (one_in(2) ? gate.at_least : gate.below) = quarter();
            return {.input = input, .rule = gate};
        }
        return {.input = input,
                .rule = Curve{.kind = static_cast<CurveKind>(below(6)),
                              .slope = 0.25F + quarter(),
                              .x_shift = quarter() - 0.5F,
                              .invert = one_in(2)}};
    }

    std::mt19937 random_;
};

/// The behaviors that the warnings say can never win.
std::set<std::string> condemned(const Definition& definition) {
    std::set<std::string> names;
    for (const Warning& warning : lint(definition)) {
        const std::size_t end = warning.message.find(" can never win:");
        if (end == std::string::npos) {
            continue;
        }
        const std::size_t begin = warning.kind == WarningKind::starves ? warning.message.find(", so ") : 0;
        for (const BehaviorSpec& behavior : definition.spec().behaviors) {
            if (warning.message.find('"' + behavior.name + '"', begin) < end) {
                names.insert(behavior.name);
            }
        }
    }
    return names;
}

TEST(LintSoundness, ABehaviorSaidToNeverWinNeverDoes) {
    std::size_t claims = 0;
    for (unsigned seed = 0; seed < test::cases(1500U); ++seed) {
        Generator generator{seed};
        const auto compiled = compile(generator.spec());
        if (!compiled) {
            continue; // Its overrides form a cycle.
        }
        const DefinitionPtr& definition = compiled.value();
        const std::set<std::string> losers = condemned(*definition);
        claims += losers.size();

        Brain brain{definition, seed};
        Senses senses{definition};
        Workspace workspace;
        for (int step = 0; step < 100; ++step) {
            for (const InputId input : definition->inputs()) {
                senses.set(input, generator.quarter());
            }
            const Thought thought = brain.think(Time{step * 100}, senses, workspace);
            for (const Decision& decision : thought.active) {
                const std::string name{definition->name(decision.behavior)};
                ASSERT_FALSE(losers.contains(name)) << name << " won, with seed " << seed;
            }
        }
    }
    EXPECT_GT(claims, test::cases(1000U));
}

} // namespace
} // namespace reckon
