#include <reckon/definition_file.hpp>

#include "decide.hpp"

int main() {
    const auto definition = reckon::load_definition("bot.toml");
    decide(definition.value(), 0.1F);
    decide(definition.value(), 0.9F);
}
