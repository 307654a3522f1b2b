#include "stored/refusal_run.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {

RecordedRefusal refusal_of(const Brain& brain, Time now, const Thought& thought) {
    if (!thought) {
        return {brain.bot(), now, now, 1, 0, describe_refusal(thought, *brain.definition())};
    }
    const std::string cause = fmt::format("targets past the limit of {} in a group were left out", limits::targets);
    return {brain.bot(), thought.time, thought.time, 1, thought.targets_left_out, cause};
}

bool RefusalRun::try_extend(const RecordedRefusal& next) noexcept {
    if (!run_ || run_->cause != next.cause) {
        return false;
    }
    run_->to = next.to;
    run_->targets_left_out = std::max(run_->targets_left_out, next.targets_left_out);
    ++run_->thinks;
    return true;
}

void RefusalRun::begin(const RecordedRefusal& first) {
    run_ = first;
    mark_written();
}

const RecordedRefusal* RefusalRun::unwritten() const noexcept {
    return run_ && run_->thinks > written_thinks_ ? &*run_ : nullptr;
}

void RefusalRun::mark_written() noexcept {
    written_thinks_ = run_->thinks;
    written_at_ = run_->to;
}

} // namespace reckon::detail
