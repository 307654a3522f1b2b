#pragma once

#include "brain/src/moment.hpp"

namespace reckon::detail {

/// Rules out what it can before anything is scored: by the sieve, by sets, by what levels require and by empty groups.
/// What is left is in the scratch's `hopeful` and `bounds`.
class Sifter {
public:
    /// Does what needs only the senses. `filled` has a bit for each group with targets.
    Sifter(const Moment& moment, Mask filled);

    /// Does the rest, once the moment knows what still runs. Returns the levels that may have a choice.
    Mask finish();

    /// The levels whose `requires` leave any hope.
    [[nodiscard]] Mask open_levels() const { return open_; }

    /// Tells it that a lazy input was answered with NaN.
    void suspect_all();

    /// The values given or answered so far that are NaN.
    [[nodiscard]] std::uint32_t nan_inputs() const;

private:
    void sift_group(std::size_t group);

    const Moment& moment_;
    Mask filled_;
    Mask open_;
    Mask suspect_groups_; ///< Those that are not known to be free of NaN.
    bool suspects_own_;
};

} // namespace reckon::detail
