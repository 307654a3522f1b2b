#pragma once

#include <reckon/brain.hpp>
#include <reckon/time.hpp>
#include <reckon/types/thought.hpp>

#include <concepts>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon {

/// A tick that threw.
struct Fault {
    std::exception_ptr thrown{};
    /// Faults in a row since the last reset, this one included: of the ticks, or of one behavior's `begin` or `cancel`.
    /// It is the longest of those counts.
    std::uint32_t in_a_row = 0;
    bool reset = false;    ///< The brain was reset. Reset the bot's own state too, and release it from its squad.
    Stops stopped{};       ///< What the reset stopped. Cancel these: no think will list them.
    BehaviorId behavior{}; ///< The one whose `begin` or `cancel` threw, if `carry_out` saw that.

    /// The `what()` of what was thrown, made safe for one line of a log.
    [[nodiscard]] std::string message() const;
};

/// Keeps one bot's exceptions from the rest of the server. Keep one beside each brain; it shares the brain's thread.
class FaultGuard {
public:
    /// Resets the brain when this many ticks in a row have thrown, or this many calls in a row to begin one behavior or
    /// to cancel it, whatever good ticks lay between. Each of its steps is counted apart. 0: never.
    explicit FaultGuard(std::uint32_t reset_after = 20) noexcept : reset_after_(reset_after) {}

    /// Calls `tick()`, the host's whole tick for this bot (sense, think, act), and returns the fault if it throws.
    ///
    /// A throw before or inside the think leaves the brain as it was. After the think, the brain has decisions that
    /// the host may never have begun. Each that the tick started and did not pass through `carry_out` is therefore
    /// reported as failed: the next think lists its stop, and its `retry_after` applies.
    template <std::invocable Tick> [[nodiscard]] std::optional<Fault> run(Brain& brain, Time now, Tick tick) {
        return guard(brain, now, Callback<>{tick});
    }

    /// Inside a tick: calls `cancel(stop)` for each stop of the thought and then `begin(decision)` for each start.
    /// Unlike two plain loops it makes every call even if some throw, so no stop is lost, and only a decision whose own
    /// `begin` threw is reported as failed. `cancel` will get that one too. It then throws the first exception again.
    template <std::invocable<const Stop&> Cancel, std::invocable<const Decision&> Begin>
    void carry_out(Brain& brain, const Thought& thought, Cancel cancel, Begin begin) {
        deliver(brain, thought, Callback<const Stop&>{cancel}, Callback<const Decision&>{begin});
    }

    /// Ticks that have thrown since the last good one or the last reset.
    [[nodiscard]] std::uint32_t in_a_row() const noexcept { return in_a_row_; }

    /// Forgets all faults, for a host that reset the bot itself.
    void clear() noexcept {
        in_a_row_ = 0;
        streaks_.clear();
    }

private:
    /// Refers to a callable, so that the `try` is in the library and not in each host's header.
    template <class... Arguments> class Callback {
    public:
        template <class Callable>
        explicit Callback(Callable& callable) noexcept
            : callable_(std::addressof(callable)), call_([](void* erased, Arguments... arguments) {
                  static_cast<void>((*static_cast<Callable*>(erased))(arguments...));
              }) {}

        void call(Arguments... arguments) const { call_(callable_, arguments...); }

    private:
        void* callable_;
        void (*call_)(void*, Arguments...);
    };

    enum class Call : std::uint8_t { begin, cancel };

    /// One call for one step of a behavior that threw the last time that it was made.
    struct Streak {
        BehaviorId behavior{};
        std::uint32_t step = 0;
        Call call = Call::begin;
        std::uint32_t faults = 0;
        std::optional<Time> last_stop{}; ///< The behavior's, just after the last fault.

        [[nodiscard]] bool is_of(const Decision& decision, Call other) const noexcept {
            return behavior == decision.behavior && step == decision.step && call == other;
        }
    };

    void count_fault(const Brain& brain, const Decision& decision, Call call);
    void end_streak(const Decision& decision, Call call) noexcept;
    void end_streaks_of_begun(const Brain& brain) noexcept;
    std::optional<Fault> guard(Brain& brain, Time now, const Callback<>& tick);
    void deliver(Brain& brain, const Thought& thought, const Callback<const Stop&>& cancel,
                 const Callback<const Decision&>& begin);

    std::vector<Streak> streaks_;
    std::uint64_t last_begun_ = 0;     ///< During a tick, the host knows of every run up to this one.
    BehaviorId thrower_{};             ///< During a tick, the first for which a call of `carry_out` threw.
    std::uint32_t longest_streak_ = 0; ///< Of those that this tick added to.
    std::uint32_t reset_after_;
    std::uint32_t in_a_row_ = 0;
};

} // namespace reckon
