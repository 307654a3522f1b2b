#pragma once

#include <reckon/brain.hpp>
#include <reckon/internal/program.hpp>

#include <span>
#include <string>
#include <vector>

// Edits that change what an unedited consideration or duration reads: those of derived inputs, traits and kinds.

namespace reckon::detail {

/// The inputs that may have another value for the same senses. It outlives neither definition.
class InputEdits {
public:
    InputEdits(const Definition& recorded, const Definition& edited);

    /// These take parts of the new definition.
    [[nodiscard]] bool affects(NodeId node) const { return affected_[node]; }
    [[nodiscard]] bool affects(const CompiledConsideration& consideration) const;

private:
    const Program& edited_;
    std::vector<bool> affected_;
};

/// The edits that reach one bot in one think, in words. A text is empty if there is no such edit.
class BotEdits {
public:
    /// The senses are of `after`'s definition. All three outlive it.
    BotEdits(const Brain& before, const Brain& after, const Senses& senses)
        : before_(before), after_(after), senses_(senses) {}

    /// Of the inputs that these nodes of the new definition read: `kind sniper: flee_at 5 → 6`.
    [[nodiscard]] std::string inputs_behind(std::span<const NodeId> roots) const;
    /// Of the weight that its kind gives a behavior.
    [[nodiscard]] std::string kind_weight(const std::string& behavior) const;
    /// Whether its kind replaces the behavior's own weight on either side.
    [[nodiscard]] bool has_kind_weight(const std::string& behavior) const;
    /// Of those among its kind's sets that a behavior is in.
    [[nodiscard]] std::string kind_sets(const std::string& behavior) const;

private:
    [[nodiscard]] std::string trait_edit(const InputSpec& before, const InputSpec& after) const;
    [[nodiscard]] std::string of_kind(const std::string& edit) const;

    const Brain& before_;
    const Brain& after_;
    const Senses& senses_;
};

} // namespace reckon::detail
