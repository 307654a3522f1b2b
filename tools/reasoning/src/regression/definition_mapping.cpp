#include "regression/definition_mapping.hpp"

#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>

#include "regression/lazy_unknowns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// An id that no history is likely to hold a cooldown for.
constexpr TargetId placeholder_target = 0xFFFF'FFFF'7FD1'A2E5;

float assumed_or_not_asked(const Assumptions& assumptions, const std::string& key) {
    const auto found = assumptions.find(key);
    return found != assumptions.end() ? found->second : std::bit_cast<float>(not_asked_bits);
}

/// The reasons of the stops count too, since a timeout starts a back-off.
bool has_same_decisions(const Thought& a, const Thought& b) {
    return std::ranges::equal(a.stopped, b.stopped, {}, &Stop::reason, &Stop::reason) &&
           std::equal(
               a.active.begin(), a.active.end(), b.active.begin(), b.active.end(),
               [](const Decision& x, const Decision& y) { return x.behavior == y.behavior && x.target == y.target; });
}

} // namespace

DefinitionMapping::DefinitionMapping(DefinitionPtr recorded, const DefinitionPtr& edited,
                                     const Assumptions& assumptions)
    : recorded_(std::move(recorded)), senses_(with_lazy_unknowns(*recorded_, edited, assumptions)),
      defaults_(*recorded_, *definition(), assumptions),
      unrecorded_(*recorded_, *definition(), assumptions, defaults_.replaces_values()) {
    has_same_inputs_ = assumptions.empty() && recorded_->spec().inputs == definition()->spec().inputs &&
                       recorded_->spec().groups == definition()->spec().groups;
    map_inputs(assumptions);
    for (const GroupId group : definition()->groups()) {
        map_group(group, assumptions);
    }
    behaviors_.resize(recorded_->program().names<BehaviorKind>().slots().size());
    for (const BehaviorId behavior : recorded_->behaviors()) {
        behaviors_[behavior.slot] = definition()->program().names<BehaviorKind>().find(recorded_->name(behavior));
    }
    map_claims(assumptions);
    has_other_types_ = std::ranges::any_of(recorded_->resolved().behaviors, [&](const BehaviorSpec& old) {
        const auto index = index_in<BehaviorKind>(definition()->program(), old.name);
        return index && definition()->resolved().behaviors[*index].type != old.type;
    });
}

void DefinitionMapping::bind(Brain& brain) const {
    std::vector<RunState> runs = has_other_types_ ? brain.state().runs : std::vector<RunState>{};
    static_cast<void>(brain.rebind(definition()));
    if (runs.empty()) {
        return;
    }
    for (RunState& run : runs) {
        if (const auto index = index_in<BehaviorKind>(definition()->program(), run.behavior)) {
            run.type = definition()->resolved().behaviors[*index].type;
        }
    }
    BrainState state = brain.state();
    state.runs = std::move(runs);
    static_cast<void>(brain.restore(state).value());
}

void DefinitionMapping::map_claims(const Assumptions& assumptions) {
    const std::vector<BehaviorSpec>& specs = definition()->resolved().behaviors;
    uncertain_claims_.resize(behaviors_.size());
    for (std::size_t i = 0; i < recorded_->behaviors().size(); ++i) {
        const BehaviorId behavior = recorded_->behaviors()[i];
        const std::optional<ClaimSpec>& old = recorded_->resolved().behaviors[i].claim;
        const auto index = definition()->index(behaviors_[behavior.slot]);
        if (old && index && specs[*index].claim && specs[*index].claim->limit != old->limit) {
            const bool is_raised = specs[*index].claim->limit > old->limit;
            uncertain_claims_[behavior.slot] = is_raised ? ClaimStatus::taken : ClaimStatus::granted;
        }
    }
    for (std::size_t i = 0; i < specs.size(); ++i) {
        if (const auto granted = assumed(assumptions, Unknown::claim, specs[i].name); granted && specs[i].claim) {
            const std::string& group = specs[i].targets;
            assumed_claims_.push_back({definition()->behaviors()[i],
                                       group.empty() ? std::nullopt : std::optional{definition()->group(group).value()},
                                       *granted ? ClaimStatus::granted : ClaimStatus::taken});
        }
    }
}

