#include <reckon/reckon.hpp>

#include "decide.hpp"

int main() {
    reckon::DefinitionPtr definition = reckon::load_definition("bot.toml").value();
    decide(definition, 0.1F);

    // Bad input comes back as a `Result`, even where a parser inside Reckon throws.
    reckon::Brain brain{definition, 1};
    if (reckon::reload(definition, "hurt.jsonl") || reckon::load_state(brain, "no blob", reckon::Time{0}, {})) {
        return 1;
    }
    reckon::reload(definition, "bot.toml").value();
    return reckon::FaultGuard{}.run(brain, reckon::Time{0}, [&] { decide(definition, 0.9F); }) ? 1 : 0;
}
