#include "regression/definition_mapping.hpp"

#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>

#include "regression/edited_steps.hpp"
#include "regression/lazy_unknowns.hpp"
#include "regression/ruled_out.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace reckon::detail {
namespace {

/// An id that no history is likely to hold a cooldown for.
constexpr TargetId placeholder_target = 0xFFFF'FFFF'7FD1'A2E5;

Mask status_bit(ClaimStatus status) {
    return bit(static_cast<std::size_t>(status));
}

/// The behaviors that share each named claim.
using ClaimSharers = std::map<std::string_view, std::set<std::string_view>>;

ClaimSharers claim_sharers(const Definition& definition) {
    ClaimSharers sharers;
    for (const BehaviorSpec& behavior : definition.resolved().behaviors) {
        if (behavior.claim && !behavior.claim->name.empty()) {
            sharers[behavior.claim->name].insert(behavior.name);
        }
    }
    return sharers;
}

/// A bit for each answer that a squad might not give again: more slots or fewer rivals may free a claim that was taken,
/// and fewer slots or more rivals may cost one that was granted.
Mask uncertain_answers(std::string_view behavior, const ClaimSpec& old, const ClaimSharers& old_sharers,
                       const ClaimSpec& now, const ClaimSharers& new_sharers) {
    const std::set<std::string_view> alone{behavior};
    const std::set<std::string_view>& was = old.name.empty() ? alone : old_sharers.at(old.name);
    const std::set<std::string_view>& is = now.name.empty() ? alone : new_sharers.at(now.name);
    return (now.limit > old.limit || !std::ranges::includes(is, was) ? status_bit(ClaimStatus::taken) : 0) |
           (now.limit < old.limit || !std::ranges::includes(was, is) ? status_bit(ClaimStatus::granted) : 0);
}

/// The middle of the range that a bot draws its delay from.
Duration middle_of_delay(const CompiledBehavior& behavior, const Brain& brain, const Senses& senses) {
    const Duration shortest = timing_for(behavior, Timing::shortest_delay, behavior.delay.from, brain, senses);
    return (shortest +
            std::max(shortest, timing_for(behavior, Timing::longest_delay, behavior.delay.to, brain, senses))) /
           2;
}

/// The reasons of the stops count too, since a timeout starts a back-off.
bool has_same_decisions(const Thought& a, const Thought& b) {
    return std::ranges::equal(a.stopped, b.stopped, {}, &Stop::reason, &Stop::reason) &&
           std::equal(
               a.active.begin(), a.active.end(), b.active.begin(), b.active.end(),
               [](const Decision& x, const Decision& y) { return x.behavior == y.behavior && x.target == y.target; });
}

} // namespace

DefinitionMapping::DefinitionMapping(DefinitionPtr recorded, DefinitionPtr edited, const Assumptions& assumptions)
    : recorded_(std::move(recorded)), edited_(std::move(edited)), inputs_(*recorded_, *edited_, assumptions),
      senses_(with_lazy_unknowns(edited_, inputs_)), defaults_(inputs_),
      unrecorded_(*recorded_, *definition(), assumptions, defaults_.replaces_values()), rules_(definition()),
      has_other_steps_(has_other_steps(*recorded_, *edited_)) {
    for (std::size_t index = 0; index < inputs_.groups().size(); ++index) {
        if (inputs_.groups()[index].is_unknown) {
            unknown_groups_.push_back(definition()->groups()[index]);
        }
    }
    behaviors_.resize(recorded_->program().names<BehaviorKind>().slots().size());
    for (const BehaviorId behavior : recorded_->behaviors()) {
        behaviors_[behavior.slot] = definition()->program().names<BehaviorKind>().find(recorded_->name(behavior));
    }
    map_claims(assumptions);
}

bool DefinitionMapping::lacks_kind(const std::string& recorded) const {
    return unrecorded_.lacks_kind(recorded, *definition());
}

void DefinitionMapping::bind(Brain& brain) const {
    if (has_other_steps_) {
        rebind_keeping_runs(brain, definition());
    } else {
        static_cast<void>(brain.rebind(definition()));
    }
}

