#pragma once

#include "hunt/criteria.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace reckon::detail::hunting {

/// The values that a host could give one input. docs/rules.md states the rules.
struct Domain {
    const InputSpec* spec = nullptr;
    bool is_given = true;  ///< False for a derived input, and for one that keeps its default or its kind's value.
    bool is_trait = false; ///< It is given only to a bot whose kind has no value for it.
    bool is_flag = false;
    bool is_whole = false;
    double low = 0;
    double high = 0;
    std::vector<float> edges{}; ///< Rising, from `low` to `high`: where a comparison turns or a curve bends.
    Value plain{};              ///< Its default, or else the value nearest to 0.

    [[nodiscard]] bool is_id() const { return spec->type == InputType::id; }

    /// The value of the domain that is nearest to this number. Not for an id.
    [[nodiscard]] Value nearest(double number) const;
};

struct GroupDomain {
    std::vector<Domain> inputs{};
    std::size_t most_targets = 0;
    bool shares_ids = false;        ///< Its targets may have the id of the bot, or of another group's target.
    std::optional<float> spacing{}; ///< Of its positions.
    std::size_t reach = 0;          ///< How many times `spacing` a coordinate may be from 0.
};

/// All that the hunt may vary.
struct Space {
    explicit Space(const Criteria& criteria);

    [[nodiscard]] const Domain& domain(const InputIndex& at) const {
        return at.group ? groups[*at.group].inputs[at.input] : own[at.input];
    }

    std::vector<Domain> own;
    std::vector<GroupDomain> groups;
    Mask free_sets = 0;                       ///< Those that no kind has.
    std::vector<std::vector<Duration>> times; ///< For each behavior: the durations after which something changes.
    std::vector<TargetId> written_ids;        ///< Those that formulas have as constants.
    std::vector<std::size_t> claimants;       ///< The behaviors that have a claim.
    std::size_t most_lines = 0;
};

/// The greatest power of ten that is at most this size, or 1 for a size of 0.
double decade_of(double size);

/// Whether a squad's answer for one of these behaviors is also for the other.
bool share_claim(const Definition& definition, BehaviorId first, BehaviorId second);

} // namespace reckon::detail::hunting
