#include "regression/edited_defaults.hpp"

#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "regression/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace reckon::detail {
namespace {

/// Values of one input that the host may not have set.
struct MaybeUnset {
    const EditedDefault* input;
    std::vector<std::size_t> lanes{}; ///< Just 0 for one of the bot's own inputs.
};

MaybeUnset at_old_default(const EditedDefault& input, const Senses& senses) {
    MaybeUnset found{&input};
    InputAt at = input.input->at;
    for (const std::size_t lanes = at.group ? SensesAccess::group(senses, *at.group).count : 1; at.lane < lanes;
         ++at.lane) {
        if (SensesAccess::number(senses, at) == input.old_value) {
            found.lanes.push_back(at.lane);
        }
    }
    return found;
}

void overwrite(Senses& senses, const MaybeUnset& values, std::optional<float> value) {
    const InputAt& at = values.input->input->at;
    for (const std::size_t lane : values.lanes) {
        SensesAccess::set_number(senses, {at.group, at.input, lane},
                                 value.value_or(std::bit_cast<float>(not_asked_bits)));
    }
}

/// What the senses hold if the host sets nothing. None leaves a trait to the bot's kind.
std::optional<float> value_if_unset(const MappedInput& input) {
    return input.is_trait ? std::nullopt : input.spec->default_value;
}

std::optional<float> assumed_number(const MappedInput& input) {
    return input.assumed && *input.assumed != std::nullopt ? std::optional{input.assumed->number()} : std::nullopt;
}

std::string default_text(const MappedInput& input, std::optional<float> number, std::string_view otherwise) {
    return number ? value_text(typed_value(input.spec->type, *number), *input.spec) : std::string{otherwise};
}

/// The host may have set an input for some targets only. So the chosen targets are tried apart from their rivals.
void add_parts(std::vector<MaybeUnset>& parts, const MaybeUnset& values, const Senses& senses, const Thought& thought) {
    MaybeUnset chosen{values.input};
    MaybeUnset others{values.input};
    const std::optional<std::size_t> group = values.input->input->at.group;
    for (const std::size_t lane : values.lanes) {
        const auto is_on_it = [&](const Decision& decision) {
            return group && decision.target == SensesAccess::group(senses, *group).ids[lane];
        };
        (std::any_of(thought.active.begin(), thought.active.end(), is_on_it) ? chosen : others).lanes.push_back(lane);
    }
    for (MaybeUnset* part : {&chosen, &others}) {
        if (!part->lanes.empty()) {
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

bool replaces_value(const EditedDefault& edited) {
    return edited.input->assumed && assumed_number(*edited.input) != edited.old_value;
}

} // namespace

MissingData missing_value(const EditedDefault& edited) {
    const MappedInput& input = *edited.input;
    const std::string now =
        input.is_trait ? "a kind now replaces" : "is now " + default_text(input, input.spec->default_value, "gone");
    return {Unknown::input, edited.key,
            fmt::format("the file does not say whether the host set it to {}, or left it at its default, which {}",
                        default_text(input, edited.old_value, ""), now)};
}

EditedDefaults::EditedDefaults(const InputMapping& mapping) {
    const auto add = [&](const std::vector<MappedInput>& inputs) {
        for (const MappedInput& input : inputs) {
            const InputSpec* old = input.recorded;
            const bool holds_default = old != nullptr && old->default_value && !old->lazy && !input.was_trait;
            if (const std::optional<float> was = holds_default ? input.converted(*old->default_value) : std::nullopt;
                was && was != value_if_unset(input)) {
                defaults_.push_back({input.key, &input, *was});
            }
        }
    };
    add(mapping.own());
    for (const MappedGroup& group : mapping.groups()) {
        add(group.inputs);
    }
}

bool EditedDefaults::replaces_values() const noexcept {
    return std::ranges::any_of(defaults_, replaces_value);
}

void EditedDefaults::assume(Senses& senses) const {
    for (const EditedDefault& input : defaults_) {
        if (replaces_value(input)) {
            overwrite(senses, at_old_default(input, senses), assumed_number(*input.input));
        }
    }
}

std::vector<Cause> EditedDefaults::causes(const Senses& senses) const {
    std::vector<Cause> causes;
    for (const EditedDefault& edited : defaults_) {
        if (replaces_value(edited) && !at_old_default(edited, senses).lanes.empty()) {
            const MappedInput& input = *edited.input;
            const std::string name = printable(edited.key);
            const std::string now = default_text(input, value_if_unset(input), input.is_trait ? "the kind's" : "none");
            causes.push_back({.change = fmt::format("input {}: default {}{}{}", name,
                                                    default_text(input, edited.old_value, ""), arrow, now),
                              .effect = fmt::format("{} is assumed to be {}", name,
                                                    default_text(input, assumed_number(input), "left to the kind"))});
        }
    }
    return causes;
}

std::optional<MissingData> EditedDefaults::find_deciding(const Brain& brain, Time now, const Senses& senses,
                                                         Workspace& workspace) const {
    const auto is_open = [&](const EditedDefault& input) {
        return !input.input->assumed && !at_old_default(input, senses).lanes.empty();
    };
    if (std::ranges::none_of(defaults_, is_open)) {
        return std::nullopt;
    }
    const ThinkOutcome as_recorded{brain, now, senses, workspace};
    const EditedDefault* found = find_unset(senses, as_recorded.thought, [&](const Senses& other) {
        return !ThinkOutcome{brain, now, other, workspace}.is_like(as_recorded);
    });
    return found != nullptr ? std::optional{missing_value(*found)} : std::nullopt;
}

const EditedDefault* EditedDefaults::find_unset(const Senses& senses, const Thought& thought,
                                                const std::function<bool(const Senses&)>& holds) const {
    std::vector<MaybeUnset> parts;
    for (const EditedDefault& input : defaults_) {
        if (!input.input->assumed) {
            add_parts(parts, at_old_default(input, senses), senses, thought);
        }
    }
    const auto holds_without = [&](const auto& is_unset) {
        Senses other = senses;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (is_unset(i)) {
                overwrite(other, parts[i], value_if_unset(*parts[i].input->input));
            }
        }
        return holds(other);
    };
    for (std::size_t alone = 0; alone < parts.size(); ++alone) {
        if (holds_without([&](std::size_t i) { return i == alone; })) {
            return parts[alone].input;
        }
    }
    // Then every combination. If there are too many, the first two parts, the first three, and so on.
    constexpr std::size_t most_combined = 6;
    const bool is_exhaustive = parts.size() <= most_combined;
    for (std::size_t mask = 3; is_exhaustive && mask < (std::size_t{1} << parts.size()); ++mask) {
        if (!std::has_single_bit(mask) && holds_without([&](std::size_t i) { return ((mask >> i) & 1U) != 0; })) {
            return parts[static_cast<std::size_t>(std::countr_zero(mask))].input;
        }
    }
    for (std::size_t last = 1; !is_exhaustive && last < parts.size(); ++last) {
        if (holds_without([&](std::size_t i) { return i <= last; })) {
            return parts[last].input;
        }
    }
    return nullptr;
}

} // namespace reckon::detail
