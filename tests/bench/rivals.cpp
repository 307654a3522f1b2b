#include "tests/bench/rivals.hpp"

#include <reckon/internal/inlining.hpp>

#include <algorithm>
#include <stdexcept>

namespace reckon::bench {
namespace {

/// Where a host keeps a lazy input.
struct LazyColumn {
    std::size_t group = 0; ///< For a target's input.
    std::size_t input = 0;
};

LazyColumn find_column(const HostLayout& layout, const Question& question) {
    for (std::size_t input = layout.own.given; input < layout.own.handles.size(); ++input) {
        if (question.is(layout.own.handles[input])) {
            return {0, input};
        }
    }
    for (std::size_t group = 0; group < layout.groups.size(); ++group) {
        const HostInputs<TargetInputId>& inputs = layout.groups[group];
        for (std::size_t input = inputs.given; input < inputs.handles.size(); ++input) {
            if (question.is(inputs.handles[input])) {
                return {group, input};
            }
        }
    }
    throw std::runtime_error{"an input was asked that is not lazy"};
}

Receipt receipt_for(const Thought& thought) {
    Receipt receipt;
    for (const Stop& stop : thought.stopped) {
        receipt.stopped(stop);
    }
    for (const Decision& decision : thought.started) {
        receipt.started(decision);
    }
    for (const Decision& decision : thought.active) {
        receipt.active(decision);
    }
    for (const ClaimRequest& request : thought.claims) {
        receipt.claimed(request);
    }
    return receipt;
}

void set_columns(ThinkManyHost& host) {
    const HostLayout& layout = host.layout;
    for (std::size_t input = 0; input < layout.own.given; ++input) {
        host.batch.set(layout.own.handles[input], host.own[input]);
    }
    for (std::size_t index = 0; index < host.groups.size(); ++index) {
        const ThinkManyHost::Group& group = host.groups[index];
        host.batch.set_targets(host.definition->groups()[index], group.offsets, group.ids);
        for (std::size_t input = 0; input < layout.groups[index].given; ++input) {
            host.batch.set(layout.groups[index].handles[input], group.columns[input]);
        }
    }
    host.batch.set_claims(host.claims.offsets, host.claims.claims);
}

void take_events(const Batch& batch, std::vector<Receipt>& receipts) {
    if (!batch.refusals().empty()) {
        throw std::runtime_error{describe_refusal(batch.refusals().front(), *batch.definition())};
    }
    for (const BatchStop& stop : batch.stopped()) {
        receipts[stop.row].stopped(stop);
    }
    for (const BatchDecision& decision : batch.started()) {
        receipts[decision.row].started(decision);
    }
    for (const BatchDecision& decision : batch.active()) {
        receipts[decision.row].active(decision);
    }
    for (const BatchClaimRequest& request : batch.claims()) {
        receipts[request.row].claimed(request);
    }
}

/// Adds `rows` rows, whose values follow each other.
void append_rows(ThinkManyHost::Columns& columns, const float* values, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::vector<float>& column : columns) {
            column.push_back(*values++);
        }
    }
}

void clear_columns(ThinkManyHost::Columns& columns) {
    for (std::vector<float>& column : columns) {
        column.clear();
    }
}

} // namespace

float answer_from(const FlatSenses& flat, const HostLayout& layout, const Question& question) {
    const auto [group, input] = find_column(layout, question);
    if (question.input) {
        return flat.values[input];
    }
    const FlatSenses::Group& targets = flat.groups[group];
    const TargetId* ids = flat.ids.data() + targets.first_id;
    const auto target = static_cast<std::size_t>(std::find(ids, ids + targets.count, question.target) - ids);
    return flat.values[targets.first_value + target * layout.groups[group].handles.size() + input];
}

