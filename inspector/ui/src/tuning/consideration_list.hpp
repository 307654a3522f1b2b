#pragma once

#include <reckon/types/explanation.hpp>
#include <reckon/types/spec.hpp>

#include "tuning/behavior_chain.hpp"
#include "tuning/form.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace reckon::ui {

/// One of a behavior's considerations, or one of the gates that its priority requires.
struct ListedConsideration {
    const Consideration* consideration = nullptr; ///< The shared one, for a `use`.
    std::optional<std::size_t> shared{};          ///< Its index among the spec's shared ones.
    bool required = false;
    const Reading* reading = nullptr; ///< In the think on screen, if that has one.
    SpecPath path{};                  ///< Where `consideration` is written.
    std::size_t link = 0;             ///< Unless it is required: the table of the behavior's chain that lists it.
    std::size_t position = 0;         ///< In that table's list.
};

/// In the order of a candidate's readings. `candidate` may be null.
std::vector<ListedConsideration> list_considerations(const DefinitionSpec& spec, const BehaviorChain& chain,
                                                     const Candidate* candidate);

/// Draws the popup "new consideration" if it is open, and gives what was picked in it. `may_use` offers shared ones.
std::optional<Consideration> choose_consideration(const DefinitionSpec& spec, const BehaviorSpec& behavior,
                                                  bool may_use);

/// The rows, and the buttons that add, copy and remove one of the behavior's own. Both may change `selected`.
/// If many rows follow the selected one, it is repeated under them. Returns the screen y of its last appearance.
float draw_consideration_list(FormContext& context, const std::vector<ListedConsideration>& listed,
                              const DefinitionSpec& spec, BehaviorChain& chain, std::size_t& selected);

} // namespace reckon::ui
