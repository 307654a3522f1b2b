#pragma once

#include <reckon/diff.hpp>
#include <reckon/rules.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>

namespace reckon::detail {

/// Counts the thinks that break each rule of one definition.
class BrokenRuleTally {
public:
    BrokenRuleTally(DefinitionPtr definition, std::size_t locations)
        : definition_(std::move(definition)), most_locations_(locations) {}

    /// Counts the rules that one think is known to break.
    void add(std::span<const BrokenRule> broken, const ThinkLocation& location, bool flips);

    /// Fills in `breaking` and `broken_rules`.
    void finish(Diff& diff) &&;

private:
    struct Counted {
        BrokenRuleGroup group{};
        std::unordered_map<BotId, std::size_t> latest{}; ///< The position of each bot's latest such think.
    };

    DefinitionPtr definition_;
    std::size_t most_locations_;
    std::uint64_t thinks_ = 0;
    std::map<std::size_t, Counted> rules_;
};

} // namespace reckon::detail
