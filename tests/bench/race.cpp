#include "tests/bench/race.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace reckon::bench {

void check_agreement(std::size_t bot, float ours, float theirs) {
    if (std::abs(ours - theirs) > 1e-4F) {
        throw std::runtime_error{"bot " + std::to_string(bot) + ": Reckon's winner scores " + std::to_string(ours) +
                                 ", the baseline's " + std::to_string(theirs)};
    }
}

Race::Race(const Shape& shape, Time warm_up, Baseline::Stop stop)
    : actions(make_actions(shape)), world(shape), host(make_spec(actions, Memory::on), shape.bots),
      baseline_(actions, stop), winners_(shape.bots) {
    play_until(warm_up, host, world, tally);
    tally.changes = 0;
    check_winners();
}

void Race::check_winners() const {
    const Baseline judge{actions, world.shape().ranked ? Baseline::Stop::at_first_viable : Baseline::Stop::never};
    Host plain{make_spec(actions, Memory::off), world.shape().bots};
    for (std::size_t bot = 0; bot < plain.brains.size(); ++bot) {
        plain.sense(world, bot);
        const Thought thought = plain.brains[bot].think(world.now(), plain.senses, plain.workspace);
        check_agreement(bot, thought.active.empty() ? 0 : thought.active[0].score,
                        judge.think(world.inputs(bot), world.shape().targets).score);
    }
}

void Race::run_pass() {
    ours.time(winners_.size(), [&] { think_all(host, world, tally); });
    run_baseline();
}

void Race::run_baseline() {
    const std::size_t bots = winners_.size();
    theirs.time(bots, [&] {
        for (std::size_t bot = 0; bot < bots; ++bot) {
            winners_[bot] = baseline_.think(world.inputs(bot), world.shape().targets);
        }
    });
    world.drift();
}

} // namespace reckon::bench
