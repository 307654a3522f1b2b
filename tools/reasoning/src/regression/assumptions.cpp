#include <reckon/internal/assumptions.hpp>

#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "regression/definition_mapping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

/// If an input has the same key as something else, the key counts as the input, which may take any value.
std::map<std::string, Unknown> assumable_keys(const Definition& definition) {
    const DefinitionSpec& spec = definition.resolved();
    std::map<std::string, Unknown> keys;
    const auto add = [&](Unknown kind, std::string_view name) { keys.emplace(assumption_key(kind, name), kind); };
    for (const InputSpec& input : spec.inputs) {
        add(Unknown::input, input.name);
    }
    for (const std::string& set : spec.sets) {
        add(Unknown::set, set);
    }
    for (const GroupSpec& group : spec.groups) {
        add(Unknown::group, group.name);
        for (const InputSpec& input : group.inputs) {
            add(Unknown::input, assumption_key(group.name, input.name));
        }
    }
    for (const KindSpec& kind : spec.kinds) {
        add(Unknown::kind, kind.name);
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        if (definition.program().has_graces) {
            add(Unknown::grace, behavior.name);
        }
        add(Unknown::history, behavior.name);
        add(Unknown::history, behavior.type);
        if (behavior.claim) {
            add(Unknown::claim, behavior.name);
        }
        if (behavior.delay != TimeRange{}) {
            add(Unknown::delay, behavior.name);
        }
    }
    return keys;
}

Result<> check_assumed_input(const Definition& definition, const std::string& key, Value value) {
    const InputSpec& input = *assumed_input(definition, key);
    if (is_derived(input)) {
        return Error{fmt::format("cannot assume {}: it is derived, so assume the inputs that it reads", quote(key))};
    }
    if (!accepts(input, value) && !(value == std::nullopt && is_set_by_a_kind(definition.resolved(), key))) {
        return Error{
            fmt::format("cannot assume that for {}: it takes {}", quote(key), type_text(input.type, input.values))};
    }
    return {};
}

Result<> check_assumed(const Definition& definition, const std::string& key, Unknown kind, Value value) {
    if (kind == Unknown::input) {
        return check_assumed_input(definition, key, value);
    }
    if (kind == Unknown::group && value != 0 && !has_positions(definition, definition.group(key).value())) {
        return Error{fmt::format("cannot assume targets for the group {}: only 0, for none", quote(key))};
    }
    if (kind == Unknown::history && value != 0) {
        return Error{fmt::format("cannot assume earlier stops for {}: only 0, for none", quote(key))};
    }
    if (value != 0 && value != 1) {
        return Error{fmt::format("cannot assume a number for {}: only true or false", quote(key))};
    }
    return {};
}

/// Whether a think might keep its recorded decision, for some value of `key`.
bool may_stay_without(const std::string& key, const RecordedThink& think, const DefinitionPtr& edited,
                      const Assumptions& others, Workspace& workspace) {
    try {
        DefinitionMapping mapping{think.before.definition(), edited, others};
        Brain brain = think.before;
        mapping.bind(brain);
        const Redecision decided = mapping.decide(brain, think, workspace);
        return decided.lacking && decided.lacking->key == key && !decided.flips_anyway;
    } catch (const BadResult&) {
        return false; // The definition has no room for an unknown group.
    }
}

/// Compares one assumption with what one think recorded.
class UseFinder {
public:
    UseFinder(const RecordedThink& think, const DefinitionMapping& mapping, const std::string& key, Value value)
        : think_(think), definition_(*think.before.definition()), mapping_(mapping), key_(key), value_(value) {
        const std::vector<EditedDefault>& defaults = mapping.defaults().all();
        if (const auto edited = std::ranges::find(defaults, key, &EditedDefault::key); edited != defaults.end()) {
            old_default_ = edited->old_value;
        }
        compare_inputs(mapping.inputs().own(), 1);
        for (const MappedGroup& group : mapping.inputs().groups()) {
            compare_group(group);
        }
        compare_sets_and_kind();
        compare_claims_and_waits();
    }

