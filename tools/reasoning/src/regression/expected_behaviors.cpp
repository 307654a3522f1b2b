#include "regression/expected_behaviors.hpp"

#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/source.hpp>

#include "formula_reads.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace reckon::detail {
namespace {

/// The priorities of one bot, and what each one's outcome depends on.
class PriorityLinks {
public:
    explicit PriorityLinks(const Brain& brain)
        : brain_(brain), definition_(*brain.definition()), program_(definition_.program()) {
        for (const CompiledBehavior& behavior : program_.behaviors) {
            nonempty_ |= bit(priority_of(behavior.id));
        }
    }

    [[nodiscard]] std::size_t priority_of(BehaviorId behavior) const {
        return definition_.index(brain_.priority(behavior)).value_or(0);
    }

    /// These, and all that they depend on.
    [[nodiscard]] Mask closure(Mask priorities) const {
        for (Mask done = 0; done != priorities;) {
            const std::size_t next = lowest_bit(priorities & ~done);
            done |= bit(next);
            priorities |= able_to_block(next) | read_by(next);
        }
        return priorities;
    }

private:
    [[nodiscard]] Mask able_to_block(std::size_t priority) const {
        const Mask above = (bit(priority) - 1) & nonempty_;
        const bool may_fill_up = static_cast<std::size_t>(std::popcount(above)) >= brain_.max_active();
        Mask found = program_.policy.priorities[priority].overridden_by;
        for_each_bit(above, 0, [&](std::size_t other) {
            const PriorityId id = definition_.priorities()[other];
            if (may_fill_up || brain_.is_exclusive(id) || brain_.excludes(id, definition_.priorities()[priority])) {
                found |= bit(other);
            }
        });
        return found;
    }

    /// Through `chosen`, or through a history input, which sees what a higher priority starts in the same think.
    [[nodiscard]] Mask read_by(std::size_t priority) const {
        Mask found = 0;
        const auto add = [&](const ScorePlan& plan, const BehaviorSpec& reader) {
            for (const CompiledConsideration& one : plan.considerations) {
                for (const NodeId root : roots_of(program_, one)) {
                    found |= program_.formulas.nodes[root].priorities;
                }
                found |= is_history(one.source) ? (bit(priority) - 1) & in_history(one, reader) : 0;
            }
        };
        for (const CompiledBehavior& behavior : program_.behaviors) {
            if (priority_of(behavior.id) != priority) {
                continue;
            }
            const BehaviorSpec& spec = program_.resolved.behaviors[behavior.index];
            add(behavior.plan, spec);
            if (const std::optional<ScorePlan>& required = program_.priorities[priority].required) {
                add(*required, spec);
            }
        }
        return found;
    }

    /// The priorities of the behaviors whose runs a history input reads.
    [[nodiscard]] Mask in_history(const CompiledConsideration& input, const BehaviorSpec& reader) const {
        const std::string& of = input.spec->of;
        const bool reads_all = of.empty() && input.source == Source::since_target;
        Mask found = 0;
        for (const CompiledBehavior& behavior : program_.behaviors) {
            const BehaviorSpec& spec = program_.resolved.behaviors[behavior.index];
            if (reads_all ||
                (reads_type(input.source) ? spec.type == (of.empty() ? reader.type : of) : spec.name == of)) {
                found |= bit(priority_of(behavior.id));
            }
        }
        return found;
    }

    const Brain& brain_;
    const Definition& definition_;
    const Program& program_;
    Mask nonempty_ = 0;
};

/// One for each of a behavior's candidates.
std::vector<std::optional<TargetId>> candidate_targets(const CompiledBehavior& behavior, const Senses& senses) {
    if (!behavior.group) {
        return {std::nullopt};
    }
    const std::span<const TargetId> targets = senses.targets(senses.definition()->groups()[*behavior.group]);
    return {targets.begin(), targets.end()};
}

const CompiledBehavior& compiled_in(const Senses& senses, BehaviorId behavior) {
    return senses.definition()->program().behaviors[senses.definition()->index(behavior).value_or(0)];
}

} // namespace

std::vector<BehaviorId> expected_behaviors(const Brain& brain, const Expectation& expectation) {
    const Definition& definition = *brain.definition();
    std::vector<BehaviorId> behaviors = behaviors_named(definition, expectation);
    std::erase_if(behaviors, [&](BehaviorId behavior) {
        return !expectation.priority.empty() && definition.name(brain.priority(behavior)) != expectation.priority;
    });
    return behaviors;
}

Brain focused_on(const Brain& brain, const Expectation& expectation) {
    const PriorityLinks links{brain};
    Mask own = 0;
    for (const BehaviorId behavior : expected_behaviors(brain, expectation)) {
        own |= bit(links.priority_of(behavior));
    }
    const Mask relevant = links.closure(own);
    BrainState state = brain.state();
    for (const BehaviorId behavior : brain.definition()->behaviors()) {
        if (!has(relevant, links.priority_of(behavior))) {
            const std::string name{brain.definition()->name(behavior)};
            state.changes.weight_scales[name] = 0;
        }
    }
    Brain focused = brain;
    static_cast<void>(focused.restore(state).value());
    return focused;
}

void end_waits(BrainState& state, BehaviorId behavior, std::optional<TargetId> target, const Senses& senses, Time now) {
    const CompiledBehavior& compiled = compiled_in(senses, behavior);
    if (!compiled.has_delay) {
        return;
    }
    const Time clock = state.clock.value_or(now);
    state.clock = clock;
    const std::string name{senses.definition()->name(behavior)};
    std::map<std::optional<TargetId>, std::size_t> begun;
    for (std::size_t position = 0; position < state.waits.size(); ++position) {
        if (state.waits[position].behavior == name) {
            begun.emplace(state.waits[position].target, position);
        }
    }
    for (const std::optional<TargetId> one : candidate_targets(compiled, senses)) {
        if (target && one != target) {
            continue;
        }
        if (const auto [entry, is_new] = begun.emplace(one, state.waits.size()); is_new) {
            state.waits.push_back({name, one, clock});
        } else {
            state.waits[entry->second].ready = std::min(state.waits[entry->second].ready, clock);
        }
    }
}

void grant_open_claims(Senses& senses, BehaviorId behavior) {
    if (const CompiledBehavior& compiled = compiled_in(senses, behavior); compiled.has_claim) {
        for (const std::optional<TargetId> target : candidate_targets(compiled, senses)) {
            if (!senses.claim(behavior, target)) {
                senses.set_claim({behavior, target, ClaimStatus::granted});
            }
        }
    }
}

} // namespace reckon::detail
