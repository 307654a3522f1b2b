#include "inspector/ui/src/editing/declaration_edits.hpp"
#include "inspector/ui/src/tuning/curve_handles.hpp"
#include "inspector/ui/src/tuning/spec_edits.hpp"
#include "inspector/ui/src/tuning/subject.hpp"
#include "tests/support/random_spec.hpp"

#include <gtest/gtest.h>

#include <array>

namespace reckon::ui {
namespace {

float response(const Curve& curve, float x) {
    return sample(curve, std::array{x}).front();
}

bool is_valid(const Curve& curve) {
    const BehaviorSpec behavior{.name = "b", .considerations = {{.input = "x", .rule = curve}}};
    return validate({.inputs = {{.name = "x", .range = {0, 1}}}, .behaviors = {behavior}}).empty();
}

/// Each kind, with room to move every handle.
std::vector<Curve> everyday_curves() {
    using Kind = CurveKind;
    std::vector<Curve> curves{{.slope = 0.6F, .y_shift = 0.2F},
                              {.slope = -2.0F, .y_shift = 1.4F},
                              {.kind = Kind::polynomial, .slope = 0.7F, .exponent = 2.0F, .y_shift = 0.1F},
                              {.kind = Kind::polynomial, .slope = -0.7F, .exponent = 0.5F, .y_shift = 0.9F},
                              {.kind = Kind::logistic, .slope = 0.8F, .x_shift = 0.05F, .y_shift = 0.1F},
                              {.kind = Kind::logit, .slope = 0.8F},
                              {.kind = Kind::normal, .slope = 0.7F, .x_shift = -0.1F, .y_shift = 0.1F},
                              {.kind = Kind::sine, .slope = 0.6F},
                              {.kind = Kind::points, .points = {{0.1F, 0.2F}, {0.5F, 0.9F}, {0.9F, 0.4F}}}};
    for (Curve curve : std::vector<Curve>{curves}) {
        curve.invert = true;
        curves.push_back(curve);
    }
    return curves;
}

TEST(CurveHandles, LieOnTheCurveThatTheKernelGives) {
    std::vector<Curve> curves = everyday_curves();
    for (const CurvePreset& preset : curve_presets()) {
        EXPECT_TRUE(is_valid(preset.curve)) << preset.name;
        curves.push_back(preset.curve);
    }
    for (const Curve& curve : curves) {
        for (const CurveHandle& handle : handles_of(curve)) {
            EXPECT_NEAR(response(curve, handle.position.x), handle.position.y, 0.015)
                << to_string(curve.kind) << ' ' << handle.name;
        }
    }
}

TEST(CurveHandles, ADraggedOneTakesTheCurveToTheMouse) {
    for (const Curve& curve : everyday_curves()) {
        const std::vector<CurveHandle> handles = handles_of(curve);
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const auto [name, tip, from] = handles[i];
            const bool slides = name == "width" || (curve.kind == CurveKind::logistic && i < 2);
            const Point to =
                slides ? Point{from.x - 0.06F, from.y} : Point{from.x, from.y + (from.y > 0.5F ? -0.08F : 0.08F)};
            EXPECT_NEAR(response(move_handle(curve, i, to), to.x), to.y, 0.02) << to_string(curve.kind) << ' ' << name;
        }
    }
}

TEST(CurveHandles, NoDragMakesAnInvalidCurve) {
    test::Random random{1};
    for (int round = 0; round < 500; ++round) {
        Curve curve = test::random_curve(random);
        for (int drag = 0; drag < 10; ++drag) {
            const Point to{random.between(-0.3F, 1.3F), random.between(-0.3F, 1.3F)};
            if (curve.kind == CurveKind::points && random.one_in(2)) {
                add_point(curve, to);
            } else {
                curve = move_handle(curve, random.below(handles_of(curve).size()), to);
            }
            ASSERT_TRUE(is_valid(curve)) << "round " << round;
        }
    }
}

TEST(SpecEdits, RenamingABehaviorFollowsItsNameButNoTypeThatRemains) {
    const auto since = [](const char* input) {
        return Consideration{.input = input, .rule = Gate{.above = Duration{1}}, .of = "cast"};
    };
    DefinitionSpec spec{
        .behaviors = {
            {.name = "cast", .considerations = {since("history.since_behavior"), since("history.since_type")}},
            {.name = "heal", .type = "cast"}}};
    spec.rules = {{.name = "r", .never = "cast"}};
    spec = with_renamed(spec, {{Declared::behavior, "cast"}, "bolt"}).value();
    EXPECT_EQ(spec.rules[0].never, NameList{"bolt"});
    EXPECT_EQ(spec.behaviors[0].considerations[0].of, "bolt");
    EXPECT_EQ(spec.behaviors[0].considerations[1].of, "cast");
    EXPECT_TRUE(validate(spec).empty());
}

TEST(SpecEdits, AnyChangeOfInputOrKindLeavesAValidConsideration) {
    test::Random random{2};
    DefinitionSpec spec{.inputs = {{.name = "health", .range = {0, 100}}},
                        .groups = {{.name = "enemies", .inputs = {{.name = "near", .range = {0, 1}}}}},
                        .behaviors = {{.name = "b", .targets = "enemies", .considerations = {{"health", Curve{}}}}}};
    Consideration& consideration = spec.behaviors[0].considerations[0];
    for (int round = 0; round < 300; ++round) {
        const std::string input = random.pick(readable_inputs(spec, spec.behaviors[0]));
        const Subject subject = subject_of(spec, "enemies", input);
        set_input(consideration, input, subject_of(spec, "enemies", consideration.input), subject);
        ASSERT_EQ(to_string(validate(spec)), "");
        const auto kind = random.one_in(3) ? std::nullopt : std::optional{test::random_curve(random).kind};
        set_kind(consideration, kind, subject);
        ASSERT_EQ(to_string(validate(spec)), "");
    }
}

} // namespace
} // namespace reckon::ui
