#include <reckon/fault_guard.hpp>

#include "considerations/src/text.hpp"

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

std::optional<Fault> FaultGuard::guard(Brain& brain, Time now, const Callback<>& tick) {
    last_begun_ = latest_run(brain.running());
    const std::exception_ptr thrown = attempt(tick);
    if (!thrown) {
        in_a_row_ = 0;
        return std::nullopt;
    }
    for (const Decision& decision : brain.running()) {
        if (decision.run > last_begun_) {
            brain.finish(decision, Outcome::failed, now);
        }
    }
    in_a_row_ += in_a_row_ < UINT32_MAX ? 1 : 0;
    Fault fault{thrown, in_a_row_, in_a_row_ == reset_after_};
    if (fault.reset) {
        fault.stopped = brain.reset(now);
        in_a_row_ = 0;
    }
    return fault;
}

void FaultGuard::deliver(Brain& brain, const Thought& thought, const Callback<const Stop&>& cancel,
                         const Callback<const Decision&>& begin) {
    std::exception_ptr first;
    for (const Stop& stop : thought.stopped) {
        const std::exception_ptr thrown = attempt(cancel, stop);
        first = first ? first : thrown;
    }
    for (const Decision& decision : thought.started) {
        if (const std::exception_ptr thrown = attempt(begin, decision)) {
            brain.finish(decision, Outcome::failed, thought.time);
            first = first ? first : thrown;
        }
    }
    last_begun_ = std::max(last_begun_, latest_run(thought.started));
    if (first) {
        std::rethrow_exception(first);
    }
}

} // namespace reckon
