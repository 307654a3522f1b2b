// The manual's second bot: the first one's guard, in a game whose actions take time and can fail.

#include <reckon/reckon.hpp>

#include <iostream>
#include <limits>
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
        report(world);
        think(world);
    }

private:
    /// What the guard's body is doing.
    struct Action {
        reckon::Decision decision;
        reckon::Time began;
    };

    void report(const World& world) {
        if (!action_) {
            return;
        }
        const reckon::Decision& decision = action_->decision;
        if (decision.type == attack_ && !world.has_path_to(decision.target.value_or(0))) {
            brain_.finish(decision, reckon::Outcome::failed, world.now);
        } else if (decision.type == throw_net_ && world.now - action_->began >= 1500ms) {
            brain_.finish(decision, reckon::Outcome::done, world.now);
        }
    }

    void think(const World& world) {
        senses_.clear();
        senses_.set(health_, 100);
        senses_.add_target(enemies_, world.thief).set(distance_, 20);

        const auto answer = [&](const reckon::Question& question) {
            if (question.is(visible_)) {
                return world.line_of_sight(question.target) ? 1.0F : 0.0F;
            }
            return std::numeric_limits<float>::quiet_NaN();
        };
        const reckon::Thought thought = brain_.think(world.now, senses_, workspace_, answer);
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
    reckon::InputId health_ = definition_->input("health").value();
    reckon::GroupId enemies_ = definition_->group("enemies").value();
    reckon::TargetInputId distance_ = definition_->input(enemies_, "distance").value();
    reckon::TargetInputId visible_ = definition_->input(enemies_, "visible").value();
    reckon::TypeId attack_ = definition_->type("attack").value();
    reckon::TypeId throw_net_ = definition_->type("throw_net").value();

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
