#pragma once

#include <reckon/definition.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// A behavior that has a `claim`.
struct ClaimRule {
    BehaviorId behavior{};
    GroupId group{};          ///< A default handle if it has no targets.
    std::uint32_t number = 0; ///< The same for behaviors that share a name.
    ClaimSpec claim{};
};

/// A definition's claims.
class ClaimRules {
public:
    explicit ClaimRules(const Definition& definition);

    /// Those that all its squads share, so that a reload works them out once. It takes a short lock.
    static std::shared_ptr<const ClaimRules> of(const Definition& definition);

    [[nodiscard]] std::span<const ClaimRule> all() const noexcept { return rules_; }

    /// Null if the behavior has no claim, or if it has targets and `has_target` is false, or the reverse.
    [[nodiscard]] const ClaimRule* find(BehaviorId behavior, bool has_target) const noexcept;

    /// The same, for a behavior whose claim has this name. Null for an empty name.
    [[nodiscard]] const ClaimRule* find(std::string_view name, bool has_target) const noexcept;

    /// What takes over a lease of a behavior in `earlier`: that behavior, or else one with its claim's name.
    [[nodiscard]] const ClaimRule* successor(const ClaimRules& earlier, BehaviorId behavior,
                                             bool has_target) const noexcept;

private:
    std::vector<ClaimRule> rules_;     ///< Sorted by behavior.
    std::vector<std::size_t> by_name_; ///< Their positions, sorted by `name_key`.
};

} // namespace reckon::detail
