#include <reckon/carry.hpp>
#include <reckon/definition_file.hpp>

#include "fit/formula_limits.hpp"
#include "fit/think_model.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_world.hpp"

#include <gtest/gtest.h>

namespace reckon::detail {
namespace {

TEST(NumberScale, FindsTheRoundestValueBetweenTwo) {
    const NumberScale scale{0.1};
    const auto roundest = [&](double from, double to) {
        return scale.roundest(scale.position(from), scale.position(to));
    };
    EXPECT_EQ(roundest(0.43, 0.56), 0.5F);
    EXPECT_EQ(roundest(0.56, 0.43), 0.5F);
    EXPECT_EQ(roundest(0.431, 0.446), 0.44F);
    EXPECT_EQ(roundest(-170, -120), -150.0F);
    EXPECT_EQ(roundest(-0.01, 0.3), 0.0F);
    EXPECT_LT(scale.bits(150), scale.bits(140));
    EXPECT_LT(scale.bits(0.7F), scale.bits(0.71F));
}

TEST(FormulaLimits, AreTheNumbersOnASideOfAnOrdering) {
    const std::string formula = "a == 3 and (b * 0.5 < -2 or count(g, target.d <= 600) >= 2) and t > 1.5s and c in [1]";
    std::vector<float> values;
    for (const FormulaLimit& limit : formula_limits(formula)) {
        values.push_back(limit.value);
    }
    EXPECT_EQ(values, (std::vector<float>{0.5F, -2, 600, 2, 1500}));
    EXPECT_EQ(with_limit("x  <  -2 and t > 1s", 0, 4), "x  <  4 and t > 1s");
    EXPECT_EQ(with_limit("x<(2) and t > 1s", 1, 250), "x<(2) and t > 250ms");
    EXPECT_EQ(with_limit(with_limit("x - 2 < y", 0, -3), 0, 5), "x - 5 < y");
}

/// Null if the edit is not valid.
DefinitionPtr with_three_moves(const MovableNumbers& numbers, MovedParts& parts, test::Random& random) {
    for (int moves = 0; moves < 3; ++moves) {
        const std::size_t index = random.below(numbers.all.size());
        const MovableNumber& number = numbers.all[index];
        const double position = number.scale.position(number.value) + random.between(-1, 1);
        parts.set(index, number.scale.roundest(position, position + 0.05));
    }
    const Result<DefinitionPtr> edited = compile(numbers.spec_with(parts.values()));
    return edited ? edited.value() : nullptr;
}

TEST(ThinkModel, AgreesWithTheRealScorerAboutEditedNumbers) {
    std::size_t thinks = 0;
    std::size_t flips = 0;
    std::size_t mistakes = 0;
    for (std::uint64_t seed = 0; seed < test::cases(150U); ++seed) {
        test::RandomWorld world{seed, 4, seed % 2 == 0 ? test::Features::format_1 : test::Features::format_2};
        const MovableNumbers numbers{world.definition};
        MovedParts parts{numbers};
        const DefinitionPtr edited = with_three_moves(numbers, parts, world.random);
        if (!edited) {
            continue;
        }
        const NumberValues values = parts.values();
        Carrier carrier = Carrier::create(edited).value();
        Brain brain{world.definition, 1};
        Senses senses{world.definition};
        Workspace workspace;
        for (int step = 0; step < 20; ++step) {
            world.step();
            world.meddle(brain);
            world.fill(senses, test::Lazy::given);
            Snapshot think = take_snapshot(brain, world.now, senses, workspace);
            const Carried real = carrier.carry(think).value();
            for (const Decision& decision : real.snapshot.thought.active) {
                think.expectations.push_back(
                    {.behavior = std::string{edited->name(decision.behavior)}, .target = decision.target});
            }
            if (brain.think(world.now, senses, workspace) && real.lacking.empty()) {
                ThinkModel model{{think, true}, parts, workspace};
                parts.set(numbers.originals());
                flips += model.loss(parts) > 0 ? 1U : 0U;
                parts.set(values);
                mistakes += model.loss(parts) > 0 ? 1U : 0U;
                ++thinks;
            }
        }
    }
    EXPECT_GT(thinks, test::cases(2000U));
    EXPECT_GT(flips, test::cases(25U));
    // It cannot tell when a wait would have begun, which is why the real scorer has the last word.
    EXPECT_LE(mistakes * 20, flips);
}

} // namespace
} // namespace reckon::detail