    [[nodiscard]] bool is_used() const { return !is_recorded_ || has_gaps_; }
    [[nodiscard]] bool is_overruled() const { return differs_; }

private:
    void compare(Value recorded) {
        is_recorded_ = true;
        differs_ = differs_ || recorded != value_;
    }

    void compare_input(const MappedInput& input, const HeldValue& held) {
        if (held.sort == HeldValue::Sort::left_unset) {
            const bool is_default = input.as_if_unset && value_.number() == input.spec->default_value;
            compare(is_default ? value_ : std::nullopt);
        } else if (held.sort == HeldValue::Sort::lacking || held.number == old_default_) {
            has_gaps_ = true;
        } else if (input.spec->type == InputType::id) {
            compare(typed_value(InputType::id, held.number, held.id));
        } else {
            compare(held.number == value_.number() && value_ != std::nullopt ? value_ : held.number);
        }
    }

    void compare_inputs(const std::vector<MappedInput>& inputs, std::size_t lanes) {
        if (const auto input = std::ranges::find(inputs, key_, &MappedInput::key); input != inputs.end()) {
            is_recorded_ = input->recorded != nullptr;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                compare_input(*input, mapping_.inputs().held(*input, think_, lane));
            }
        }
    }

    void compare_group(const MappedGroup& group) {
        if (!group.from || !key_.starts_with(group.name)) {
            return;
        }
        const std::size_t count = SensesAccess::group(think_.senses, *group.from).count;
        if (group.name == key_ && group.cause.empty()) {
            compare(count);
        }
        compare_inputs(group.inputs, count);
    }

    void compare_sets_and_kind() {
        for (const SetId set : definition_.sets()) {
            if (definition_.name(set) == key_) {
                compare(think_.before.is_enabled(set));
            }
        }
        const std::string kind{definition_.name(think_.before.kind())};
        if (key_.ends_with(assumption_key(Unknown::kind, "")) && !mapping_.lacks_kind(kind)) {
            compare(key_ == assumption_key(Unknown::kind, kind));
        }
    }

    void compare_claims_and_waits() {
        has_gaps_ = has_gaps_ || mapping_.has_assumed_claim(key_);
        for (const Claim& claim : think_.senses.claims()) {
            if (assumption_key(Unknown::claim, definition_.name(claim.behavior)) == key_) {
                compare(claim.status == ClaimStatus::granted);
            }
        }
        if (key_.ends_with(assumption_key(Unknown::delay, ""))) {
            for (const WaitState& wait : think_.before.state().waits) {
                if (assumption_key(Unknown::delay, wait.behavior) == key_) {
                    compare(wait.ready <= think_.thought.time);
                }
            }
        }
    }

    const RecordedThink& think_;
    const Definition& definition_;
    const DefinitionMapping& mapping_;
    const std::string& key_;
    Value value_;
    std::optional<float> old_default_; ///< If it was edited. The host may not have set that value.
    bool is_recorded_ = false;
    bool has_gaps_ = false;
    bool differs_ = false;
};

} // namespace

std::string assumption_key(Unknown kind, std::string_view name) {
    switch (kind) {
    case Unknown::claim:
        return assumption_key(name, "claim");
    case Unknown::delay:
        return assumption_key(name, "waited");
    case Unknown::history:
        return assumption_key(name, "history");
    case Unknown::kind:
        return assumption_key(name, "kind");
    case Unknown::grace:
        return assumption_key(name, "held");
    default:
        return std::string{name};
    }
}

std::optional<bool> assumed(const Assumptions& assumptions, Unknown kind, std::string_view name) {
    const auto found = assumptions.find(assumption_key(kind, name));
    return found != assumptions.end() ? std::optional{found->second != 0} : std::nullopt;
}

const InputSpec* assumed_input(const Definition& definition, const std::string& key) {
    const DefinitionSpec& spec = definition.resolved();
    if (const InputSpec* own = spec_named(spec.inputs, key)) {
        return own;
    }
    for (const GroupSpec& group : spec.groups) {
        for (const InputSpec& input : group.inputs) {
            if (assumption_key(group.name, input.name) == key) {
                return &input;
            }
        }
    }
    return nullptr;
}

