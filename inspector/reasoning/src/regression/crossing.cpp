#include "inspector/reasoning/src/regression/crossing.hpp"

#include "brain/src/senses_access.hpp"
#include "considerations/src/text.hpp"
#include "inspector/reasoning/src/regression/lazier.hpp"

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// An id that no history is likely to hold a cooldown for.
constexpr TargetId stand_in = 0xFFFF'FFFF'7FD1'A2E5;

float assumed_or_not_asked(const Assumptions& assumptions, const std::string& key) {
    const auto found = assumptions.find(key);
    return found != assumptions.end() ? found->second : std::bit_cast<float>(not_asked_bits);
}

std::vector<std::string> assumable_names(const DefinitionSpec& spec) {
    std::vector<std::string> names;
    names.reserve(spec.inputs.size());
    for (const InputSpec& input : spec.inputs) {
        names.push_back(input.name);
    }
    for (const GroupSpec& group : spec.groups) {
        names.push_back(group.name);
        for (const InputSpec& input : group.inputs) {
            names.push_back(assumption_key(group.name, input.name));
        }
    }
    return names;
}

} // namespace

Crossing::Crossing(DefinitionPtr recorded, const DefinitionPtr& wanted, const Assumptions& assumptions)
    : recorded_(std::move(recorded)), senses_(lazier(*recorded_, wanted, assumptions)) {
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
}

void Crossing::map_inputs(const Assumptions& assumptions) {
    for (const InputId input : definition()->inputs()) {
        const std::string name{definition()->name(input)};
        own_.push_back({input, position_of(recorded_->spec().inputs, name), assumed_or_not_asked(assumptions, name)});
    }
}

