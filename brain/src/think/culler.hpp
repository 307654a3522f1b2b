#pragma once

#include "think/think_context.hpp"

namespace reckon::detail {

/// Rules behaviors out before they are scored: those whose upper bound is too low, whose set is off, whose priority's
/// `requires` fail, or whose group is empty. It never rules out a running candidate.
class Culler {
public:
    /// `filled` has a bit for each group with targets.
    Culler(const ThinkContext& context, Mask filled) : context_(context), filled_(filled), unbounded_groups_(filled) {}

    /// Bounds every behavior by the bot's own inputs. Call it first, once the context knows what still runs.
    void begin();

    /// False if all of these behaviors have been ruled out so far.
    [[nodiscard]] bool any_may_be_viable(const std::vector<BehaviorBits>& behaviors) const;

    /// Tightens these behaviors' bounds by their targets, if that is not done yet, and returns those that can still
    /// score `floor`.
    TileBits cull(const BehaviorBits& behaviors, float floor);

    /// The priorities whose `requires` may pass.
    [[nodiscard]] Mask open_priorities() const { return open_; }

    /// Makes `nan_inputs` count again, as a lazy input was answered with NaN.
    void note_nan_answer();

    /// The first input that has neither a default nor a value. Such an input holds a NaN, so only senses with a NaN are
    /// searched.
    [[nodiscard]] std::optional<Question> find_unset() const {
        const Mask groups = (groups_may_have_nan_ | unbounded_groups_) & context_.program.groups_with_required;
        return own_may_have_nan_ || groups != 0
                   ? SensesAccess::find_unset(context_.senses, own_may_have_nan_ ? context_.own : nullptr, groups)
                   : std::nullopt;
    }

    /// How many of the values that were given or answered so far are NaN.
    [[nodiscard]] std::uint32_t nan_inputs() const;

private:
    void drop_disabled() const;
    void bound_group(std::size_t group);

    const ThinkContext& context_;
    Mask filled_;
    Mask unbounded_groups_;
    Mask open_ = 0;
    Mask running_groups_ = 0;
    Mask groups_may_have_nan_ = 0; ///< Groups in which bounding met a NaN.
    bool own_may_have_nan_ = false;
};

} // namespace reckon::detail
