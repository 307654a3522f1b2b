#pragma once

#include <reckon/scenario.hpp>

#include "tests/support/define.hpp"

#include <optional>
#include <sstream>
#include <string>

namespace reckon::test {

/// Plays a scenario that is not empty, and gives its last think.
inline PlayedThink play(const DefinitionPtr& definition, const std::string& scenario, Observer* observer = nullptr) {
    std::istringstream lines{scenario};
    ScenarioReader reader{definition, lines, "test.jsonl"};
    ScenarioPlayer player{definition};
    player.workspace().set_observer(observer);
    std::optional<PlayedThink> last;
    while (const std::optional<ScenarioLine> line = reader.next().value()) {
        last = player.play(*line).value();
    }
    return last.value();
}

} // namespace reckon::test
