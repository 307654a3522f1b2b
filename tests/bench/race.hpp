#pragma once

#include "tests/bench/baseline.hpp"
#include "tests/bench/batch_host.hpp"
#include "tests/bench/sections.hpp"

namespace reckon::bench {

/// Reckon and the baseline on one shape of the workload.
class Race {
public:
    /// Plays until `warm_up`. Throws unless, with momentum and cooldowns off, both find equally good winners.
    Race(const Shape& shape, Time warm_up, Baseline::Stop stop = Baseline::Stop::never);

    /// A timed pass for each, after which the world moves on. Throws if the batch decides otherwise.
    void run_pass();

    // A think of every bot. The batch's columns must have been prepared.
    void think_singly() { think_all(host, world, tally); }
    void think_in_batch() { batch.think(); }
    void think_by_hand();

    std::vector<Action> actions;
    World world;
    Host host;
    Tally tally; ///< Its changes are those of the timed passes.
    BatchHost batch;
    Stopwatch ours;
    Stopwatch ours_in_batch;
    Stopwatch theirs;

private:
    void check_winners() const;

    Baseline baseline_;
    std::vector<Baseline::Winner> winners_;
};

/// Throws unless the two scores are as good as equal.
void check_agreement(std::size_t bot, float ours, float theirs);

} // namespace reckon::bench
