#pragma once

#include <reckon/batch.hpp>

#include "tests/bench/priority_loop.hpp"
#include "tests/bench/receipt.hpp"
#include "tests/bench/replay.hpp"
#include "tests/bench/same_rules/loop.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The hosts that race on a real game's thinks. `prepare` writes a tick's inputs into the host's own memory, and is not
// timed. The `tick_` function that follows it is. None of those is inlined, so a profiler can tell them apart.

namespace reckon::bench {

/// Gives the senses all but the lazy inputs. `groups` are those of their definition.
void fill_senses(Senses& senses, const FlatSenses& flat, const HostLayout& layout, std::span<const GroupId> groups);
float answer_from(const FlatSenses& flat, const HostLayout& layout, const Question& question);

/// The inputs of a host that thinks for one bot at a time.
struct BotRows {
    BotRows(const Replay& replay, FlatSenses RealThink::*which);
    void prepare(const Replay& replay);

    FlatSenses RealThink::*source;
    std::vector<FlatSenses> senses;
};

/// What all bots know of claims, one bot's after another's.
struct ClaimLists {
    void prepare(const Replay& replay);

    [[nodiscard]] std::span<const Claim> of(std::size_t bot) const {
        return {claims.data() + offsets[bot], claims.data() + offsets[bot + 1]};
    }

    std::vector<std::uint32_t> offsets{};
    std::vector<Claim> claims{};
};

struct BareLoopHost {
    explicit BareLoopHost(const Replay& replay);
    void prepare(const Replay& replay) { rows.prepare(replay); }

    PriorityLoop loop;
    BotRows rows;
    std::vector<PriorityLoop::Winners> winners;
};

struct SameRulesHost {
    struct End {
        std::size_t bot = 0;
        ReportedEnd report{};
    };

    /// It starts from the states of these brains.
    SameRulesHost(const Replay& replay, std::span<const Brain> brains);
    void prepare(const Replay& replay);

    same_rules::Rules rules;
    std::vector<same_rules::Mind> minds;
    same_rules::Scratch scratch;
    Time now{};
    std::vector<End> ends;
    BotRows rows;
    ClaimLists claims;
    std::vector<Receipt> receipts;
};

/// What the two hosts that use Reckon have in common.
struct ReckonHost {
    struct End {
        std::size_t bot = 0;
        Decision decision{};
        Outcome outcome = Outcome::done;
        Time time{};
    };

    explicit ReckonHost(const Replay& replay);
    void prepare_brains(const Replay& replay);
    void report_ends();

    DefinitionPtr definition;
    HostLayout layout;
    std::vector<Brain> brains;
    Workspace workspace;
    Time now{};
    std::vector<End> ends;
    ClaimLists claims;
    std::vector<Receipt> receipts;
    std::size_t asked = 0; ///< Lazy inputs, in all ticks.
};

struct SingleThinksHost : ReckonHost {
    explicit SingleThinksHost(const Replay& replay);
    void prepare(const Replay& replay);

    BotRows rows;
    Senses senses;
};

struct ThinkManyHost : ReckonHost {
    /// A column for each of the layout's inputs.
    using Columns = std::vector<std::vector<float>>;

    struct Group {
        std::vector<std::uint32_t> offsets{};
        std::vector<TargetId> ids{};
        Columns columns{};
    };

    explicit ThinkManyHost(const Replay& replay);
    void prepare(const Replay& replay);

    Columns own;
    std::vector<Group> groups;
    Batch batch;
    std::size_t calls = 0;  ///< Of `think_many`, in all ticks.
    std::size_t starts = 0; ///< In all ticks.
};

void tick_bare_loop(BareLoopHost& host);
void tick_same_rules(SameRulesHost& host);
void tick_single_thinks(SingleThinksHost& host);
void tick_think_many(ThinkManyHost& host);

} // namespace reckon::bench
