#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace reckon {

/// Something in a push or a revert that the host's code may not be ready for.
struct LinkChange {
    enum class Kind : std::uint8_t {
        // The definition that was in use had it.
        removed_behavior,
        removed_input,
        removed_group,
        removed_priority,
        removed_set,
        // The host's own definition does not have it.
        new_type,
        new_input,
        new_group,
        // The definition that was in use had it.
        removed_kind,
        removed_param,
    };

    Kind kind{};
    std::string name{}; ///< A target's input is `GROUP.INPUT`. It is cut short at 256 bytes.

    bool operator==(const LinkChange&) const = default;
};

/// The enumerator's name.
[[nodiscard]] std::string to_string(LinkChange::Kind kind);

/// A line for each kind of change, such as `removes the behaviors "flee", "hide"`. It names ten of a kind at most.
[[nodiscard]] std::vector<std::string> describe(std::span<const LinkChange> changes);

} // namespace reckon