Result<> check_assumptions(const Definition& definition, const Assumptions& assumptions) {
    if (assumptions.empty()) {
        return {};
    }
    const std::map<std::string, Unknown> keys = assumable_keys(definition);
    const std::string* kind = nullptr;
    for (const auto& [key, value] : assumptions) {
        const auto found = keys.find(key);
        if (found == keys.end()) {
            std::vector<std::string_view> known;
            known.reserve(keys.size());
            for (const auto& entry : keys) {
                known.emplace_back(entry.first);
            }
            return Error{
                fmt::format("cannot assume {}: the definition has no such input, target group, set, claim or delay{}",
                            quote(key), suggestion(key, known))};
        }
        if (Result<> checked = check_assumed(definition, key, found->second, value); !checked) {
            return checked;
        }
        if (found->second == Unknown::kind && value == 1) {
            if (kind != nullptr) {
                return Error{fmt::format("cannot assume both {} and {}: a bot has one kind", quote(*kind), quote(key))};
            }
            kind = &key;
        }
    }
    return {};
}

std::vector<AssumptionUse> no_uses(const Assumptions& assumptions) {
    std::vector<AssumptionUse> uses;
    uses.reserve(assumptions.size());
    for (const auto& assumption : assumptions) {
        uses.push_back({assumption.first});
    }
    return uses;
}

void count_uses(const Assumptions& assumptions, const DefinitionMapping& mapping, const RecordedThink& think,
                std::span<AssumptionUse> uses) {
    auto use = uses.begin();
    for (const auto& [key, value] : assumptions) {
        const UseFinder found{think, mapping, key, value};
        use->used += found.is_used() ? 1U : 0U;
        use->overruled += found.is_overruled() ? 1U : 0U;
        ++use;
    }
}

std::vector<Cause> assumptions_behind(const RecordedThink& think, const DefinitionPtr& edited,
                                      const Assumptions& assumptions, Workspace& workspace) {
    std::vector<Cause> causes;
    for (const auto& [key, value] : assumptions) {
        const Unknown kind = assumable_keys(*edited).at(key);
        if (kind == Unknown::delay || kind == Unknown::history || kind == Unknown::grace) {
            continue;
        }
        Assumptions others = assumptions;
        others.erase(key);
        if (!may_stay_without(key, think, edited, others, workspace)) {
            continue;
        }
        std::string text = value == 0 ? "false" : "true";
        std::string effect;
        if (kind == Unknown::input) {
            text = value == std::nullopt ? "none" : value_text(value, *assumed_input(*edited, key));
        } else if (kind == Unknown::group) {
            text = value == 0 ? "0" : "1";
            effect = printable(key) + (value == 0 ? " has no targets" : " has the recorded points");
        }
        causes.push_back({.kind = CauseKind::assumption,
                          .change = fmt::format("the assumption {}={}", printable(key), text),
                          .effect = std::move(effect)});
    }
    return causes;
}

void add_uses(std::span<AssumptionUse> total, std::span<const AssumptionUse> more) {
    for (std::size_t i = 0; i < more.size(); ++i) {
        total[i].used += more[i].used;
        total[i].overruled += more[i].overruled;
    }
}

std::vector<std::string> overruled_warnings(std::span<const AssumptionUse> uses) {
    std::vector<std::string> warnings;
    for (const AssumptionUse& use : uses) {
        if (use.overruled > 0) {
            warnings.push_back(fmt::format("the value assumed for {} gave way to the file's own in {}", quote(use.key),
                                           counted(use.overruled, "think")));
        }
    }
    return warnings;
}

std::vector<Error> ignored_assumptions(std::span<const AssumptionUse> uses) {
    std::vector<Error> errors;
    for (const AssumptionUse& use : uses) {
        if (use.used == 0 && use.overruled > 0) {
            errors.push_back({fmt::format("the value assumed for {} was never used: an assumption only fills in what a "
                                          "snapshot or a recording lacks. To try another value, write a scenario",
                                          quote(use.key))});
        }
    }
    return errors;
}

} // namespace reckon::detail
