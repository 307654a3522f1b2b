#pragma once

#include <reckon/brain.hpp>
#include <reckon/diff.hpp>

#include "regression/possible_states.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// An input whose `default` was changed or removed. Where a file holds the old default, it does not show whether the
/// host set that value or set none.
struct EditedDefault {
    std::string key;              ///< In `Assumptions`.
    std::optional<GroupId> group; ///< Of the new definition. None for one of the bot's own inputs.
    std::size_t index = 0;        ///< Among the new definition's own inputs, or that group's.
    float old_value = 0;
    std::optional<float> new_value;
    std::optional<float> assumed;
};

/// All of one edit. The senses and brains in each call are of the new definition.
class EditedDefaults {
public:
    EditedDefaults(const Definition& recorded, const Definition& edited, const Assumptions& assumptions);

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

private:
    std::vector<EditedDefault> defaults_;
};

} // namespace reckon::detail
