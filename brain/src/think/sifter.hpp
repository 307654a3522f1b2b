#pragma once

#include "think/moment.hpp"

namespace reckon::detail {

/// Rules out what it can before anything is scored: by the sieve, by sets, by what priorities require and by empty
/// groups. It speaks only of candidates that are not running.
class Sifter {
public:
    /// `filled` has a bit for each group with targets.
    Sifter(const Moment& moment, Mask filled) : moment_(moment), filled_(filled), unsifted_(filled) {}

    /// Comes before all else, once the moment knows what still runs. It looks at the bot's own inputs.
    void begin();

    /// Whether those leave any hope for one of these behaviors.
    [[nodiscard]] bool has_hope(const std::vector<BehaviorBits>& behaviors) const;

    /// Those of some behaviors whose bounds in the scratch, with their targets looked at too, are `floor` or more.
    SheetBits reaching(const BehaviorBits& behaviors, float floor);

    /// The priorities whose `requires` leave any hope.
    [[nodiscard]] Mask open_priorities() const { return open_; }

    /// Tells it that a lazy input was answered with NaN.
    void suspect_all();

    /// The first input that has neither a default nor a value. It is a NaN, so most senses need no look.
    [[nodiscard]] std::optional<Question> find_unset() const {
        const Mask groups = (suspect_groups_ | unsifted_) & moment_.program.groups_with_required;
        return suspects_own_ || groups != 0 ? SensesAccess::find_unset(moment_.senses, suspects_own_, groups)
                                            : std::nullopt;
    }

    /// The values given or answered so far that are NaN.
    [[nodiscard]] std::uint32_t nan_inputs() const;

private:
    void drop_disabled() const;
    void sift_group(std::size_t group);

    const Moment& moment_;
    Mask filled_;
    Mask unsifted_;
    Mask open_ = 0;
    Mask running_groups_ = 0;
    Mask suspect_groups_ = 0; ///< Sifted, and not known to be free of NaN.
    bool suspects_own_ = false;
};

} // namespace reckon::detail
