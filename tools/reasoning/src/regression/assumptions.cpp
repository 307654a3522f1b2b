#include <reckon/internal/assumptions.hpp>

#include <reckon/internal/text.hpp>

#include "regression/edited_defaults.hpp"
#include "regression/lazy_unknowns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

/// If an input has the same key as something else, the key counts as the input, which may take any value.
std::map<std::string, Unknown> assumable_keys(const DefinitionSpec& spec) {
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
    for (const BehaviorSpec& behavior : spec.behaviors) {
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

/// Compares one assumption with what one think recorded.
class UseFinder {
public:
    UseFinder(const RecordedThink& think, const EditedDefaults& defaults, const std::string& key, float value)
        : think_(think), definition_(*think.before.definition()), key_(key), value_(value) {
        if (const auto edited = std::ranges::find(defaults.all(), key, &EditedDefault::key);
            edited != defaults.all().end()) {
            old_default_ = edited->old_value;
        }
        compare_own();
        for (const GroupId group : definition_.groups()) {
            compare_group(group);
        }
        compare_claims_and_waits();
    }

    [[nodiscard]] bool is_used() const { return !is_recorded_ || has_gaps_; }
    [[nodiscard]] bool is_overruled() const { return differs_; }

private:
    void compare(std::optional<float> recorded) {
        recorded = recorded == old_default_ ? std::nullopt : recorded;
        is_recorded_ = true;
        has_gaps_ = has_gaps_ || !recorded;
        differs_ = differs_ || (recorded && *recorded != value_);
    }

    void compare_own() {
        if (const auto position = position_of(definition_.spec().inputs, key_)) {
            compare(think_.senses.get(definition_.inputs()[*position]));
        }
        for (const SetId set : definition_.sets()) {
            if (definition_.name(set) == key_) {
                compare(static_cast<float>(think_.before.is_enabled(set)));
            }
        }
    }

    void compare_group(GroupId group) {
        const std::string_view name = definition_.name(group);
        if (!key_.starts_with(name)) {
            return;
        }
        const std::size_t count = think_.senses.targets(group).size();
        if (name == key_) {
            compare(static_cast<float>(count));
        }
        for (const TargetInputId input : definition_.inputs(group)) {
            if (assumption_key(name, definition_.name(input)) == key_) {
                is_recorded_ = true;
                for (std::size_t position = 0; position < count; ++position) {
                    compare(think_.senses.get(input, position));
                }
            }
        }
    }

    void compare_claims_and_waits() {
        for (const Claim& claim : think_.senses.claims()) {
            if (assumption_key(Unknown::claim, definition_.name(claim.behavior)) == key_) {
                compare(static_cast<float>(claim.status == ClaimStatus::granted));
            }
        }
        if (key_.ends_with(assumption_key(Unknown::delay, ""))) {
            for (const WaitState& wait : think_.before.state().waits) {
                if (assumption_key(Unknown::delay, wait.behavior) == key_) {
                    compare(static_cast<float>(wait.ready <= think_.thought.time));
                }
            }
        }
    }

    const RecordedThink& think_;
    const Definition& definition_;
    const std::string& key_;
    float value_;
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
    default:
        return std::string{name};
    }
}

std::optional<bool> assumed(const Assumptions& assumptions, Unknown kind, std::string_view name) {
    const auto found = assumptions.find(assumption_key(kind, name));
    return found != assumptions.end() ? std::optional{found->second != 0} : std::nullopt;
}

Result<> check_assumptions(const Definition& definition, const Assumptions& assumptions) {
    if (assumptions.empty()) {
        return {};
    }
    const std::map<std::string, Unknown> keys = assumable_keys(definition.resolved());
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
        if (found->second == Unknown::group && value != 0) {
            return Error{fmt::format("cannot assume targets for the group {}: only 0, for none", quote(key))};
        }
        if (found->second == Unknown::history && value != 0) {
            return Error{fmt::format("cannot assume earlier stops for {}: only 0, for none", quote(key))};
        }
        if (found->second != Unknown::input && value != 0 && value != 1) {
            return Error{fmt::format("cannot assume a number for {}: only true or false", quote(key))};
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

void count_uses(const Assumptions& assumptions, const EditedDefaults& defaults, const RecordedThink& think,
                std::span<AssumptionUse> uses) {
    auto use = uses.begin();
    for (const auto& [key, value] : assumptions) {
        const UseFinder found{think, defaults, key, value};
        use->used += found.is_used() ? 1U : 0U;
        use->overruled += found.is_overruled() ? 1U : 0U;
        ++use;
    }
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
