// Three archers think in one call.

#include <reckon/reckon.hpp>

#include <cstdint>
#include <iostream>
#include <vector>

namespace {

/// The game's own arrays, with a row for each archer or for each enemy that one sees.
struct Columns {
    std::vector<float> arrows{12, 0, 5};
    std::vector<std::uint32_t> first_enemy{0, 2, 3, 3}; // The archers see two enemies, one and none.
    std::vector<reckon::TargetId> enemy_ids{70, 71, 70};
    std::vector<float> enemy_distances{10, 25, 14};
};

bool line_of_sight(reckon::BotId archer, reckon::TargetId enemy) {
    std::cout << "a ray from " << archer << " to " << enemy << '\n';
    return enemy != 70;
}

void run() {
    const reckon::DefinitionPtr definition = reckon::load_definition(ARCHER_DEFINITION).value();
    const reckon::InputId arrows = definition->input("arrows").value();
    const reckon::GroupId enemies = definition->group("enemies").value();
    const reckon::TargetInputId distance = definition->input(enemies, "distance").value();

    std::vector<reckon::Brain> brains{{definition, 1}, {definition, 2}, {definition, 3}};
    reckon::Batch batch{definition}; // These two: one for each thread, reused in every tick.
    reckon::Workspace workspace;
    const Columns game;
    const reckon::Time now{0};

    batch.set(arrows, game.arrows);
    batch.set_targets(enemies, game.first_enemy, game.enemy_ids);
    batch.set(distance, game.enemy_distances);

    reckon::think_many(now, brains, batch, workspace, [&](const reckon::BatchQuestion& question) {
        return line_of_sight(brains[question.row].bot(), question.target);
    }).value();

    for (const reckon::BatchRefusal& refusal : batch.refusals()) {
        std::cerr << describe_refusal(refusal, *definition) << '\n';
    }
    for (const reckon::BatchStop& stop : batch.stopped()) {
        std::cout << brains[stop.row].bot() << " stops " << definition->name(stop.decision.behavior) << '\n';
    }
    for (const reckon::BatchDecision& decision : batch.started()) {
        std::cout << brains[decision.row].bot() << " starts " << definition->name(decision.behavior) << '\n';
    }
}

} // namespace

int main() {
    try {
        run();
        return 0;
    } catch (const reckon::BadResult& bad) {
        std::cerr << bad.what() << '\n';
        return 2;
    }
}