void DefinitionMapping::map_claims(const Assumptions& assumptions) {
    const std::vector<BehaviorSpec>& specs = definition()->resolved().behaviors;
    const ClaimSharers old_sharers = claim_sharers(*recorded_);
    const ClaimSharers new_sharers = claim_sharers(*definition());
    uncertain_claims_.resize(behaviors_.size());
    for (std::size_t i = 0; i < recorded_->behaviors().size(); ++i) {
        const BehaviorId behavior = recorded_->behaviors()[i];
        const std::optional<ClaimSpec>& old = recorded_->resolved().behaviors[i].claim;
        const auto index = definition()->index(behaviors_[behavior.slot]);
        if (old && index && specs[*index].claim) {
            uncertain_claims_[behavior.slot] =
                uncertain_answers(specs[*index].name, *old, old_sharers, *specs[*index].claim, new_sharers);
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

std::optional<MissingData> DefinitionMapping::fill(const RecordedThink& think) {
    std::optional<MissingData> lacking = fill_recorded(think);
    defaults_.assume(senses_);
    return lacking;
}

std::optional<MissingData> DefinitionMapping::fill_recorded(const RecordedThink& think) {
    std::optional<MissingData> lacking = inputs_.fill(senses_, think);
    fill_claims(think);
    return lacking;
}

void DefinitionMapping::fill_claims(const RecordedThink& think) {
    for (const Claim& claim : think.senses.claims()) {
        const BehaviorId behavior = behaviors_[claim.behavior.slot];
        if (behavior && (uncertain_claims_[claim.behavior.slot] & status_bit(claim.status)) == 0) {
            senses_.set_claim({behavior, claim.target, claim.status});
        }
    }
    for (AssumedClaim& claim : assumed_claims_) {
        claim.is_used = false;
    }
}

std::optional<ClaimStatus> DefinitionMapping::assumed_status(BehaviorId behavior) const {
    const auto found = std::ranges::find(assumed_claims_, behavior, &AssumedClaim::behavior);
    return found != assumed_claims_.end() ? std::optional{found->status} : std::nullopt;
}

bool DefinitionMapping::has_assumed_claim(const std::string& key) const {
    return std::ranges::any_of(assumed_claims_, [&](const AssumedClaim& claim) {
        return claim.is_used && assumption_key(Unknown::claim, definition()->name(claim.behavior)) == key;
    });
}

/// Answers a request that the file has no answer to. A bot holds no lease that it would not request, so only that one
/// is granted. The behavior's other targets are taken with it, since each would be requested in turn.
bool DefinitionMapping::try_assume_claim(const Thought& thought, Senses& senses, const RecordedThink& think) {
    for (const ClaimRequest& request : thought.claims) {
        const auto claim = std::ranges::find(assumed_claims_, request.behavior, &AssumedClaim::behavior);
        if (claim == assumed_claims_.end() || is_claim_known(request.behavior, request.target, senses, think)) {
            continue;
        }
        claim->is_used = true;
        senses.set_claim({request.behavior, request.target, claim->status});
        if (claim->group && claim->status == ClaimStatus::taken) {
            for (const TargetId target : senses.targets(*claim->group)) {
                if (!is_claim_known(request.behavior, target, senses, think)) {
                    senses.set_claim({request.behavior, target, ClaimStatus::taken});
                }
            }
        }
        return true;
    }
    return false;
}

/// A claim that the recorded bot never asked for looks open, but a bot that wanted it might have held it by now.
bool DefinitionMapping::is_claim_known(BehaviorId behavior, std::optional<TargetId> target, const Senses& senses,
                                       const RecordedThink& think) const {
    const auto was_open = [&](const ClaimRequest& request) {
        return behaviors_[request.behavior.slot] == behavior && request.target == target &&
               !think.senses.claim(request.behavior, target);
    };
    return senses.claim(behavior, target) ||
           std::any_of(think.thought.claims.begin(), think.thought.claims.end(), was_open);
}

/// A run's target in an unknown group may or may not still be there, and losing it would start cooldowns.
std::optional<GroupId> DefinitionMapping::unknown_group_of_a_run(const Brain& brain) const {
    if (unknown_groups_.empty()) {
        return std::nullopt;
    }
    for (const RunState& run : brain.state().runs) {
        const std::size_t behavior = index_in<BehaviorKind>(definition()->program(), run.behavior).value_or(0);
        const auto group = definition()->program().behaviors[behavior].group;
        const bool can_run = brain.weight_scale(definition()->behaviors()[behavior]) > 0;
        if (!run.reported && can_run && group && inputs_.groups()[*group].is_unknown) {
            return definition()->groups()[*group];
        }
    }
    return std::nullopt;
}

std::optional<MissingData> DefinitionMapping::fill_with_placeholders(const RecordedThink& think) {
    if (std::optional<MissingData> lacking = fill(think)) {
        forget(think.before.bot());
        return lacking;
    }
    for (const GroupId group : unknown_groups_) {
        senses_.add_target(group, placeholder_target);
    }
    return std::nullopt;
}

Redecision DefinitionMapping::decide(Brain& brain, const RecordedThink& think, Workspace& workspace) {
    if (std::optional<MissingData> lacking = fill_with_placeholders(think)) {
        return {{.time = think.thought.time}, std::move(lacking)};
    }
    if (follows_bots()) {
        return follow(brain, think, workspace);
    }
    Redecision decided = decide_in(brain, senses_, think, workspace);
    decided.flips_anyway = decided.lacking && !may_agree(brain, think, workspace);
    return decided;
}

Thought DefinitionMapping::decide_with_assumed_claims(const Brain& brain, Senses& senses, const RecordedThink& think,
                                                      Workspace& workspace) {
    Thought thought = brain.decide(think.thought.time, senses, workspace);
    while (!assumed_claims_.empty() && try_assume_claim(thought, senses, think)) {
        thought = brain.decide(think.thought.time, senses, workspace);
    }
    return thought;
}

Redecision DefinitionMapping::decide_in(const Brain& brain, Senses& senses, const RecordedThink& think,
                                        Workspace& workspace) {
    const Time now = think.thought.time;
    Redecision decided{decide_with_assumed_claims(brain, senses, think, workspace)};
    if (const std::optional<GroupId> group = unknown_group_of_a_run(brain)) {
        decided.thought = {
            .time = now,
            .refusal = Refusal::unanswered,
            .unanswered = {.target_input = definition()->inputs(*group).front(), .target = placeholder_target}};
    }
    if (!decided.thought) {
        decided.lacking = inputs_.missing_data_of(senses, decided.thought.unanswered);
    }
    for (const ClaimRequest& request : decided.thought.claims) {
        if (!decided.lacking && !is_claim_known(request.behavior, request.target, senses, think)) {
            decided.lacking = {Unknown::claim, assumption_key(Unknown::claim, definition()->name(request.behavior))};
        }
    }
    if (!decided.lacking && !defaults_.all().empty()) {
        decided.lacking = defaults_.find_deciding(brain, now, senses, workspace);
    }
    return decided;
}

/// Whether some values of what the senses lack may give the recorded decision. In doubt, they may.
bool DefinitionMapping::may_agree(const Brain& brain, const RecordedThink& think, Workspace& workspace) const {
    const auto may_agree_in = [&](const Senses& senses) {
        return may_agree_by_claims(brain, senses, think, workspace);
    };
    return may_agree_in(senses_) || defaults_.find_unset(senses_, think.thought, may_agree_in) != nullptr;
}

/// Tries each answer to each request that the file has none for, and to those that the bot would then make.
bool DefinitionMapping::may_agree_by_claims(const Brain& brain, const Senses& senses, const RecordedThink& think,
                                            Workspace& workspace) const {
    constexpr std::size_t most_tries = 128;
    std::vector<Senses> untried{senses};
    for (std::size_t tries = 0; !untried.empty(); ++tries) {
        const Senses tried = std::move(untried.back());
        untried.pop_back();
        const Thought thought = brain.decide(think.thought.time, tried, workspace);
        if (!thought || tries == most_tries || unknown_group_of_a_run(brain)) {
            return !rules_out(brain, senses, think, workspace);
        }
        if (agree(think.thought, thought)) {
            return true;
        }
        for (const ClaimRequest& request : thought.claims) {
            for (const ClaimStatus status : {ClaimStatus::granted, ClaimStatus::taken}) {
                if (assumed_status(request.behavior).value_or(status) == status &&
                    !is_claim_known(request.behavior, request.target, tried, think)) {
                    untried.emplace_back(tried).set_claim({request.behavior, request.target, status});
                }
            }
        }
    }
    return false;
}

/// Whether one of the recorded decisions is now impossible, for a cause that depends on nothing unknown.
bool DefinitionMapping::rules_out(const Brain& brain, const Senses& senses, const RecordedThink& think,
                                  Workspace& workspace) const {
    if (think.thought.active.empty()) {
        return false;
    }
    const Explanation explanation = brain.explain(think.thought.time, senses, workspace);
    return (explanation.thought || explanation.thought.refusal == Refusal::unanswered) &&
           std::ranges::any_of(think.thought.active, [&](const Decision& old) {
               const BehaviorId behavior = behaviors_[old.behavior.slot];
               return !behavior || is_ruled_out(explanation, behavior, old.target);
           });
}

Brain DefinitionMapping::brain_in(const BrainState& state) const {
    Brain brain{definition(), state.bot};
    static_cast<void>(brain.restore(state).value());
    return brain;
}

Snapshot DefinitionMapping::possible_flip(const Brain& brain, const RecordedThink& think, const Redecision& decided,
                                          Workspace& workspace) const {
    const Time now = think.thought.time;
    for (const Brain& one : {brain, decided.other_state ? brain_in(*decided.other_state) : brain}) {
        Senses senses = senses_;
        Thought thought = one.decide(now, senses, workspace);
        if (thought && agree(think.thought, thought)) {
            for (const ClaimRequest& request : thought.claims) {
                if (!is_claim_known(request.behavior, request.target, senses, think)) {
                    senses.set_claim({request.behavior, request.target, ClaimStatus::granted});
                }
            }
            thought = one.decide(now, senses, workspace);
        }
        if (thought && !agree(think.thought, thought)) {
            return {one, think.now, std::move(senses), thought};
        }
    }
    return {brain, think.now, senses_, brain.decide(now, senses_, workspace)};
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

/// Moves the end of each wait by as much as the middle of its delay moved, where an input gives that. `rebind` cannot.
void DefinitionMapping::retime_waits(BrainState& state, const Brain& brain, const RecordedThink& think) const {
    const auto has_delay_input = [](const CompiledBehavior& behavior) {
        return behavior.reads_input_for(Timing::shortest_delay) || behavior.reads_input_for(Timing::longest_delay);
    };
    for (const WaitState& recorded : think.before.state().waits) {
        const auto wait = std::ranges::find_if(state.waits, [&](const WaitState& one) {
            return one.target == recorded.target && one.behavior == recorded.behavior;
        });
        if (wait == state.waits.end()) {
            continue;
        }
        const Program& old = recorded_->program();
        const Program& now = definition()->program();
        const CompiledBehavior& was = old.behaviors[old.names<BehaviorKind>().at(wait->behavior)];
        const CompiledBehavior& is = now.behaviors[now.names<BehaviorKind>().at(wait->behavior)];
        if (has_delay_input(was) || has_delay_input(is)) {
            wait->ready = after(recorded.ready,
                                middle_of_delay(is, brain, senses_) - middle_of_delay(was, think.before, think.senses));
        }
    }
}

PossibleStates DefinitionMapping::possible_states(Brain& brain, const RecordedThink& think,
                                                  const BrainState& recorded) {
    if (const std::string* kind = unrecorded_.assumed_kind(); kind != nullptr && lacks_kind(recorded.kind)) {
        brain.set_kind(definition()->kind(*kind).value()).value();
    }
    BrainState state = brain.state();
    auto past = pasts_.find(recorded.bot);
    if (past == pasts_.end() || !past->second.leads_to(think, recorded)) {
        retime_waits(state, brain, think);
        BotPast next{unrecorded_, *definition(), recorded, state};
        if (past != pasts_.end()) {
            next.resume(std::move(past->second), *recorded_, recorded);
        }
        past = pasts_.insert_or_assign(recorded.bot, std::move(next)).first;
    }
    return past->second.begin_think(think, recorded, std::move(state), senses_);
}

/// Leaves the brain in the permissive state.
Redecision DefinitionMapping::decide_among(Brain& brain, const PossibleStates& states, const RecordedThink& think,
                                           Workspace& workspace) {
    static_cast<void>(brain.restore(states.permissive).value());
    Redecision decided = decide_in(brain, senses_, think, workspace);
    const auto differs = [&](const BrainState& other) {
        // Assumed answers are put in the senses, and those of another state must not stay there.
        std::optional<Senses> copy = assumed_claims_.empty() ? std::nullopt : std::optional{senses_};
        const Redecision there = decide_in(brain_in(other), copy ? *copy : senses_, think, workspace);
        if (there.lacking || !has_same_decisions(there.thought, decided.thought)) {
            decided.other_state = other;
        }
        return decided.other_state.has_value();
    };
    const auto kind =
        std::ranges::find(states.uncertainties, Unknown::kind, [](const Uncertainty& one) { return one.lacking.kind; });
    if (decided.thought.refusal == Refusal::unset_input && kind != states.uncertainties.end()) {
        decided.lacking = kind->lacking;
    } else if (const Uncertainty* other = decided.lacking ? nullptr : find_deciding_uncertainty(states, differs)) {
        decided.lacking = other->lacking;
    }
    return decided;
}

Redecision DefinitionMapping::follow(Brain& brain, const RecordedThink& think, Workspace& workspace) {
    const BrainState recorded = think.before.state();
    const PossibleStates states = possible_states(brain, think, recorded);
    Redecision decided = decide_among(brain, states, think, workspace);
    const auto may_agree_in = [&](const BrainState& other) { return may_agree(brain_in(other), think, workspace); };
    decided.flips_anyway = decided.lacking && !may_agree(brain, think, workspace) &&
                           find_deciding_uncertainty(states, may_agree_in) == nullptr;
    pasts_.at(recorded.bot).end_think(think, recorded, states, {brain, senses_, decided.thought}, workspace);
    return decided;
}

RuleFindings DefinitionMapping::check_rules(const Brain& brain, const Thought& thought) {
    RuleFindings found;
    const auto doubt = [&](MissingData lacking, std::size_t rule) {
        lacking.cause = fmt::format("the rule {} depends on it{}{}", quote(edited_->resolved().rules[rule].name),
                                    lacking.cause.empty() ? "" : ", and ", lacking.cause);
        found.lacking = found.lacking.value_or(std::move(lacking));
    };
    found.broken = rules_.broken(brain, senses_, thought);
    const std::vector<BrokenRule> as_recorded = found.broken;
    std::erase_if(found.broken, [&](const BrokenRule& one) { return !one.lacking.empty(); });
    for (const BrokenRule& one : as_recorded) {
        if (!one.lacking.empty()) {
            doubt(inputs_.missing_data_of(one.lacking), one.rule);
        }
    }
    std::size_t changed = 0;
    const auto breaks_others = [&](const Senses& senses) {
        const std::vector<BrokenRule> there = rules_.broken(brain, senses, thought);
        const auto [a, b] = std::ranges::mismatch(as_recorded, there, {}, &BrokenRule::rule, &BrokenRule::rule);
        changed = std::min(a != as_recorded.end() ? a->rule : SIZE_MAX, b != there.end() ? b->rule : SIZE_MAX);
        return changed != SIZE_MAX;
    };
    if (const EditedDefault* unset = defaults_.find_unset(senses_, thought, breaks_others)) {
        std::erase_if(found.broken, [&](const BrokenRule& one) { return one.rule == changed; });
        doubt(missing_value(*unset), changed);
    }
    return found;
}

Carried DefinitionMapping::carried(Brain brain, const RecordedThink& think, const Redecision& decided) {
    if (decided.lacking) {
        const Thought refused{
            .time = decided.thought.time, .refusal = Refusal::unanswered, .unanswered = decided.thought.unanswered};
        return {{std::move(brain), think.now, senses_, refused}, decided.lacking->key};
    }
    if (!unknown_groups_.empty()) {
        // The placeholder targets made no difference, and would only clutter an explanation.
        const std::vector<Claim> claims{senses_.claims().begin(), senses_.claims().end()};
        fill(think);
        for (const Claim& claim : claims) {
            if (claim.target != placeholder_target) {
                senses_.set_claim(claim);
            }
        }
    }
    Thought thought = decided.thought;
    thought.time = think.thought.time;
    return {{std::move(brain), think.now, senses_, thought}};
}

Carried DefinitionMapping::carry(const RecordedThink& think, std::span<const Expectation> expectations,
                                 Workspace& workspace) {
    Brain brain = think.before;
    bind(brain);
    const Redecision decided =
        expectations.empty() ? decide(brain, think, workspace) : decide(brain, think, expectations, workspace).decided;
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

Result<> DefinitionMapping::check_storable() const {
    if (unknown_groups_.empty()) {
        return {};
    }
    const std::string_view name = definition()->name(unknown_groups_.front());
    if (spec_named(inputs_.groups(), name)->has_old_points) {
        return Error{fmt::format("not updated: it lacks the new points of {}; assume {}=1 to keep the recorded ones",
                                 quote(name), printable(name))};
    }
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
