#pragma once

#include <reckon/types/explanation.hpp>

#include "regression/clock_step.hpp"
#include "regression/possible_states.hpp"
#include "regression/unrecorded.hpp"

#include <optional>
#include <vector>

namespace reckon::detail {

/// Since when one behavior's recorded run has failed the new definition's gates that have a `grace`.
class PastLapses {
public:
    /// `grace` outlives it.
    PastLapses(const UnrecordedGrace& grace, const BrainState& first);

    /// Replaces what the run fails, and adds an uncertainty if it may have failed a gate for longer than is known.
    void add_to(PossibleStates& states) const;
    /// Moves past a think, which the new definition explains so.
    void advance(const Explanation& explanation, Time now);
    void move_clock(const ClockStep& step);
    /// For a run that has ended.
    void forget();

    [[nodiscard]] const std::string& behavior() const noexcept { return grace_->behavior; }

private:
    /// When the failure began. None: it may have held at the last think.
    struct Lapse {
        std::optional<Time> earliest{};
        std::optional<Time> latest{};
    };

    const UnrecordedGrace* grace_;
    std::vector<Lapse> lapses_; ///< For each of its subjects.
};

} // namespace reckon::detail
