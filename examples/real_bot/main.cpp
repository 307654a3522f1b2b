// The manual's second bot: the first one's guard, in a game whose actions take time and can fail.

#include <reckon/reckon.hpp>

#include "guard_bindings.hpp"

#include <iostream>
#include <optional>
#include <utility>

namespace {

using namespace std::chrono_literals;

/// The game's side: a thief who is behind a wall for the first three seconds, where no path leads.
struct World {
    reckon::Time now{};
    reckon::TargetId thief = 7;

    [[nodiscard]] bool has_path_to(reckon::TargetId target) const { return target == thief && now >= 3s; }
    [[nodiscard]] bool line_of_sight(reckon::TargetId target) const { return target == thief && now >= 4s; }
};

class Guard {
public:
    explicit Guard(reckon::DefinitionPtr definition) : definition_(std::move(definition)) {}

    void tick(const World& world) {
        if (action_) {
            report(*action_, world);
        }
        think(world);
    }

private:
    /// What the guard's body is doing.
    struct Action {
        reckon::Decision decision;
        reckon::Time began;
    };

    void report(const Action& action, const World& world) {
        bindings_.dispatch(
            brain_, action.decision,
            [&](const ai::AttackAction& attack) {
                if (!world.has_path_to(attack.target)) {
                    brain_.finish(attack.decision, reckon::Outcome::failed, world.now);
                }
            },
            [&](const ai::ThrowNetAction& net) {
                if (world.now - action.began >= net.wind_up) {
                    brain_.finish(net.decision, reckon::Outcome::done, world.now);
                }
            },
            [](const ai::FleeAction&) {}, [](const ai::PatrolAction&) {}); // These go on until they are stopped.
    }

    void think(const World& world) {
        bindings_.fill(senses_, {.health = 100});
        bindings_.add_enemies(senses_, world.thief, {.distance = 20});
        const auto visible = [&](ai::EnemiesVisibleQuestion enemy) { return world.line_of_sight(enemy.target); };
        const reckon::Thought thought = bindings_.think(brain_, world.now, senses_, workspace_, visible);
        if (!thought) {
            std::cerr << describe_refusal(thought, *definition_) << '\n';
        }

        for (const reckon::Stop& stop : thought.stopped) {
            action_.reset();
            std::cout << world.now.count() << " ms: stop  " << definition_->name(stop.decision.behavior) << " ("
                      << to_string(stop.reason) << ")\n";
        }
        for (const reckon::Decision& decision : thought.started) {
            action_ = Action{decision, world.now};
            std::cout << world.now.count() << " ms: start " << definition_->name(decision.behavior) << '\n';
        }
    }

    reckon::DefinitionPtr definition_;
    ai::Bindings bindings_ = ai::bind(definition_).value();
    reckon::Brain brain_{definition_, /*bot=*/1};
    reckon::Senses senses_{definition_};
    reckon::Workspace workspace_;
    std::optional<Action> action_;
};

} // namespace

int main(int argc, char** argv) {
    try {
        Guard guard{reckon::load_definition(argc > 1 ? argv[1] : GUARD_DEFINITION).value()};
        for (World world; world.now <= 6s; world.now += 500ms) {
            guard.tick(world);
        }
        return 0;
    } catch (const reckon::BadResult& bad) {
        std::cerr << bad.what() << '\n';
        return 2;
    }
}