void Crossing::map_group(GroupId group, const Assumptions& assumptions) {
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

void Crossing::map_values(const Senses& recorded) {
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

void Crossing::fill(const Senses& recorded) {
    senses_.clear();
    if (has_same_inputs_) {
        SensesAccess::copy_values(senses_, recorded);
    } else {
        map_values(recorded);
    }
    for (const Claim& claim : recorded.claims()) {
        if (const BehaviorId behavior = behaviors_[claim.behavior.slot]) {
            senses_.set_claim({behavior, claim.target, claim.status});
        }
    }
}

/// Nobody knows whether such a decision's target is still there, and losing it would start cooldowns.
std::optional<GroupId> Crossing::unknown_group_of_a_run(const Brain& brain) const {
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

Thought Crossing::decide(const Brain& brain, Time now, const Senses& senses, Workspace& workspace) {
    fill(senses);
    for (const GroupId group : unknown_groups_) {
        senses_.add_target(group, stand_in);
    }
    if (const std::optional<GroupId> group = unknown_group_of_a_run(brain)) {
        return {.time = now,
                .refusal = Refusal::unanswered,
                .unanswered = {.target_input = definition()->inputs(*group).front(), .target = stand_in}};
    }
    return brain.decide(now, senses_, workspace);
}

Carried Crossing::carry(const Brain& before, Time now, const Senses& senses, Workspace& workspace) {
    Brain brain = before;
    static_cast<void>(brain.rebind(definition()));
    const Thought thought = decide(brain, now, senses, workspace);
    if (thought && !unknown_groups_.empty()) {
        // The stand-ins made no difference, and would only clutter an explanation.
        fill(senses);
    }
    return {{std::move(brain), now, senses_, thought}, thought ? std::string{} : lacking(thought)};
}

bool Crossing::agree(const Thought& recorded, const Thought& decided) const noexcept {
    const auto is_kept = [&](const Decision& old) {
        return std::any_of(decided.active.begin(), decided.active.end(), [&](const Decision& now) {
            return now.behavior == behaviors_[old.behavior.slot] && now.target == old.target;
        });
    };
    return recorded.active.size() == decided.active.size() &&
           std::all_of(recorded.active.begin(), recorded.active.end(), is_kept);
}

std::optional<std::string> Crossing::forgotten_history() const {
    const Program& before = recorded_->program();
    const Program& wanted = definition()->program();
    for (std::size_t i = 0; i < before.behaviors.size(); ++i) {
        const auto index = definition()->index(behaviors_[recorded_->behaviors()[i].slot]);
        if (!index) {
            continue;
        }
        const CompiledBehavior& old = before.behaviors[i];
        const CompiledBehavior& now = wanted.behaviors[*index];
        if (now.keep_behavior > old.keep_behavior || now.keep_context > old.keep_context ||
            now.retry_after > old.retry_after || wanted.keep_type[now.type] > before.keep_type[old.type]) {
            return "the definition remembers stops of " + quote(before.resolved.behaviors[i].name) +
                   " for longer than the recorded bots did, so flips that need an expired stop are not found; record "
                   "again";
        }
    }
    return std::nullopt;
}

std::string Crossing::lacking(const Thought& refused) const {
    const Question& question = refused.unanswered;
    if (question.input) {
        return std::string{definition()->name(question.input)};
    }
    const GroupId group = definition()->program().names<TargetInputKind>().scope(question.target_input);
    if (std::find(unknown_groups_.begin(), unknown_groups_.end(), group) != unknown_groups_.end()) {
        return std::string{definition()->name(group)};
    }
    return assumption_key(definition()->name(group), definition()->name(question.target_input));
}

Result<> Crossing::check_storable() const {
    if (unknown_groups_.empty()) {
        return {};
    }
    const std::string_view name = definition()->name(unknown_groups_.front());
    return Error{"not updated: it lacks the target group " + quote(name) + "; assume " + printable(name) +
                 "=0 to store that group as empty"};
}

Result<Crossings> Crossings::create(DefinitionPtr definition, Assumptions assumptions) {
    const DefinitionSpec& spec = definition->spec();
    const std::vector<std::string> names = assumable_names(spec);
    const std::vector<std::string_view> known(names.begin(), names.end());
    for (const auto& [key, value] : assumptions) {
        if (std::find(known.begin(), known.end(), key) == known.end()) {
            return Error{"cannot assume " + quote(key) + ": the definition has no such input or target group" +
                         suggestion(key, known)};
        }
        if (value != 0 && position_of(spec.groups, key) && !position_of(spec.inputs, key)) {
            return Error{"cannot assume targets for the group " + quote(key) + ": only 0, for none"};
        }
    }
    Crossings crossings;
    crossings.definition_ = std::move(definition);
    crossings.assumptions_ = std::move(assumptions);
    return crossings;
}

Crossing& Crossings::find(const DefinitionPtr& recorded) {
    for (const auto& crossing : known_) {
        if (crossing->recorded() == recorded) {
            return *(latest_ = crossing.get());
        }
    }
    // A long recording may go through any number of definitions.
    latest_ = nullptr;
    std::erase_if(known_, [](const auto& crossing) { return crossing->recorded().use_count() == 1; });
    latest_ = known_.emplace_back(std::make_unique<Crossing>(recorded, definition_, assumptions_)).get();
    return *latest_;
}

void check_whole(const Snapshot& snapshot) {
    const DefinitionPtr& definition = snapshot.before.definition();
    const auto is_known = [&](const Decision& decision) { return definition->index(decision.behavior).has_value(); };
    Refusal refusal = snapshot.thought.refusal;
    if (snapshot.senses.definition() != definition) {
        refusal = Refusal::wrong_definition;
    } else if (SensesAccess::refusal(snapshot.senses) != Refusal::none) {
        refusal = SensesAccess::refusal(snapshot.senses);
    } else if (!std::all_of(snapshot.thought.active.begin(), snapshot.thought.active.end(), is_known)) {
        refusal = Refusal::foreign_handle;
    }
    if (refusal != Refusal::none) {
        throw_bad_result({Error{"the snapshot holds no decision: " + std::string{to_string(refusal)}}});
    }
}

} // namespace reckon::detail
