#include <reckon/batch.hpp>

#include <reckon/internal/brain_access.hpp>
#include <reckon/internal/prefetch.hpp>

#include "batch/batch_check.hpp"
#include "batch/batch_data.hpp"
#include "batch/row_senses.hpp"
#include "server/squad_access.hpp"
#include "state/clock.hpp"
#include "think/think.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace reckon {
namespace detail {
namespace {

/// A think in a batch searches the host's list of claims from end to end, so a bot with more gets `Senses`.
constexpr std::size_t most_listed_claims = 16;

/// A bot that still asks after so many calls may well go through a crowd one by one, and think afresh for each. From
/// then on it asks ahead, twice as far in each call, so that its time stays in proportion to its questions.
constexpr std::size_t calls_with_sure_questions = 8;

/// The brains of a call, in either of its forms.
class BrainRows {
public:
    explicit BrainRows(std::span<Brain> brains) : together_(brains.data()), size_(brains.size()) {}
    explicit BrainRows(std::span<Brain* const> brains) : apart_(brains.data()), size_(brains.size()) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    Brain* operator[](std::size_t row) const { return apart_ != nullptr ? apart_[row] : together_ + row; }

private:
    Brain* together_ = nullptr;
    Brain* const* apart_ = nullptr;
    std::size_t size_;
};

/// One call of `think_many`. Where it can, a chunk's bots think straight from the columns, with products that were
/// worked out for all of them at once. Any other bot gets `Senses`, and thinks as it would by itself.
class BatchThink {
public:
    BatchThink(BatchData& batch, BrainRows brains, Workspace& workspace)
        : batch_(batch), program_(batch.definition->program()), brains_(brains), workspace_(workspace),
          scratch_(BrainAccess::scratch(workspace)), listed_before_(scratch_.lists_questions) {
        batch_.is_thinking = true;
    }

    BatchThink(const BatchThink&) = delete;
    BatchThink& operator=(const BatchThink&) = delete;

    /// After an exception no question is left open, so that the events so far are listed.
    ~BatchThink() {
        batch_.is_thinking = false;
        scratch_.lists_questions = listed_before_;
        scratch_.spare_questions = 0;
        if (!is_done_) {
            batch_.questions.drop();
        }
    }

    void begin() {
        batch_.calls = 1;
        batch_.questions.begin(batch_.tables, brains_.size());
        batch_.waiting.resize(brains_.size());
        std::size_t count = 0;
        for (std::uint32_t row = 0; row < brains_.size(); ++row) {
            batch_.waiting[count] = row;
            count += brains_[row] != nullptr ? 1U : 0U;
        }
        batch_.waiting.resize(count);
        // Once there are questions there will be another call, and the bots that have none can as well think in that.
        if (program_.sure_askers.empty() || !list_sure_questions()) {
            think_waiting();
        }
        is_done_ = true;
    }

    void go_on() {
        batch_.questions.take_answers(batch_.tables);
        if (++batch_.calls > calls_with_sure_questions) {
            const std::size_t doublings = std::min<std::size_t>(batch_.calls - calls_with_sure_questions, 12);
            scratch_.spare_questions = (std::size_t{1} << doublings) - 1;
        }
        std::erase_if(batch_.waiting, [&](std::uint32_t row) { return brains_[row] == nullptr; });
        think_waiting();
        is_done_ = true;
    }

private:
    RECKON_NOINLINE bool list_sure_questions() {
        for (std::span<const std::uint32_t> rest = batch_.waiting; !rest.empty();) {
            take_chunk(rest);
            if (is_worth_lanes() && bind(Checks::none)) {
                batch_.sure_questions.ask(chunk_, batch_.columns, program_, scratch_.kernel, batch_.tables,
                                          batch_.questions);
            }
        }
        return !batch_.questions.open().empty();
    }

    /// Leaves those waiting that have asked.
    void think_waiting() {
        std::size_t asked = 0;
        for (std::span<const std::uint32_t> rest = batch_.waiting; !rest.empty();) {
            const std::uint32_t* next = rest.data();
            const Mask bots = take_chunk(rest);
            if (is_worth_lanes() && bind(Checks::all)) {
                batch_.products.score(chunk_, batch_.columns, program_, scratch_.kernel);
            } else {
                chunk_.in_lanes = 0;
            }
            for_each_bit(bots, 0, [&](std::size_t bot) {
                prefetch_ahead(next++);
                if (!(has(chunk_.in_lanes, bot) ? think_in_lanes(bot) : think_alone(chunk_.rows[bot]))) {
                    batch_.waiting[asked++] = chunk_.rows[bot];
                }
            });
        }
        batch_.waiting.resize(asked);
    }

