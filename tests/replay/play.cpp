#include "tests/replay/replay.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <stdexcept>

namespace reckon::replay {
namespace {

/// One pass over a replay.
class Player {
public:
    explicit Player(const Replay& replay) : brains_(replay.brains), batch_(replay.definition) {}

    /// What the benchmark does not time.
    void prepare(const Tick& tick) {
        rows_.clear();
        for (const BotId bot : tick.bots) {
            rows_.push_back(&brains_.at(bot - 1));
        }
        for (const Report& report : tick.reports) {
            rows_.at(report.row)->finish(report.decision, report.outcome, report.time);
        }
    }

    /// Returns the sum of the runs that stopped and started, so that a host's reading of the events is timed too.
    std::uint64_t think(const Tick& tick) {
        batch_.clear();
        for (const OwnColumn& column : tick.inputs) {
            batch_.set(column.input, column.values);
        }
        for (const Group& group : tick.groups) {
            batch_.set_targets(group.id, group.offsets, group.ids);
            for (const Column& column : group.columns) {
                batch_.set(column.input, column.values);
            }
        }
        batch_.set_claims(tick.claim_offsets, tick.claims);
        do {
            batch_.answer([&](const BatchQuestion& question) { return answer(tick, question); });
            think_many(tick.now, rows_, batch_, workspace_).value();
        } while (!batch_.questions().empty());

        std::uint64_t runs = 0;
        for (const BatchStop& stop : batch_.stopped()) {
            runs += stop.decision.run;
        }
        for (const BatchDecision& decision : batch_.started()) {
            runs += decision.run;
        }
        return runs;
    }

    [[nodiscard]] std::string events() const {
        const Definition& definition = *batch_.definition();
        std::string lines;
        for (const BatchStop& stop : by_row(batch_.stopped())) {
            lines += event_line(definition, stop.row, stop);
        }
        for (const BatchDecision& decision : by_row(batch_.started())) {
            lines += event_line(definition, "started", decision.row, decision);
        }
        for (const BatchDecision& decision : by_row(batch_.active())) {
            lines += event_line(definition, "active", decision.row, decision);
        }
        return lines;
    }

private:
    static float answer(const Tick& tick, const BatchQuestion& question) {
        for (const Column& column : tick.answers) {
            if (question.is(column.input)) {
                return column.values[question.target_row];
            }
        }
        throw std::runtime_error{"the file has no answer to a question"};
    }

    template <class Event> static std::vector<Event> by_row(std::span<const Event> events) {
        std::vector<Event> sorted{events.begin(), events.end()};
        std::stable_sort(sorted.begin(), sorted.end(), [](const Event& a, const Event& b) { return a.row < b.row; });
        return sorted;
    }

    std::vector<Brain> brains_;
    std::vector<Brain*> rows_;
    Batch batch_;
    Workspace workspace_;
};

} // namespace

void check(const Replay& replay) {
    Player player{replay};
    for (const Tick& tick : replay.ticks) {
        player.prepare(tick);
        player.think(tick);
        if (const std::string events = player.events(); events != tick.events) {
            throw std::runtime_error{"at " + std::to_string(tick.now.count()) + " ms the file has\n" + tick.events +
                                     "but think_many lists\n" + events};
        }
    }
}

double time(const Replay& replay, std::size_t passes) {
    using Clock = std::chrono::steady_clock;
    std::vector<Clock::duration> least(replay.ticks.size(), Clock::duration::max());
    std::size_t thinks = 0;
    std::uint64_t runs = 0;
    for (std::size_t pass = 0; pass < passes; ++pass) {
        Player player{replay};
        thinks = 0;
        for (std::size_t tick = 0; tick < least.size(); ++tick) {
            player.prepare(replay.ticks[tick]);
            const Clock::time_point start = Clock::now();
            runs += player.think(replay.ticks[tick]);
            least[tick] = std::min(least[tick], Clock::now() - start);
            thinks += replay.ticks[tick].bots.size();
        }
    }
    if (runs == 0) {
        throw std::runtime_error{"nothing started, so there is nothing to time"};
    }
    const std::chrono::duration<double, std::nano> total =
        std::accumulate(least.begin(), least.end(), Clock::duration{});
    return total.count() / static_cast<double>(thinks);
}

} // namespace reckon::replay
