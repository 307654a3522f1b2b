#pragma once

#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// What the names in a rule's `never` or `always` stand for.

namespace reckon::detail {

/// A behavior that a name stands for.
struct NamedBehavior {
    std::uint32_t position = 0;
    std::uint32_t steps = 0; ///< A bit for each step that counts: all, unless the name is that of a step's type.

    [[nodiscard]] bool counts_at(std::uint32_t step) const { return (steps >> step & 1U) != 0; }
};

/// Looks up a name as a behavior or, if none has it, as a type. The spec extends no templates, and outlives this.
class BehaviorsByName {
public:
    explicit BehaviorsByName(const DefinitionSpec& spec);

    /// Empty for an unknown name.
    [[nodiscard]] std::span<const NamedBehavior> find(std::string_view name) const;

    /// Each behavior once, in the spec's order.
    [[nodiscard]] std::vector<NamedBehavior> find_all(std::span<const std::string> names) const;

    [[nodiscard]] std::span<const std::string_view> names() const { return names_; }

private:
    std::unordered_map<std::string_view, std::vector<NamedBehavior>> behaviors_;
    std::vector<std::string_view> names_;
};

inline const NameList& names_in(const RuleSpec& rule) {
    return rule.never.empty() ? rule.always : rule.never;
}

} // namespace reckon::detail
