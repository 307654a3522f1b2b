#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition.hpp>
#include <reckon/describe.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Holding thinks to a definition's `[[rule]]`s. See docs/rules.md.

namespace reckon {

/// A behavior, on one target if it has targets.
struct Choice {
    BehaviorId behavior{};
    std::optional<TargetId> target{};

    bool operator==(const Choice&) const = default;
};

/// What one rule asks of one think, whatever was decided.
struct RuleDemand {
    std::size_t rule = 0;          ///< Its position in the spec's `rules`.
    bool runs = false;             ///< True: one of the choices must run. False: none may.
    std::vector<Choice> choices{}; ///< Empty if one must run and none has a target.
};

/// A rule that a think breaks, or may break.
struct BrokenRule {
    std::size_t rule = 0; ///< Its position in the spec's `rules`.
    /// For people, one line: `fire_laser runs on 7 while target.distance < 50 (42 < 50)`.
    std::string text{};
    /// Empty, or the lazy input that was not asked and on which it depends, as a key of `Assumptions`.
    std::string lacking{};
    std::optional<TargetId> target{}; ///< The one that the text names.
    bool is_position = false;         ///< That target is one, for `position_of`.

    bool operator==(const BrokenRule&) const = default;
};

/// Keep it: making one compiles the rules. One thread uses it at a time.
class RuleChecker {
public:
    /// `definition` is not null.
    explicit RuleChecker(const DefinitionPtr& definition);
    /// One that was moved from may only be assigned to or destroyed.
    RuleChecker(RuleChecker&& other) noexcept;
    RuleChecker& operator=(RuleChecker&& other) noexcept;
    ~RuleChecker();

    /// Each rule at most once, in the spec's order. The think is of this definition, or was carried over to it. A
    /// refused think breaks none. `names` are for the texts.
    std::vector<BrokenRule> broken(const Brain& before, const Senses& senses, const Thought& thought,
                                   const TargetNames& names = {});

    /// What the rules whose conditions are known to hold ask of that think.
    std::vector<RuleDemand> demands(const Brain& before, const Senses& senses, const Thought& thought);

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