void fill_senses(Senses& senses, const FlatSenses& flat, const HostLayout& layout, std::span<const GroupId> groups) {
    senses.clear();
    for (std::size_t input = 0; input < layout.own.given; ++input) {
        senses.set(layout.own.handles[input], flat.values[input]);
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const FlatSenses::Group& targets = flat.groups[group];
        if (targets.count == 0) {
            continue;
        }
        const HostInputs<TargetInputId>& inputs = layout.groups[group];
        const TargetId* ids = flat.ids.data() + targets.first_id;
        const float* values = flat.values.data() + targets.first_value;
        const std::size_t stride = inputs.handles.size();
        const Senses::Targets added =
            senses.add_targets(groups[group], targets.count, [ids](std::size_t target) { return ids[target]; });
        for (std::size_t input = 0; input < inputs.given; ++input, ++values) {
            added.set(inputs.handles[input], [values, stride](std::size_t target) { return values[target * stride]; });
        }
    }
}

// Each row has room for the largest think, so that the rows stay in order in memory.
BotRows::BotRows(const Replay& replay, FlatSenses RealThink::*which) : source(which), senses(replay.bots()) {
    std::size_t values = 0;
    std::size_t ids = 0;
    for (const std::vector<RealThink>& sequence : replay.game().sequences) {
        for (const RealThink& think : sequence) {
            values = std::max(values, (think.*source).values.size());
            ids = std::max(ids, (think.*source).ids.size());
        }
    }
    for (FlatSenses& row : senses) {
        row.values.reserve(values);
    }
    for (FlatSenses& row : senses) {
        row.groups.reserve(replay.game().definition->groups().size());
    }
    for (FlatSenses& row : senses) {
        row.ids.reserve(ids);
    }
}

void BotRows::prepare(const Replay& replay) {
    for (std::size_t bot = 0; bot < senses.size(); ++bot) {
        senses[bot] = replay.think(bot).*source;
    }
}

void ClaimLists::prepare(const Replay& replay) {
    offsets.assign(1, 0);
    claims.clear();
    for (std::size_t bot = 0; bot < replay.bots(); ++bot) {
        const std::vector<Claim>& known = replay.think(bot).claims;
        claims.insert(claims.end(), known.begin(), known.end());
        offsets.push_back(static_cast<std::uint32_t>(claims.size()));
    }
}

BareLoopHost::BareLoopHost(const Replay& replay)
    : loop(*replay.game().bare_definition), rows(replay, &RealThink::bare_senses), winners(replay.bots()) {}

RECKON_NOINLINE void tick_bare_loop(BareLoopHost& host) {
    for (std::size_t bot = 0; bot < host.winners.size(); ++bot) {
        host.winners[bot] = host.loop.think(host.rows.senses[bot]);
    }
}

SameRulesHost::SameRulesHost(const Replay& replay, std::span<const Brain> brains)
    : rules(*replay.game().definition), rows(replay, &RealThink::senses) {
    minds.reserve(brains.size());
    for (const Brain& brain : brains) {
        minds.emplace_back(rules, brain);
    }
}

void SameRulesHost::prepare(const Replay& replay) {
    now = replay.now();
    ends.clear();
    for (std::size_t bot = 0; bot < minds.size(); ++bot) {
        for (const ReportedEnd& end : replay.think(bot).ends) {
            ends.push_back({bot, end});
        }
    }
    claims.prepare(replay);
    receipts.assign(minds.size(), {});
    rows.prepare(replay);
}

RECKON_NOINLINE void tick_same_rules(SameRulesHost& host) {
    const auto now = static_cast<same_rules::Milliseconds>(host.now.count());
    for (const auto& [bot, end] : host.ends) {
        host.minds[bot].finish(host.rules, end.behavior.slot, end.target.value_or(0), end.outcome,
                               now - static_cast<same_rules::Milliseconds>(end.lead.count()));
    }
    for (std::size_t bot = 0; bot < host.minds.size(); ++bot) {
        host.receipts[bot] = same_rules::think(host.rules, host.minds[bot], now, host.rows.senses[bot],
                                               host.claims.of(bot), host.scratch);
    }
}

