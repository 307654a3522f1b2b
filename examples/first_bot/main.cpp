// The manual's first bot: one guard, for a few seconds.

#include <reckon/reckon.hpp>

#include <iostream>
#include <vector>

namespace {

using namespace std::chrono_literals;

// The game's side, reduced to what the guard senses.
struct Enemy {
    std::uint64_t guid;
    float distance;
};

struct Tick {
    reckon::Time now;
    int health;
    std::vector<Enemy> enemies;
};

std::vector<Tick> story() {
    return {{0s, 100, {}},
            {1s, 100, {{7, 30}, {8, 12}}},
            {2s, 70, {{7, 10}, {8, 11}}},
            {3s, 60, {{7, 4}}},
            {4s, 15, {{7, 2}}}};
}

void print(const reckon::Definition& definition, reckon::Time now, const char* verb, const reckon::Decision& decision) {
    std::cout << now.count() << " ms: " << verb << ' ' << definition.name(decision.behavior);
    if (decision.target) {
        std::cout << " on " << *decision.target;
    }
    std::cout << '\n';
}

void explain(const reckon::Explanation& explanation) {
    for (const reckon::Candidate& candidate : explanation.candidates) {
        std::cout << "    " << explanation.definition->name(candidate.behavior) << ": " << candidate.score << ", "
                  << to_string(candidate.verdict) << '\n';
    }
}

void run(const char* file) {
    const reckon::DefinitionPtr definition = reckon::load_definition(file).value();
    const reckon::InputId health = definition->input("health").value();
    const reckon::GroupId enemies = definition->group("enemies").value();
    const reckon::TargetInputId distance = definition->input(enemies, "distance").value();

    reckon::Brain brain{definition, /*bot=*/1}; // One for each bot.
    reckon::Senses senses{definition};          // These two: one for each thread, reused for every bot.
    reckon::Workspace workspace;

    for (const Tick& tick : story()) {
        senses.clear();
        senses.set(health, tick.health);
        for (const Enemy& enemy : tick.enemies) {
            senses.add_target(enemies, enemy.guid).set(distance, enemy.distance);
        }
        if (tick.now == 4s) {
            explain(brain.explain(tick.now, senses, workspace));
        }

        const reckon::Thought thought = brain.think(tick.now, senses, workspace);
        if (!thought) {
            std::cerr << describe_refusal(thought, *definition) << '\n';
        }
        for (const reckon::Stop& stop : thought.stopped) {
            print(*definition, tick.now, "stop ", stop.decision); // A game cancels the action here,
        }
        for (const reckon::Decision& decision : thought.started) {
            print(*definition, tick.now, "start", decision); // and begins the new one here.
        }
    }
}

/// The same kind of definition, with no file.
reckon::DefinitionPtr build_in_code() {
    reckon::DefinitionSpec spec;
    spec.inputs = {{.name = "health", .range = {0, 100}}};
    spec.behaviors = {
        {.name = "flee", .cooldown = 5s, .considerations = {{.input = "health", .rule = reckon::Gate{.below = 50.0F}}}},
        {.name = "patrol", .weight = 0.1F},
    };
    return reckon::compile(spec).value();
}

} // namespace

int main(int argc, char** argv) {
    try {
        run(argc > 1 ? argv[1] : GUARD_DEFINITION);
        std::cout << "A definition built in code has " << build_in_code()->behaviors().size() << " behaviors.\n";
        return 0;
    } catch (const reckon::BadResult& bad) {
        std::cerr << bad.what() << '\n';
        return 2;
    }
}
