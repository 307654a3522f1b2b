#include "report/mark_tally.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::size_t most_mark_names = 1000;

} // namespace

void MarkTally::add(const Mark& mark) {
    if (sums_.size() == most_mark_names && !sums_.contains(mark.name)) {
        ++others_;
        last_ = nullptr;
        return;
    }
    last_ = &sums_[mark.name];
    if (MarkCount& count = last_->count; count.marks++ == 0) {
        count.name = mark.name;
        count.first_time = mark.time;
    }
}

void MarkTally::observe(const Example& latest, std::span<const std::size_t> behaviors) {
    if (last_ == nullptr) {
        return;
    }
    ++last_->count.observed;
    last_->count.example = last_->count.example.value_or(latest);
    for (const std::size_t behavior : behaviors) {
        ++last_->running.try_emplace(behavior, Seen{.example = latest}).first->second.times;
    }
}

std::vector<MarkCount> MarkTally::counts(std::span<const BehaviorUse> uses) const {
    std::vector<MarkCount> found;
    for (const auto& [name, sum] : sums_) {
        MarkCount& count = found.emplace_back(sum.count);
        for (const auto& [behavior, seen] : sum.running) {
            count.running.push_back({uses[behavior].behavior,
                                     static_cast<double>(seen.times) / static_cast<double>(count.observed),
                                     seen.example});
        }
        std::stable_sort(count.running.begin(), count.running.end(),
                         [](const RunningAtMark& a, const RunningAtMark& b) { return a.share > b.share; });
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const MarkCount& a, const MarkCount& b) { return a.marks > b.marks; });
    return found;
}

} // namespace reckon::detail
