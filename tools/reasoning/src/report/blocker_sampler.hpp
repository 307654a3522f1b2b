#pragma once

#include <reckon/report.hpp>

#include <map>
#include <span>
#include <utility>
#include <vector>

namespace reckon::detail {

/// The gate, priority, rival or sets behind a candidate's result, as in `Blocker::cause`. `spec` is its behavior's.
std::string blocker_cause(const Explanation& explanation, const Candidate& candidate, const BehaviorSpec& spec);

/// Explains an ever smaller share of the thinks, and counts what stops each behavior that has not run yet.
class BlockerSampler {
public:
    /// `numbers` has the position in `uses` of each behavior of the think's definition.
    void add(const RecordedThink& think, std::span<const std::size_t> numbers, std::span<const BehaviorUse> uses);

    [[nodiscard]] std::vector<NeverWins> never_win(std::span<const BehaviorUse> uses) const;
    [[nodiscard]] std::uint64_t explained() const noexcept { return explained_; }

private:
    using Cause = std::pair<std::optional<Verdict>, std::string>;

    struct Tally {
        std::uint64_t thinks = 0; ///< That the samples stand for.
        Example example{};
    };

    std::map<std::size_t, std::map<Cause, Tally>> tallies_;
    std::uint64_t thinks_ = 0;
    std::uint64_t explained_ = 0;
    Workspace workspace_;
};

} // namespace reckon::detail
