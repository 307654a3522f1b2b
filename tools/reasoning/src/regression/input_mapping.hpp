#pragma once

#include <reckon/carry.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/types/recording_stream.hpp>

#include "regression/possible_states.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// The position of the spec that has a name.
template <class Spec> std::optional<std::size_t> position_named(const std::vector<Spec>& specs, std::string_view name) {
    for (std::size_t position = 0; position < specs.size(); ++position) {
        if (specs[position].name == name) {
            return position;
        }
    }
    return std::nullopt;
}

/// The spec that has a name, or null.
template <class Spec> const Spec* spec_named(const std::vector<Spec>& specs, std::string_view name) {
    const std::optional<std::size_t> position = position_named(specs, name);
    return position ? &specs[*position] : nullptr;
}

/// The key of a target's input in `Assumptions`.
std::string assumption_key(std::string_view group, std::string_view input);

/// Whether any kind gives one of the bot's own inputs a value.
bool is_set_by_a_kind(const DefinitionSpec& resolved, const std::string& input);

/// What a recorded think has for an input, in the terms of the new definition.
struct HeldValue {
    enum class Sort : std::uint8_t { value, left_unset, lacking };

    Sort sort = Sort::lacking;
    float number = 0;
    std::uint64_t id = 0;
};

/// An input that the host gives under the new definition, and where a recorded think has it.
struct MappedInput {
    std::string key; ///< In `Assumptions`.
    InputAt at;
    const InputSpec* spec = nullptr;
    std::optional<Value> assumed{};
    bool is_trait = false;       ///< A kind sets it.
    bool gives_duration = false; ///< Directly, or through a formula.

    InputAt from{};
    const InputSpec* recorded = nullptr; ///< Null unless the host gave it under the recorded definition too.
    bool was_trait = false;              ///< A recorded think shows whether the host set it.
    /// A recorded value that stands for none: the default, where the new definition has kinds and the old had not.
    std::optional<float> as_if_unset{};
    /// For each recorded named value, its number now. Empty if the numbers carry over as they are.
    std::vector<std::optional<float>> renumbered{};
    std::string cause{}; ///< Why a think may lack it, unless it is just new or lazy.

    /// Only a lazy input can be without a value in a think, and neither of these may be lazy.
    [[nodiscard]] bool must_be_eager() const noexcept { return is_trait || gives_duration; }
    /// Whether some recorded think may lack it, and nothing is assumed.
    [[nodiscard]] bool may_lack() const noexcept {
        return !assumed && (recorded == nullptr || recorded->lazy || !cause.empty());
    }

    /// A recorded number as the new definition has it, if it takes it.
    [[nodiscard]] std::optional<float> converted(float number) const;
};

struct MappedGroup {
    std::string name;
    std::optional<std::size_t> from{}; ///< None if its targets are not the recorded ones.
    bool is_unknown = false;           ///< And nobody has assumed it to be empty.
    bool gives_duration = false;
    std::string cause{};         ///< Why it is not as recorded, unless it is new.
    bool has_old_points = false; ///< Its `positions` were edited.
    std::vector<MappedInput> inputs{};
};

/// Carries the values that a host gave from a recorded definition to a new one, by name. It outlives neither.
class InputMapping {
public:
    InputMapping(const Definition& recorded, const Definition& edited, const Assumptions& assumptions);

    [[nodiscard]] const std::vector<MappedInput>& own() const noexcept { return own_; }
    /// In the order of the new definition.
    [[nodiscard]] const std::vector<MappedGroup>& groups() const noexcept { return groups_; }

    /// `lane` is a target's position.
    [[nodiscard]] HeldValue held(const MappedInput& input, const RecordedThink& think, std::size_t lane) const;

    /// Fills senses of the new definition, or of its copy from `with_lazy_unknowns`. It returns what the think lacks
    /// and needs before it can score anything.
    std::optional<MissingData> fill(Senses& senses, const RecordedThink& think) const;

    /// The question is of the same definition as the senses.
    [[nodiscard]] MissingData missing_data_of(const Senses& senses, const Question& question) const;
    /// The same for an input's key in `Assumptions`.
    [[nodiscard]] MissingData missing_data_of(const std::string& key) const;

private:
    [[nodiscard]] bool has_trait(const MappedInput& input, const Brain& recorded) const;
    [[nodiscard]] bool try_carry(const MappedInput& input, const RecordedThink& think, std::size_t lane,
                                 Senses& senses) const;

    const Definition& edited_;
    std::vector<MappedInput> own_;
    std::vector<MappedGroup> groups_;
    bool has_same_inputs_ = false;
};

} // namespace reckon::detail
