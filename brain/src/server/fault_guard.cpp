#include <reckon/fault_guard.hpp>

#include <reckon/internal/text.hpp>

#include <algorithm>

namespace reckon {
namespace {

/// What the call throws, or null.
template <class Callback, class... Arguments>
std::exception_ptr attempt(const Callback& callback, const Arguments&... arguments) {
    try {
        callback.call(arguments...);
        return nullptr;
    } catch (...) {
        std::exception_ptr thrown = std::current_exception();
        if (!thrown) {
            throw; // Not a C++ exception: the unwinding of a cancelled thread must go on.
        }
        return thrown;
    }
}

std::uint64_t latest_run(const Decisions& decisions) {
    std::uint64_t latest = 0;
    for (const Decision& decision : decisions) {
        latest = std::max(latest, decision.run);
    }
    return latest;
}

} // namespace

std::string Fault::message() const {
    if (!thrown) {
        return {};
    }
    try {
        std::rethrow_exception(thrown);
    } catch (const std::exception& exception) {
        return detail::printable(exception.what());
    } catch (...) {
        return "an exception that is not a std::exception";
    }
}

void FaultGuard::count_fault(const Brain& brain, const Decision& decision, Call call) {
    const auto known =
        std::find_if(streaks_.begin(), streaks_.end(), [&](const Streak& each) { return each.is_of(decision, call); });
    Streak& streak =
        known != streaks_.end() ? *known : streaks_.emplace_back(Streak{decision.behavior, decision.step, call});
    streak.faults += streak.faults < UINT32_MAX ? 1 : 0;
    streak.last_stop = brain.last_stop(decision.behavior);
    longest_streak_ = std::max(longest_streak_, streak.faults);
}

void FaultGuard::end_streak(const Decision& decision, Call call) noexcept {
    std::erase_if(streaks_, [&](const Streak& streak) { return streak.is_of(decision, call); });
}

/// For a good tick of a host that does not use `carry_out`. A behavior has begun if it started and runs, or if it has
/// stopped again since its fault.
void FaultGuard::end_streaks_of_begun(const Brain& brain) noexcept {
    for (const Decision& decision : brain.running()) {
        if (decision.run > last_begun_) {
            end_streak(decision, Call::begin);
        }
    }
    std::erase_if(streaks_, [&](const Streak& streak) {
        const std::optional<Time> stop = brain.last_stop(streak.behavior);
        return streak.call == Call::begin && stop && stop != streak.last_stop;
    });
}

std::optional<Fault> FaultGuard::guard(Brain& brain, Time now, const Callback<>& tick) {
    last_begun_ = latest_run(brain.running());
    thrower_ = {};
    longest_streak_ = 0;
    const std::exception_ptr thrown = attempt(tick);
    if (!thrown) {
        in_a_row_ = 0;
        if (!streaks_.empty()) {
            end_streaks_of_begun(brain);
        }
        return std::nullopt;
    }
    for (const Decision& decision : brain.running()) {
        if (decision.run > last_begun_) {
            brain.finish(decision, Outcome::failed, now);
            count_fault(brain, decision, Call::begin);
        }
    }
    in_a_row_ += in_a_row_ < UINT32_MAX ? 1 : 0;
    Fault fault{.thrown = thrown, .in_a_row = std::max(in_a_row_, longest_streak_), .behavior = thrower_};
    fault.reset = reset_after_ != 0 && fault.in_a_row >= reset_after_;
    if (fault.reset) {
        fault.stopped = brain.reset(now);
        clear();
    }
    return fault;
}

void FaultGuard::deliver(Brain& brain, const Thought& thought, const Callback<const Stop&>& cancel,
                         const Callback<const Decision&>& begin) {
    std::exception_ptr first;
    const auto note = [&](const std::exception_ptr& thrown, const Decision& decision, Call call) {
        if (!thrown) {
            end_streak(decision, call);
            return;
        }
        count_fault(brain, decision, call);
        if (!first) {
            first = thrown;
            thrower_ = decision.behavior;
        }
    };
    for (const Stop& stop : thought.stopped) {
        note(attempt(cancel, stop), stop.decision, Call::cancel);
    }
    for (const Decision& decision : thought.started) {
        const std::exception_ptr thrown = attempt(begin, decision);
        if (thrown) {
            brain.finish(decision, Outcome::failed, thought.time);
        }
        note(thrown, decision, Call::begin);
    }
    last_begun_ = std::max(last_begun_, latest_run(thought.started));
    if (first) {
        std::rethrow_exception(first);
    }
}

} // namespace reckon
