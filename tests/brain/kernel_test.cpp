#include "tests/brain/bot.hpp"
#include "tests/brain/plain_scorer.hpp"
#include "tests/support/random_spec.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace reckon::test {
namespace {

using Float = std::numeric_limits<float>;

float score_of(const std::string& considerations, float value, const std::string& more = "") {
    Bot bot{"inputs = { v = {}, w = {} }\n[[behavior]]\nname = 'b'\n" + more + "\nconsiderations = [" + considerations +
            "]"};
    bot.set("v", value);
    bot.set("w", Float::quiet_NaN());
    return bot.explain(0, "b").score;
}

TEST(Kernel, EverydayCurvesAreWithinAHundredThousandthOfTheirFormula) {
    std::vector<float> xs;
    for (int i = 0; i <= 200; ++i) {
        xs.push_back(static_cast<float>(i) / 200);
    }
    Random random{1};
    for (int round = 0; round < 2000; ++round) {
        const Curve curve = random_curve(random);
        const std::vector<float> ys = sample(curve, xs);
        for (std::size_t i = 0; i < xs.size(); ++i) {
            const double exact = plain_curve(curve, xs[i]);
            const bool is_vertical =
                std::abs(plain_curve(curve, xs[i] + 1e-6) - plain_curve(curve, xs[i] - 1e-6)) > 2e-4;
            if (!is_vertical) {
                ASSERT_NEAR(ys[i], exact, ys[i] == 0 ? 2e-5 : 1e-5) << to_string(curve.kind) << " at " << xs[i];
            }
        }
    }
}

TEST(Kernel, ExtremeParametersStillGiveAResponseFromZeroToOne) {
    const std::vector<float> xs{0, Float::denorm_min(), 1e-30F, 0.5F, 1, Float::infinity(), -Float::infinity()};
    Random random{2};
    for (int round = 0; round < 5000; ++round) {
        const Curve curve{.kind = static_cast<CurveKind>(random.below(6)),
                          .slope = random.pick({-1000.0F, 0.0F, 1e-38F, 1000.0F}),
                          .exponent = random.pick({1e-30F, 0.01F, 99.5F, 100.0F}),
                          .x_shift = random.pick({-10.0F, 0.0F, 10.0F}),
                          .y_shift = random.pick({-10.0F, 0.5F, 10.0F}),
                          .invert = random.one_in(2)};
        for (const float y : sample(curve, xs)) {
            ASSERT_TRUE(y == 0 || (y >= 1e-5F && y <= 1)) << to_string(curve.kind) << " gave " << y;
        }
    }
    EXPECT_EQ(
        sample({.kind = CurveKind::polynomial, .slope = 0, .exponent = 100, .x_shift = 10, .y_shift = 0.5F}, xs)[0],
        0.5F);
}

TEST(Kernel, NanGivesZeroEvenWhenInvertedOrABound) {
    EXPECT_EQ(score_of("{ input = 'w', curve = 'linear', invert = true }", 0), 0);
    EXPECT_EQ(score_of("{ input = 'w', is = true }", 0), 0);
    EXPECT_EQ(score_of("{ input = 'w', is = false }", 0), 0);
    EXPECT_EQ(score_of("{ input = 'v', below = 'w' }", 0), 0);
    EXPECT_EQ(score_of("{ input = 'v', at_least = 'w' }", 0), 0);
}

TEST(Kernel, DenormalsCountAsZeroAndInfinityAsAValue) {
    EXPECT_EQ(score_of("{ input = 'v', above = 0 }", Float::denorm_min()), 0);
    EXPECT_EQ(score_of("{ input = 'v', above = 0 }", Float::min()), 1);
    EXPECT_EQ(score_of("{ input = 'v', is = false }", -Float::denorm_min()), 1);
    EXPECT_EQ(score_of("{ input = 'v', curve = 'polynomial', exponent = 0.01 }", Float::denorm_min()), 0);
    EXPECT_EQ(score_of("{ input = 'v', above = 3.4028234e38 }", Float::infinity()), 1);
    EXPECT_EQ(score_of("{ input = 'v', curve = 'linear' }", Float::infinity()), 1);
}

TEST(Kernel, TheEndOfARangeIsExactlyOne) {
    for (const int end : {3, 41, 47, 100, 255}) {
        EXPECT_EQ(score_of("{ input = 'v', curve = 'linear', range = [0, " + std::to_string(end) + "] }",
                           static_cast<float>(end)),
                  1);
    }
}

TEST(Kernel, AProductUnder1eMinus30IsZeroWhateverTheWeight) {
    std::string six;
    for (int i = 0; i < 6; ++i) {
        six += "{ input = 'v', curve = 'linear' },";
    }
    EXPECT_GT(score_of(six, 2e-5F, "weight = 1e6"), 0);
    EXPECT_EQ(score_of(six + "{ input = 'v', curve = 'linear' }", 2e-5F, "weight = 1e6"), 0);
}

TEST(Kernel, AHistoryGateIsExactToTheMillisecondAtThirtyDays) {
    Bot bot{"[[behavior]]\nname = 'b'\nconsiderations = [{ input = 'history.since_behavior', above = '720h' }]"};
    bot.brain.store_history(bot.behavior("b"), {}, Time{0}).value();
    EXPECT_EQ(bot.runs(limits::duration.count()), "");
    EXPECT_EQ(bot.runs(limits::duration.count() + 1), "b");
}

} // namespace
} // namespace reckon::test