void DefinitionMapping::map_inputs(const Assumptions& assumptions) {
    for (const InputId input : definition()->inputs()) {
        const std::string name{definition()->name(input)};
        own_.push_back({input, position_of(recorded_->spec().inputs, name), assumed_or_not_asked(assumptions, name)});
    }
}

void DefinitionMapping::map_group(GroupId group, const Assumptions& assumptions) {
    const std::string name{definition()->name(group)};
    if (is_unknown_group(*recorded_, name, assumptions)) {
        unknown_groups_.push_back(group);
    }
    const auto from = position_of(recorded_->spec().groups, name);
    if (!from) {
        return;
    }
    Group mapped{group, *from, {}};
    for (const TargetInputId input : definition()->inputs(group)) {
        const std::string_view input_name = definition()->name(input);
        mapped.values.push_back({input, position_of(recorded_->spec().groups[*from].inputs, input_name),
                                 assumed_or_not_asked(assumptions, assumption_key(name, input_name))});
    }
    groups_.push_back(std::move(mapped));
}

void DefinitionMapping::map_values(const Senses& recorded) {
    const float* own = SensesAccess::own(recorded);
    for (const auto& [input, from, otherwise] : own_) {
        senses_.set(input, from && is_asked(own[*from]) ? own[*from] : otherwise);
    }
    for (const Group& group : groups_) {
        const TargetTable& table = SensesAccess::group(recorded, group.from);
        for (std::size_t lane = 0; lane < table.count; ++lane) {
            const Senses::Target target = senses_.add_target(group.group, table.ids[lane]);
            const float* values = table.values.data() + SensesAccess::offset(table, 0, lane);
            for (const auto& [input, from, otherwise] : group.values) {
                const float value = from ? values[*from * lane_count] : otherwise;
                target.set(input, is_asked(value) ? value : otherwise);
            }
        }
    }
}

void DefinitionMapping::fill(const RecordedThink& think) {
    fill_recorded(think);
    defaults_.assume(senses_);
}

void DefinitionMapping::fill_recorded(const RecordedThink& think) {
    SensesAccess::reset(senses_);
    if (has_same_inputs_) {
        SensesAccess::copy_values(senses_, think.senses);
    } else {
        map_values(think.senses);
    }
    fill_claims(think);
}

void DefinitionMapping::fill_claims(const RecordedThink& think) {
    for (const Claim& claim : think.senses.claims()) {
        const BehaviorId behavior = behaviors_[claim.behavior.slot];
        if (behavior && uncertain_claims_[claim.behavior.slot] != claim.status) {
            senses_.set_claim({behavior, claim.target, claim.status});
        }
    }
    for (const AssumedClaim& claim : assumed_claims_) {
        const auto assume = [&](std::optional<TargetId> target) {
            if (!is_claim_known(claim.behavior, target, think)) {
                senses_.set_claim({claim.behavior, target, claim.status});
            }
        };
        if (claim.group) {
            std::ranges::for_each(senses_.targets(*claim.group), assume);
        } else {
            assume(std::nullopt);
        }
    }
}

/// A claim that the recorded bot never asked for looks open, but a bot that wanted it might have held it by now.
bool DefinitionMapping::is_claim_known(BehaviorId behavior, std::optional<TargetId> target,
                                       const RecordedThink& think) const {
    const auto was_open = [&](const ClaimRequest& request) {
        return behaviors_[request.behavior.slot] == behavior && request.target == target &&
               !think.senses.claim(request.behavior, target);
    };
    return senses_.claim(behavior, target) ||
           std::any_of(think.thought.claims.begin(), think.thought.claims.end(), was_open);
}

