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
    : actions(make_actions(shape)), world(shape), host(make_spec(actions, Memory::on), shape.bots), batch(host),
      baseline_(actions, stop), winners_(shape.bots) {
    play_until(warm_up, host, world, tally);
    tally.changes = 0;
    batch = BatchHost{host};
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
    const std::size_t bots = winners_.size();
    ours.time(bots, [&] { think_singly(); });
    theirs.time(bots, [&] { think_by_hand(); });
    batch.prepare(world);
    ours_in_batch.time(bots, [&] { think_in_batch(); });
    batch.check_against(host);
    world.drift();
}

void Race::think_by_hand() {
    for (std::size_t bot = 0; bot < winners_.size(); ++bot) {
        winners_[bot] = baseline_.think(world.inputs(bot), world.shape().targets);
    }
}

} // namespace reckon::bench
