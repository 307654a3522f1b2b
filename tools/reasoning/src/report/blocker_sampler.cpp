#include "report/blocker_sampler.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/hash.hpp>
#include <reckon/outline.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {
namespace {

/// All of the first this many thinks are explained, half of the next as many, then a third, and so on.
constexpr std::uint64_t thinks_per_stride = 1000;

} // namespace

std::string blocker_cause(const Explanation& explanation, const Candidate& candidate, const BehaviorSpec& spec) {
    const Definition& definition = *explanation.definition;
    if (candidate.obstacles.empty()) {
        return {};
    }
    const Obstacle& obstacle = candidate.obstacles.front();
    if (obstacle.reading) {
        return describe(*candidate.readings[*obstacle.reading].consideration);
    }
    if (obstacle.priority) {
        return std::string{definition.name(obstacle.priority)};
    }
    if (obstacle.rival) {
        return std::string{definition.name(explanation.candidates[*obstacle.rival].behavior)};
    }
    return obstacle.verdict == Verdict::disabled ? fmt::format("{}", fmt::join(spec.set, ", ")) : "";
}

void BlockerSampler::add(const RecordedThink& think, std::span<const std::size_t> numbers,
                         std::span<const BehaviorUse> uses) {
    const std::uint64_t stride = 1 + thinks_ / thinks_per_stride;
    // A hash, because every n-th think could always be the same bot's.
    const bool sampled = mix(0, thinks_++) % stride == 0;
    const auto is_wanted = [&](std::size_t number) {
        return !uses[number].example && (sampled || !tallies_.contains(number));
    };
    if (std::none_of(numbers.begin(), numbers.end(), is_wanted)) {
        return;
    }
    ++explained_;
    const Explanation explanation = think.before.explain(think.now, think.senses, workspace_);
    const Definition& definition = *explanation.definition;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        if (!is_wanted(numbers[index])) {
            continue;
        }
        auto& tallies = tallies_[numbers[index]];
        const BehaviorSpec& spec = definition.resolved().behaviors[index];
        const std::vector<std::size_t> nearest =
            nearest_first(explanation, think.senses, definition.behaviors()[index]);
        const Candidate* candidate = nearest.empty() ? nullptr : &explanation.candidates[nearest.front()];
        const Cause cause = candidate == nullptr
                                ? Cause{std::nullopt, spec.targets}
                                : Cause{candidate->verdict, blocker_cause(explanation, *candidate, spec)};
        const Tally first{.example = {think.before.bot(), think.thought.time}};
        tallies.try_emplace(cause, first).first->second.thinks += sampled ? stride : 1;
    }
}

std::vector<NeverWins> BlockerSampler::never_win(std::span<const BehaviorUse> uses) const {
    std::vector<NeverWins> found;
    for (const auto& [number, tallies] : tallies_) {
        if (uses[number].example) {
            continue;
        }
        double total = 0;
        for (const auto& [cause, tally] : tallies) {
            total += static_cast<double>(tally.thinks);
        }
        std::vector<Blocker>& blockers = found.emplace_back(NeverWins{uses[number].behavior}).blockers;
        for (const auto& [cause, tally] : tallies) {
            blockers.push_back({cause.first, cause.second, static_cast<double>(tally.thinks) / total, tally.example});
        }
        std::stable_sort(blockers.begin(), blockers.end(),
                         [](const Blocker& a, const Blocker& b) { return a.share > b.share; });
    }
    return found;
}

} // namespace reckon::detail