/// A run's target in an unknown group may or may not still be there, and losing it would start cooldowns.
std::optional<GroupId> DefinitionMapping::unknown_group_of_a_run(const Brain& brain) const {
    for (const GroupId group : unknown_groups_) {
        for (const Decision& decision : brain.running()) {
            const std::size_t behavior = definition()->index(decision.behavior).value_or(0);
            if (definition()->spec().behaviors[behavior].targets == definition()->name(group)) {
                return group;
            }
        }
    }
    return std::nullopt;
}

Redecision DefinitionMapping::decide(Brain& brain, const RecordedThink& think, Workspace& workspace) {
    fill(think);
    for (const GroupId group : unknown_groups_) {
        senses_.add_target(group, placeholder_target);
    }
    return follows_bots() ? follow(brain, think, workspace) : decide_in(brain, think, workspace);
}

Redecision DefinitionMapping::decide_in(const Brain& brain, const RecordedThink& think, Workspace& workspace) const {
    const Time now = think.thought.time;
    Redecision decided{brain.decide(now, senses_, workspace)};
    if (const std::optional<GroupId> group = unknown_group_of_a_run(brain)) {
        decided.thought = {
            .time = now,
            .refusal = Refusal::unanswered,
            .unanswered = {.target_input = definition()->inputs(*group).front(), .target = placeholder_target}};
    }
    if (!decided.thought) {
        decided.lacking = missing_data_of(decided.thought.unanswered);
    }
    for (const ClaimRequest& request : decided.thought.claims) {
        if (!decided.lacking && !is_claim_known(request.behavior, request.target, think)) {
            decided.lacking = {Unknown::claim, assumption_key(Unknown::claim, definition()->name(request.behavior))};
        }
    }
    if (!decided.lacking && !defaults_.all().empty()) {
        decided.lacking = defaults_.find_deciding(brain, now, senses_, workspace);
    }
    return decided;
}

std::vector<Cause> DefinitionMapping::defaults_behind(const Brain& brain, const RecordedThink& think,
                                                      Workspace& workspace) {
    if (!defaults_.replaces_values()) {
        return {};
    }
    fill_recorded(think);
    const Thought without = brain.decide(think.thought.time, senses_, workspace);
    return without && agree(think.thought, without) ? defaults_.causes(senses_) : std::vector<Cause>{};
}

Redecision DefinitionMapping::follow(Brain& brain, const RecordedThink& think, Workspace& workspace) {
    const BrainState recorded = think.before.state();
    BrainState state = brain.state();
    auto past = pasts_.find(recorded.bot);
    if (past == pasts_.end() || !past->second.leads_to(think, recorded)) {
        BotPast next{unrecorded_, *definition(), recorded, state};
        if (past != pasts_.end()) {
            next.resume(std::move(past->second), *recorded_, recorded);
        }
        past = pasts_.insert_or_assign(recorded.bot, std::move(next)).first;
    }
    const PossibleStates states = past->second.begin_think(think, recorded, std::move(state), senses_);
    static_cast<void>(brain.restore(states.permissive).value());
    Redecision decided = decide_in(brain, think, workspace);
    const auto differs = [&](const BrainState& other) {
        Brain variant{definition(), other.bot};
        static_cast<void>(variant.restore(other).value());
        const Redecision there = decide_in(variant, think, workspace);
        return there.lacking || !has_same_decisions(there.thought, decided.thought);
    };
    if (const Uncertainty* uncertainty = decided.lacking ? nullptr : find_deciding_uncertainty(states, differs)) {
        decided.lacking = uncertainty->lacking;
    }
    past->second.end_think(think, recorded, states, {brain, senses_, decided.thought}, workspace);
    return decided;
}

Carried DefinitionMapping::carried(Brain brain, const RecordedThink& think, const Redecision& decided) {
    if (decided.lacking) {
        const Thought refused{
            .time = decided.thought.time, .refusal = Refusal::unanswered, .unanswered = decided.thought.unanswered};
        return {{std::move(brain), think.now, senses_, refused}, decided.lacking->key};
    }
    if (!unknown_groups_.empty()) {
        // The placeholder targets made no difference, and would only clutter an explanation.
        fill(think);
    }
    Thought thought = decided.thought;
    thought.time = think.thought.time;
    return {{std::move(brain), think.now, senses_, thought}};
}

