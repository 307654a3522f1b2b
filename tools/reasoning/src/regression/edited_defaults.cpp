#include "regression/edited_defaults.hpp"

#include <reckon/internal/sensed_text.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>

#include "regression/edits.hpp"
#include "regression/lazy_unknowns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// Values of one input that the host may not have set.
struct MaybeUnset {
    const EditedDefault* input;
    std::vector<TargetId> targets{}; ///< Just 0 for one of the bot's own inputs.
};

MaybeUnset at_old_default(const EditedDefault& input, const Senses& senses) {
    const Definition& definition = *senses.definition();
    MaybeUnset found{&input};
    if (!input.group) {
        found.targets.resize(senses.get(definition.inputs()[input.index]) == input.old_value ? 1 : 0);
        return found;
    }
    const auto targets = senses.targets(*input.group);
    for (std::size_t position = 0; position < targets.size(); ++position) {
        if (senses.get(definition.inputs(*input.group)[input.index], position) == input.old_value) {
            found.targets.push_back(targets[position]);
        }
    }
    return found;
}

void overwrite(Senses& senses, const MaybeUnset& values, std::optional<float> value) {
    const Definition& definition = *senses.definition();
    const EditedDefault& input = *values.input;
    const float given = value.value_or(std::bit_cast<float>(not_asked_bits));
    for (const TargetId id : values.targets) {
        if (!input.group) {
            senses.set(definition.inputs()[input.index], given);
        } else if (const auto target = senses.find_target(*input.group, id)) {
            target->set(definition.inputs(*input.group)[input.index], given);
        }
    }
}

/// The host may have set an input for some targets only. So the chosen targets are tried apart from their rivals.
void add_parts(std::vector<MaybeUnset>& parts, const MaybeUnset& values, const Thought& thought) {
    MaybeUnset chosen{values.input};
    MaybeUnset others{values.input};
    for (const TargetId target : values.targets) {
        const auto is_on_it = [&](const Decision& decision) { return decision.target == target; };
        (std::any_of(thought.active.begin(), thought.active.end(), is_on_it) ? chosen : others)
            .targets.push_back(target);
    }
    for (MaybeUnset* part : {&chosen, &others}) {
        if (!part->targets.empty()) {
            parts.push_back(std::move(*part));
        }
    }
}

/// All that a think leaves behind, so also the waits that it begins and the claims that it requests.
struct ThinkOutcome {
    ThinkOutcome(Brain brain, Time now, const Senses& senses, Workspace& workspace)
        : thought(brain.think(now, senses, workspace)), state(brain.state()) {}

    [[nodiscard]] bool is_like(const ThinkOutcome& other) const {
        const auto is_same = [](const ClaimRequest& a, const ClaimRequest& b) {
            return a.behavior == b.behavior && a.target == b.target;
        };
        return thought.refusal == other.thought.refusal && state == other.state &&
               std::equal(thought.claims.begin(), thought.claims.end(), other.thought.claims.begin(),
                          other.thought.claims.end(), is_same);
    }

    Thought thought;
    BrainState state;
};

MissingData missing_value(const EditedDefault& input) {
    return {
        Unknown::input, input.key,
        fmt::format("the file does not say whether the host set it to {}, or left it at its default, which is now {}",
                    sensed_text(input.old_value), input.new_value ? sensed_text(*input.new_value) : "gone")};
}

bool replaces_value(const EditedDefault& input) {
    return input.assumed && input.assumed != input.old_value;
}

} // namespace

EditedDefaults::EditedDefaults(const Definition& recorded, const Definition& edited, const Assumptions& assumptions) {
    const auto compare = [&](const std::vector<InputSpec>& old, const std::vector<InputSpec>& now,
                             std::optional<GroupId> group) {
        for (std::size_t index = 0; index < now.size(); ++index) {
            const auto position = position_of(old, now[index].name);
            const std::optional<float> was =
                position && !old[*position].lazy ? old[*position].default_value : std::nullopt;
            if (was && was != now[index].default_value) {
                const std::string key = group ? assumption_key(edited.name(*group), now[index].name) : now[index].name;
                const auto given = assumptions.find(key);
                defaults_.push_back({key, group, index, *was, now[index].default_value,
                                     given != assumptions.end() ? std::optional{given->second} : std::nullopt});
            }
        }
    };
    compare(recorded.resolved().inputs, edited.resolved().inputs, std::nullopt);
    for (std::size_t index = 0; index < edited.groups().size(); ++index) {
        const GroupSpec& group = edited.resolved().groups[index];
        if (const auto position = position_of(recorded.resolved().groups, group.name)) {
            compare(recorded.resolved().groups[*position].inputs, group.inputs, edited.groups()[index]);
        }
    }
}

bool EditedDefaults::replaces_values() const noexcept {
    return std::ranges::any_of(defaults_, replaces_value);
}

void EditedDefaults::assume(Senses& senses) const {
    for (const EditedDefault& input : defaults_) {
        if (replaces_value(input)) {
            overwrite(senses, at_old_default(input, senses), input.assumed);
        }
    }
}

std::vector<Cause> EditedDefaults::causes(const Senses& senses) const {
    std::vector<Cause> causes;
    for (const EditedDefault& input : defaults_) {
        if (replaces_value(input) && !at_old_default(input, senses).targets.empty()) {
            const std::string name = printable(input.key);
            causes.push_back(
                {.change = fmt::format("input {}: default {}{}{}", name, sensed_text(input.old_value), arrow,
                                       input.new_value ? sensed_text(*input.new_value) : "none"),
                 .effect = fmt::format("{} is assumed to be {}", name, sensed_text(input.assumed.value_or(0)))});
        }
    }
    return causes;
}

std::optional<MissingData> EditedDefaults::find_deciding(const Brain& brain, Time now, const Senses& senses,
                                                         Workspace& workspace) const {
    std::optional<ThinkOutcome> as_recorded;
    std::vector<MaybeUnset> parts;
    for (const EditedDefault& input : defaults_) {
        if (const MaybeUnset values = at_old_default(input, senses); !input.assumed && !values.targets.empty()) {
            add_parts(parts, values,
                      (as_recorded ? *as_recorded : as_recorded.emplace(brain, now, senses, workspace)).thought);
        }
    }
    if (!as_recorded) {
        return std::nullopt;
    }
    const auto differs_without = [&](const auto& is_unset) {
        Senses other = senses;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (is_unset(i)) {
                overwrite(other, parts[i], parts[i].input->new_value);
            }
        }
        return !ThinkOutcome{brain, now, other, workspace}.is_like(*as_recorded);
    };
    for (std::size_t alone = 0; alone < parts.size(); ++alone) {
        if (differs_without([&](std::size_t i) { return i == alone; })) {
            return missing_value(*parts[alone].input);
        }
    }
    // Then every combination. If there are too many, the first two parts, the first three, and so on.
    constexpr std::size_t most_combined = 6;
    const bool is_exhaustive = parts.size() <= most_combined;
    for (std::size_t mask = 3; is_exhaustive && mask < (std::size_t{1} << parts.size()); ++mask) {
        if (!std::has_single_bit(mask) && differs_without([&](std::size_t i) { return ((mask >> i) & 1U) != 0; })) {
            return missing_value(*parts[static_cast<std::size_t>(std::countr_zero(mask))].input);
        }
    }
    for (std::size_t last = 1; !is_exhaustive && last < parts.size(); ++last) {
        if (differs_without([&](std::size_t i) { return i <= last; })) {
            return missing_value(*parts[last].input);
        }
    }
    return std::nullopt;
}

} // namespace reckon::detail