    /// Makes the chunk from the first of these rows, and returns which of its bots they are. If at least half of the
    /// rows that follow the first are among them, the others come along, so that nothing has to be gathered.
    RECKON_NOINLINE Mask take_chunk(std::span<const std::uint32_t>& rows) {
        const std::uint32_t first = rows.front();
        const std::span<const std::uint32_t> next = rows.first(std::min(rows.size(), chunk_bots));
        const auto near =
            static_cast<std::size_t>(std::lower_bound(next.begin(), next.end(), first + chunk_bots) - next.begin());
        const std::size_t spanned = next[near - 1] - first + 1;
        chunk_.is_gathered = 2 * near < std::max(spanned, next.size());
        chunk_.size = chunk_.is_gathered ? next.size() : spanned;
        const std::size_t taken = chunk_.is_gathered ? next.size() : near;
        rows = rows.subspan(taken);
        std::iota(chunk_.rows.begin(), chunk_.rows.end(), first);

        const bool has_company = workspace_.observer() != nullptr || !batch_.tables.squads.empty();
        Mask bots = 0;
        Mask in_lanes = 0;
        for (std::size_t position = 0; position < taken; ++position) {
            const std::uint32_t row = next[position];
            const std::size_t bot = chunk_.is_gathered ? position : row - first;
            const BrainData& brain = BrainAccess::data(*brains_[row]);
            chunk_.rows[bot] = row;
            bots |= bit(bot);
            if (brain.definition == batch_.definition && !has_restarted(brain.clock, batch_.now) &&
                !batch_.questions.is_odd(row) && are_plain(batch_.tables.claims_of(row)) &&
                !(has_company && is_given_senses(brain.bot, row))) {
                in_lanes |= bit(bot);
                chunk_.policies[bot] = brain.policy ? brain.policy.get() : &program_.policy;
                chunk_.sets[bot] = brain.sets;
            }
        }
        chunk_.in_lanes = in_lanes;
        return bots;
    }

    [[nodiscard]] bool are_plain(std::span<const Claim> claims) const {
        for (const Claim& claim : claims) {
            if (claims.size() > most_listed_claims || !program_.names<BehaviorKind>().index(claim.behavior)) {
                return false;
            }
        }
        return true;
    }

    /// Whether an observer will read the bot's senses, or its squad write to them.
    [[nodiscard]] bool is_given_senses(BotId bot, std::size_t row) const {
        const Observer* const observer = workspace_.observer();
        const Squad* const squad = batch_.tables.squad_of(row);
        return (observer != nullptr && observer->observes(bot)) ||
               (squad != nullptr && SquadAccess::needs_senses(*squad, *batch_.definition));
    }

    bool is_worth_lanes() {
        return chunk_.in_lanes != 0 && !scratch_.busy && batch_.columns.find_rows(batch_.tables, chunk_) &&
               batch_.products.are_worth_it(chunk_, batch_.columns, program_);
    }

    /// False if the chunk's bots need `Senses` after all.
    bool bind(Checks checks) {
        if (!batch_.columns.bind(batch_.tables, chunk_, program_, scratch_.kernel, checks)) {
            return false;
        }
        batch_.columns.fill(chunk_, program_, scratch_.evaluator, [&](std::size_t bot) { return brain_at(bot).bot; });
        return true;
    }

    [[nodiscard]] BrainData& brain_at(std::size_t bot) const { return BrainAccess::data(*brains_[chunk_.rows[bot]]); }

    /// A server's brains are rarely in the cache. Each think asks for a part of three that come later, a step at a
    /// time: one that is a chunk ahead, then what a nearer one points to, and then what that points to.
    void prefetch_ahead(const std::uint32_t* row) const {
        const auto left = static_cast<std::size_t>(batch_.waiting.data() + batch_.waiting.size() - row);
        if (left > chunk_bots) {
            prefetch_whole(*brains_[row[chunk_bots]]);
        }
        if (left > 4) {
            prefetch_parts(BrainAccess::data(*brains_[row[4]]), program_.reads_stops, batch_.now);
            prefetch_lists(BrainAccess::data(*brains_[row[2]]));
        }
    }

    // These two return false if the bot has asked and is unchanged.

    RECKON_FLATTEN bool think_in_lanes(std::size_t bot) {
        const std::uint32_t row = chunk_.rows[bot];
        Brain& brain = *brains_[row];
        BrainData& data = BrainAccess::data(brain);
        const BatchRow given{batch_.products.products(),
                             batch_.products.places(),
                             batch_.products.highest(bot),
                             batch_.tables.squad_of(row),
                             batch_.now,
                             batch_.tables.claims_of(row)};
        scratch_.lists_questions = true;
        Thought thought;
        Think think{data, program_, *chunk_.policies[bot], batch_.columns.inputs(bot), given, scratch_};
        think.decide(thought);
        if (!thought) {
            list_questions(row);
            return false;
        }
        BrainAccess::advance_clock(brain, batch_.now);
        think.commit(data, thought);
        hand_over(row, data.bot, thought);
        return true;
    }