Carried DefinitionMapping::carry(const RecordedThink& think, Workspace& workspace) {
    Brain brain = think.before;
    bind(brain);
    const Redecision decided = decide(brain, think, workspace);
    return carried(std::move(brain), think, decided);
}

bool DefinitionMapping::agree(const Thought& recorded, const Thought& decided) const noexcept {
    const auto is_kept = [&](const Decision& old) {
        return std::any_of(decided.active.begin(), decided.active.end(), [&](const Decision& now) {
            return now.behavior == behaviors_[old.behavior.slot] && now.target == old.target;
        });
    };
    return recorded.active.size() == decided.active.size() &&
           std::all_of(recorded.active.begin(), recorded.active.end(), is_kept);
}

MissingData DefinitionMapping::missing_data_of(const Question& question) const {
    if (question.input) {
        return {Unknown::input, std::string{definition()->name(question.input)}};
    }
    const GroupId group = definition()->program().names<TargetInputKind>().scope(question.target_input);
    if (std::find(unknown_groups_.begin(), unknown_groups_.end(), group) != unknown_groups_.end()) {
        return {Unknown::group, std::string{definition()->name(group)}};
    }
    return {Unknown::input, assumption_key(definition()->name(group), definition()->name(question.target_input))};
}

Result<> DefinitionMapping::check_storable() const {
    if (unknown_groups_.empty()) {
        return {};
    }
    const std::string_view name = definition()->name(unknown_groups_.front());
    return Error{fmt::format("not updated: it lacks the target group {}; assume {}=0 to store that group as empty",
                             quote(name), printable(name))};
}

Result<DefinitionMappings> DefinitionMappings::create(DefinitionPtr definition, Assumptions assumptions) {
    if (const Result<> checked = check_assumptions(*definition, assumptions); !checked) {
        return checked.errors();
    }
    DefinitionMappings mappings;
    mappings.definition_ = std::move(definition);
    mappings.assumptions_ = std::move(assumptions);
    return mappings;
}

void DefinitionMappings::forget(BotId bot) {
    for (const auto& mapping : known_) {
        mapping->forget(bot);
    }
}

DefinitionMapping& DefinitionMappings::switch_to(const DefinitionPtr& recorded) {
    for (const auto& mapping : known_) {
        if (mapping->recorded() == recorded) {
            return *(latest_ = mapping.get());
        }
    }
    // A long recording may go through any number of definitions.
    latest_ = nullptr;
    std::erase_if(known_, [](const auto& mapping) { return mapping->recorded().use_count() == 1; });
    latest_ = known_.emplace_back(std::make_unique<DefinitionMapping>(recorded, definition_, assumptions_)).get();
    return *latest_;
}

SnapshotThink::SnapshotThink(const Snapshot& snapshot) : snapshot_(snapshot), thought_(snapshot.thought) {
    // An edited snapshot's `now` counts, whatever time its thought names.
    const Time clock = snapshot.before.clock().value_or(snapshot.now);
    thought_.time = thought_.time == snapshot.now ? snapshot.now : std::max(snapshot.now, clock);

    const DefinitionPtr& definition = snapshot.before.definition();
    const auto is_known = [&](const auto& one) { return definition->index(one.behavior).has_value(); };
    Refusal refusal = snapshot.thought.refusal;
    if (snapshot.senses.definition() != definition) {
        refusal = Refusal::wrong_definition;
    } else if (SensesAccess::refusal(snapshot.senses) != Refusal::none) {
        refusal = SensesAccess::refusal(snapshot.senses);
    } else if (!std::all_of(snapshot.thought.active.begin(), snapshot.thought.active.end(), is_known) ||
               !std::all_of(snapshot.thought.claims.begin(), snapshot.thought.claims.end(), is_known)) {
        refusal = Refusal::foreign_handle;
    }
    if (refusal != Refusal::none) {
        throw_bad_result({Error{"the snapshot holds no decision: " + std::string{to_string(refusal)}}});
    }
}

} // namespace reckon::detail
