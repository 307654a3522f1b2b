// A scenario for the sample definition: read and played to its end or its first error.

#include <reckon/scenario.hpp>

#include "tests/fuzz/use.hpp"

#include <sstream>

namespace reckon::fuzz {
namespace {

void play_scenario(std::string_view bytes) {
    test::Random dice = dice_for(bytes);
    std::istringstream input{std::string{bytes}};
    ScenarioReader reader{sample_definition(), input, "fuzz.jsonl"};
    ScenarioPlayer player{sample_definition(), {.seed = dice.bits(), .ask_all = dice.one_in(2)}};
    for (;;) {
        const Result<std::optional<ScenarioLine>> line = reader.next();
        if (!line) {
            check_errors(line.errors());
            demand(line.errors().front().line > 0, "a scenario's error names its line", line.errors());
        }
        if (!line || !line.value()) {
            return;
        }
        const Result<PlayedThink> played = player.play(*line.value());
        if (!played) {
            check_errors(played.errors());
            continue;
        }
        const PlayedThink& think = played.value();
        demand(think.explain(player.workspace()).thought == think.thought, "a played think explains as it was played");
        if (const auto& expected = line.value()->expect) {
            static_cast<void>(meets(think.thought, *expected));
        }
        if (dice.one_in(32)) {
            use_snapshot({think.before, think.thought.time, think.senses, think.thought, line.value()->note}, dice);
        }
    }
}

} // namespace
} // namespace reckon::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    reckon::fuzz::play_scenario(reckon::fuzz::as_text(data, size));
    return 0;
}