    RECKON_NOINLINE bool think_alone(std::uint32_t row) {
        Brain& brain = *brains_[row];
        const bool may_ask = batch_.questions.may_ask(row);
        if (may_ask && workspace_.is_watched(brain.bot()) && batch_.questions.ask_all(batch_.tables, program_, row)) {
            return false;
        }
        fill_senses(batch_.senses, batch_.tables, batch_.questions, row);
        if (const Squad* squad = batch_.tables.squad_of(row)) {
            squad->brief(brain.bot(), batch_.now, batch_.senses);
        }
        scratch_.lists_questions = may_ask;
        const Thought thought = brain.think(batch_.now, batch_.senses, workspace_);
        if (may_ask && thought.refusal == Refusal::unanswered) {
            list_questions(row);
            return false;
        }
        if (!thought) {
            batch_.events.refusals.push_back({row, thought.refusal, thought.unanswered, thought.bad_handle});
        }
        hand_over(row, brain.bot(), thought);
        return true;
    }

    RECKON_NOINLINE void list_questions(std::uint32_t row) {
        const std::size_t enough = batch_.questions.open().size() + 1 + scratch_.spare_questions;
        for (const InputAt& at : scratch_.questions) {
            batch_.questions.ask(batch_.tables, program_, row, at);
        }
        // Unless the think knows better, the next targets in the group are the likeliest.
        InputAt next = scratch_.questions.front();
        const BatchTable& table = batch_.tables.table(next.group);
        const std::size_t targets = next.group ? table.first_row(row + 1) - table.first_row(row) : 0;
        while (batch_.questions.open().size() < enough && ++next.lane < std::min(targets, limits::targets)) {
            batch_.questions.ask(batch_.tables, program_, row, next);
        }
    }

    void hand_over(std::uint32_t row, BotId bot, const Thought& thought) {
        for (const Decision& decision : thought.active) {
            // Member by member, since a wide load would stall on the narrow stores that have just filled it.
            BatchDecision& listed = batch_.events.active.emplace_back();
            listed.behavior = decision.behavior;
            listed.type = decision.type;
            if (decision.target) {
                listed.target = *decision.target;
            }
            listed.run = decision.run;
            listed.score = decision.score;
            listed.step = decision.step;
            listed.row = row;
        }
        if (thought.stopped.size() + thought.started.size() + thought.claims.size() != 0) {
            list_changes(row, thought);
        }
        if (Squad* squad = batch_.tables.squad_of(row)) {
            squad->submit(bot, thought);
        }
    }

    RECKON_NOINLINE void list_changes(std::uint32_t row, const Thought& thought) {
        for (const Stop& stop : thought.stopped) {
            batch_.events.stopped.push_back({stop, row});
        }
        for (const Decision& decision : thought.started) {
            batch_.events.started.push_back({decision, row});
        }
        for (const ClaimRequest& request : thought.claims) {
            batch_.events.claims.push_back({request, row});
        }
    }

    BatchData& batch_;
    Chunk& chunk_ = batch_.chunk;
    const Program& program_;
    BrainRows brains_;
    Workspace& workspace_;
    Scratch& scratch_;
    bool listed_before_;
    bool is_done_ = false;
};

Result<> check_turn(BatchData& batch, Time now) {
    if (batch.is_thinking) {
        return Error{"the batch is in use by the think_many() that made this call"};
    }
    if (batch.questions.open().empty()) {
        batch.events.clear();
    }
    batch.follow_reload();
    if (const std::optional<Error> mistake = std::exchange(batch.mistake, std::nullopt)) {
        return *mistake;
    }
    if (const std::size_t open = batch.questions.open().size(); open != 0 && now != batch.now) {
        return Error{"the batch has " + std::to_string(open) + " questions open from the time " +
                     std::to_string(batch.now.count()) + " ms; answer them and call think_many() again with that time"};
    }
    return {};
}

Result<> think_rows(Time now, BrainRows brains, BatchData& batch, Workspace& workspace) {
    Result<> checked = check_turn(batch, now);
    if (checked) {
        checked = check_arrays(batch, brains.size());
    }
    if (checked) {
        batch.now = now;
        BatchThink think{batch, brains, workspace};
        if (batch.questions.open().empty()) {
            think.begin();
        } else {
            think.go_on();
        }
    }
    return checked;
}

} // namespace
} // namespace detail

Result<> think_many(Time now, std::span<Brain> brains, Batch& batch, Workspace& workspace) {
    return detail::think_rows(now, detail::BrainRows{brains}, detail::BatchData::of(batch), workspace);
}

Result<> think_many(Time now, std::span<Brain* const> brains, Batch& batch, Workspace& workspace) {
    return detail::think_rows(now, detail::BrainRows{brains}, detail::BatchData::of(batch), workspace);
}

} // namespace reckon
