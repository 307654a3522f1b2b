#pragma once

#include <reckon/brain.hpp>
#include <reckon/diff.hpp>

#include "regression/input_mapping.hpp"
#include "regression/possible_states.hpp"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// An input whose `default` was changed or removed, or that a kind now sets. Where a file holds the old default, it
/// does not show whether the host set that value or set none. A file of a definition with kinds does show it.
struct EditedDefault {
    std::string key; ///< In `Assumptions`.
    const MappedInput* input = nullptr;
    float old_value = 0; ///< As the new definition numbers it.
};

/// What a think lacks if it depends on whether the host set that input.
MissingData missing_value(const EditedDefault& edited);

/// All of one edit. The senses and brains in each call are of the new definition.
class EditedDefaults {
public:
    /// The mapping outlives it.
    explicit EditedDefaults(const InputMapping& mapping);

    [[nodiscard]] const std::vector<EditedDefault>& all() const noexcept { return defaults_; }
    /// Whether an assumption replaces an old default with another value.
    [[nodiscard]] bool replaces_values() const noexcept;

    /// Puts the assumed values in place of the old defaults.
    void assume(Senses& senses) const;
    /// The edits whose old defaults in these senses `assume` would replace.
    [[nodiscard]] std::vector<Cause> causes(const Senses& senses) const;

    /// An input with no assumption, for which the think has another outcome if the host did not set it.
    [[nodiscard]] std::optional<MissingData> find_deciding(const Brain& brain, Time now, const Senses& senses,
                                                           Workspace& workspace) const;

    /// An input with no assumption, for which `holds` is true of the senses if the host did not set it, alone or with
    /// others. The thought's targets are tried apart from their rivals.
    [[nodiscard]] const EditedDefault* find_unset(const Senses& senses, const Thought& thought,
                                                  const std::function<bool(const Senses&)>& holds) const;

private:
    std::vector<EditedDefault> defaults_;
};

} // namespace reckon::detail
