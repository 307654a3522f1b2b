// Each pair of files in tests/data/first_attempts is what a programmer would naturally write for a common problem.

#include <reckon/definition_file.hpp>
#include <reckon/scenario.hpp>

#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

/// What went wrong, or nothing.
std::string outcome_of(const std::string& name) {
    const std::string stem = RECKON_SOURCE_DIR "/tests/data/first_attempts/" + name;
    try {
        const DefinitionPtr definition = load_definition(stem + ".toml").value();
        ScenarioReader reader = ScenarioReader::open(definition, stem + ".jsonl").value();
        ScenarioPlayer player{definition};
        std::size_t checks = 0;
        while (const std::optional<ScenarioLine> line = reader.next().value()) {
            const Thought thought = player.play(*line).value().thought;
            if (line->expect && !meets(thought, *line->expect)) {
                return "line " + std::to_string(line->number) + " is not met";
            }
            checks += line->expect ? 1U : 0U;
        }
        return checks == 0 ? "nothing is expected" : "";
    } catch (const BadResult& bad) {
        return bad.what();
    }
}

TEST(FirstAttempts, DoWhatWasMeant) {
    for (const char* name : {"aborted_cast", "chase_after_losing_sight", "delay_paid_twice", "endless_chase",
                             "failing_buff", "healer_stuck_on_one", "one_summon", "wait_after_fleeing"}) {
        EXPECT_EQ(outcome_of(name), "") << name;
    }
}

TEST(FirstAttempts, AreToldWhyNot) {
    EXPECT_TRUE(test::mentions(outcome_of("flees_at_full_health"),
                               R"(add a gate on "health" that fails there, or give it a min_score)"));
    EXPECT_TRUE(test::mentions(outcome_of("input_never_set"), R"(.jsonl:1: input "health" was not set)"));
    EXPECT_TRUE(test::mentions(outcome_of("range_forgotten"), R"(the curve on "health" needs a "range")"));
    EXPECT_TRUE(test::mentions(outcome_of("id_as_input"), R"(.jsonl:1: "ordered": 20000001 does not fit)"));
}

TEST(FirstAttempts, ALazyInputWithNoDefaultIsNotAnsweredWithASilent0) {
    const DefinitionPtr definition = parse_definition(R"(format = 2
inputs.path = { lazy = true }
behavior = [{ name = "go", considerations = [{ input = "path", is = false }] }])",
                                                      "f")
                                         .value();
    EXPECT_TRUE(test::mentions(to_string(ScenarioPlayer{definition}.play({}).errors()), R"("path" was not set)"));
}

} // namespace
} // namespace reckon
