#include "tests/bench/replay.hpp"

#include "tests/support/random.hpp"

#include <algorithm>

namespace reckon::bench {

Replay::Replay(const RealGame& game, std::size_t bots, std::size_t ticks) : game_(game) {
    while (starts_.size() < bots) {
        for (std::size_t sequence = 0; sequence < game.sequences.size(); ++sequence) {
            const std::size_t length = game.sequences[sequence].size();
            for (std::size_t position = 0; position < (ticks < length ? length - ticks : length); ++position) {
                starts_.push_back({sequence, position});
            }
        }
    }
    test::Random{3}.shuffle(starts_);
    starts_.resize(bots);
}

std::vector<Brain> Replay::starting_brains() const {
    std::vector<Brain> brains;
    brains.reserve(bots());
    for (const auto& [sequence, position] : starts_) {
        const RealThink& first = game_.sequences[sequence][position];
        BrainState state = first.before.state();
        shift_clock(state, -first.time);
        brains.emplace_back(game_.definition, state.bot).restore(state).value();
    }
    return brains;
}

} // namespace reckon::bench