ReckonHost::ReckonHost(const Replay& replay)
    : definition(replay.game().definition), layout(*definition), brains(replay.starting_brains()) {}

void ReckonHost::prepare_brains(const Replay& replay) {
    now = replay.now();
    ends.clear();
    for (std::size_t bot = 0; bot < brains.size(); ++bot) {
        for (const ReportedEnd& end : replay.think(bot).ends) {
            for (const Decision& decision : brains[bot].running()) {
                if (decision.behavior == end.behavior && decision.target == end.target) {
                    ends.push_back({bot, decision, end.outcome, now - end.lead});
                }
            }
        }
    }
    claims.prepare(replay);
    receipts.assign(brains.size(), {});
}

void ReckonHost::report_ends() {
    for (const End& end : ends) {
        brains[end.bot].finish(end.decision, end.outcome, end.time);
    }
}

SingleThinksHost::SingleThinksHost(const Replay& replay)
    : ReckonHost(replay), rows(replay, &RealThink::senses), senses(definition) {}

void SingleThinksHost::prepare(const Replay& replay) {
    prepare_brains(replay);
    rows.prepare(replay);
}

RECKON_NOINLINE void tick_single_thinks(SingleThinksHost& host) {
    host.report_ends();
    const std::span<const GroupId> groups = host.definition->groups();
    for (std::size_t bot = 0; bot < host.brains.size(); ++bot) {
        const FlatSenses& flat = host.rows.senses[bot];
        fill_senses(host.senses, flat, host.layout, groups);
        for (const Claim& claim : host.claims.of(bot)) {
            host.senses.set_claim(claim);
        }
        const auto answer = [&](const Question& question) {
            ++host.asked;
            return answer_from(flat, host.layout, question);
        };
        const Thought thought = host.brains[bot].think(host.now, host.senses, host.workspace, answer);
        if (!thought) {
            throw std::runtime_error{describe_refusal(thought, *host.definition)};
        }
        host.receipts[bot] = receipt_for(thought);
    }
}

ThinkManyHost::ThinkManyHost(const Replay& replay)
    : ReckonHost(replay), own(layout.own.handles.size()), batch(definition) {
    for (const HostInputs<TargetInputId>& inputs : layout.groups) {
        groups.push_back({.columns = Columns(inputs.handles.size())});
    }
}

void ThinkManyHost::prepare(const Replay& replay) {
    prepare_brains(replay);
    clear_columns(own);
    for (Group& group : groups) {
        group.offsets.assign(1, 0);
        group.ids.clear();
        clear_columns(group.columns);
    }
    for (std::size_t bot = 0; bot < brains.size(); ++bot) {
        const FlatSenses& flat = replay.think(bot).senses;
        append_rows(own, flat.values.data(), 1);
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const FlatSenses::Group& targets = flat.groups[index];
            const TargetId* ids = flat.ids.data() + targets.first_id;
            Group& group = groups[index];
            group.ids.insert(group.ids.end(), ids, ids + targets.count);
            group.offsets.push_back(static_cast<std::uint32_t>(group.ids.size()));
            append_rows(group.columns, flat.values.data() + targets.first_value, targets.count);
        }
    }
}

RECKON_NOINLINE void tick_think_many(ThinkManyHost& host) {
    host.report_ends();
    set_columns(host);
    do {
        host.asked += host.batch.questions().size();
        host.batch.answer([&](const BatchQuestion& question) {
            const auto [group, input] = find_column(host.layout, question);
            return question.input ? host.own[input][question.row]
                                  : host.groups[group].columns[input][question.target_row];
        });
        think_many(host.now, host.brains, host.batch, host.workspace).value();
        ++host.calls;
    } while (!host.batch.questions().empty());
    take_events(host.batch, host.receipts);
    host.starts += host.batch.started().size();
}

} // namespace reckon::bench
