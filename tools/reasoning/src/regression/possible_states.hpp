#pragma once

#include <reckon/carry.hpp>
#include <reckon/types/state.hpp>

#include <functional>
#include <string>
#include <vector>

namespace reckon::detail {

/// Something that a think needs and its file lacks.
struct MissingData {
    Unknown kind = Unknown::input;
    std::string key{};           ///< In `Assumptions`.
    std::string cause{};         ///< For people. Empty where the kind says it all.
    bool has_old_points = false; ///< It is a group whose `positions` were edited.
};

/// One unknown part of a state, and the other things that it could be.
struct Uncertainty {
    MissingData lacking;
    std::vector<std::function<void(BrainState&)>> alternatives;
};

/// The states that a recorded bot could have had under the new definition.
struct PossibleStates {
    /// The one that lets most behaviors run: unknown sets are on, unknown waits are over, and no unknown stop happened.
    BrainState permissive;
    std::vector<Uncertainty> uncertainties{};
};

/// An uncertainty that can change the decision, or null. `differs` says whether a state decides otherwise than the
/// permissive one. It tries each alternative alone, and then their combinations: all, unless there are very many.
const Uncertainty* find_deciding_uncertainty(const PossibleStates& states,
                                             const std::function<bool(const BrainState&)>& differs);

} // namespace reckon::detail
