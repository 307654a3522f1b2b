// The build compiles this file as it is. mistakes.cmake compiles it with MISTAKES, and wants an error for each line
// that is marked.

#include "soldier_bindings.hpp"

#include <chrono>

namespace bindings_mistakes {

using namespace std::chrono_literals;

constexpr auto alarm = [](soldier::AlarmQuestion) { return soldier::AlarmValue::red; };
constexpr auto visible = [](soldier::EnemiesVisibleQuestion) { return true; };
constexpr auto hunts = [](soldier::EnemiesHuntsQuestion) { return std::nullopt; };
constexpr auto walk = [](soldier::CoverWalkQuestion) { return 1s; };
constexpr auto fire = [](const soldier::FireAction&) {};
constexpr auto go_to = [](const soldier::GotoAction&) {};
constexpr auto take = [](const soldier::TakeAction&) {};
constexpr auto duck = [](const soldier::DuckAction&) {};
constexpr auto idle = [](const soldier::IdleAction&) {};
constexpr reckon::MapPosition here{};

void use(const soldier::Bindings& bindings, reckon::Brain& brain, reckon::Senses& senses, reckon::Workspace& space) {
    bindings.fill(senses, {.health = 1, .ordered = 7, .reaction = 1s, .stance = soldier::StanceValue::crouch});
    bindings.add_enemies(senses, 7, {.distance = 1});
    bindings.add_pickups(senses, 8, {.kind = soldier::PickupsKindValue::armor});
    bindings.add_cover(senses, here, brain, [](reckon::MapPosition) { return soldier::CoverInputs{.exposure = 1}; });
    brain.set_kind(bindings.kinds.sniper).value();
    static_assert(reckon::from_string<soldier::StanceValue>("crouch") == soldier::StanceValue::crouch);
    const reckon::Thought thought = bindings.think(brain, 0s, senses, space, alarm, visible, hunts, walk);
    bindings.dispatch(brain, thought.started[0], fire, go_to, take, duck, idle);

#ifdef MISTAKES
    // clang-format off
    bindings.fill(senses, {.health = 1, .helth = 1}); // error: misspelled
    bindings.fill(senses, {.flee_at = 1}); // error: forgotten
    bindings.fill(senses); // error: all forgotten
    bindings.fill(senses, {.health = {}}); // error: no value
    bindings.fill(senses, {1, 2, 3}); // error: by position
    bindings.fill(senses, {.health = 1, .threats = 1}); // error: derived
    bindings.fill(senses, {.health = 1s}); // error: a duration for a number
    bindings.fill(senses, {.health = 1, .reaction = 200}); // error: a number for a duration
    bindings.fill(senses, {.health = 1, .ordered = 7.0F}); // error: an id that is not exact
    bindings.fill(senses, {.health = 1, .stance = 1}); // error: a number for a named value
    bindings.fill(senses, {.health = 1, .stance = soldier::AlarmValue::red}); // error: another input's value
    bindings.add_enemies(senses, 7, {.marked = true}); // error: a target's input forgotten
    bindings.add_enemies(senses, 7, {.distance = 1, .visible = true}); // error: lazy
    bindings.add_enemies(senses, 7.0F, {.distance = 1}); // error: a target's id that is not exact
    bindings.add_cover(senses, 7, {.exposure = 1}); // error: an entity among positions
    bindings.add_cover(senses, here, brain); // error: a position's input forgotten
    (void)reckon::from_string<reckon::Outcome>("done"); // error: an enum that is not generated
    (void)bindings.kinds.snipper; // error: a misspelled kind
    (void)bindings.sets.range; // error: a misspelled set
    (void)&soldier::FireAction::wepon; // error: a misspelled param
    (void)sizeof(soldier::FetchAction); // error: a type that the host does not execute
    (void)bindings.think(brain, 0s, senses, space, alarm, hunts, walk); // says: no handler takes EnemiesVisibleQuestion
    (void)bindings.think(brain, 0s, senses, space, alarm, visible, hunts, [](soldier::CoverWalkQuestion) { return 1; }); // says: answer is not of its lazy input
    bindings.dispatch(brain, thought.started[0], fire, go_to, duck, idle); // says: no handler takes TakeAction
    // clang-format on
#endif
}

} // namespace bindings_mistakes
