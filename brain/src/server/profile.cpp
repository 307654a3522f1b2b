#include <reckon/brain.hpp>
#include <reckon/profile.hpp>

#include <algorithm>

namespace reckon {
namespace {

using std::chrono::nanoseconds;

/// Neither is negative.
nanoseconds saturating_sum(nanoseconds a, nanoseconds b) {
    return a + std::min(b, nanoseconds{INT64_MAX} - a);
}

} // namespace

nanoseconds BehaviorProfile::mean() const noexcept {
    return executions == 0 ? nanoseconds{} : total / static_cast<std::int64_t>(executions);
}

std::uint64_t BehaviorProfile::times(Verdict verdict) const noexcept {
    const auto position = static_cast<std::size_t>(verdict);
    return position < verdicts.size() ? verdicts[position] : 0;
}

BehaviorProfile& Profile::entry(std::string_view name) {
    const auto found = behaviors_.find(name);
    return found != behaviors_.end() ? found->second : behaviors_[std::string{name}];
}

void Profile::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    const Definition& definition = *before.definition();
    if (depth_ == ProfileDepth::verdicts) {
        const Explanation explanation = before.explain(now, senses, workspace_);
        for (const Candidate& candidate : explanation.candidates) {
            ++entry(definition.name(candidate.behavior)).verdicts[static_cast<std::size_t>(candidate.verdict)];
        }
    }
    for (const Decision& decision : thought.started) {
        entry(definition.name(decision.behavior)).starts += decision.step == 0 ? 1U : 0U;
    }
}

void Profile::count(BehaviorProfile& figures, nanoseconds time) noexcept {
    ++figures.executions;
    figures.total = saturating_sum(figures.total, std::max(time, nanoseconds{}));
    figures.longest = std::max(figures.longest, time);
}

void Profile::add_execution(const Definition& definition, BehaviorId behavior, nanoseconds time) {
    count(entry(definition.name(behavior)), time);
}

void Profile::merge(const Profile& other) {
    for (const auto& [name, theirs] : other.behaviors_) {
        BehaviorProfile& ours = entry(name);
        ours.starts += theirs.starts;
        ours.executions += theirs.executions;
        ours.total = saturating_sum(ours.total, theirs.total);
        ours.longest = std::max(ours.longest, theirs.longest);
        for (std::size_t i = 0; i < ours.verdicts.size(); ++i) {
            ours.verdicts[i] += theirs.verdicts[i];
        }
    }
}

BehaviorProfile Profile::behavior(std::string_view name) const noexcept {
    const auto found = behaviors_.find(name);
    return found != behaviors_.end() ? found->second : BehaviorProfile{};
}

} // namespace reckon
