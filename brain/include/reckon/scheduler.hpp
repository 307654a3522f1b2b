#pragma once

#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <ratio>
#include <span>
#include <unordered_map>
#include <vector>

namespace reckon {

/// Says which bots think in each tick. It holds only ids: the host runs them, on whatever threads it likes.
///
/// A bot's turns are `interval` apart, at an offset that comes from its id alone, so bots spread over the ticks however
/// they were added. A bot whose turn has come, or that was woken, joins one queue, once; a tick serves the queue from
/// the front. So nobody starves, and after a stall each bot thinks once, not once for each turn that it missed.
///
/// Its clock is the latest time given to `due`. After a step back of more than `limits::clock_jitter`, turns and
/// wake-ups carry on from the new time as if no time had passed.
///
/// One thread uses it at a time. For a bot with two brains, give each an id, or keep a scheduler for each.
class Scheduler {
public:
    static constexpr std::uint64_t unlimited = UINT64_MAX;

    /// Adds a bot, whose first turn is within `interval` of `now`. `interval` is 1 ms to 30 days, or `forever` for a
    /// bot that thinks only when woken. `cost` is its think in the units of `due`'s budget. A known id is an error.
    Result<> add(BotId bot, Duration interval, Time now, std::uint32_t cost = 1);

    /// The turn that is already planned stays, unless the new interval brings a sooner one.
    Result<> set_interval(BotId bot, Duration interval, Time now);

    // These return false, and do nothing, for an unknown bot: an event may well outlive its bot.

    bool set_cost(BotId bot, std::uint32_t cost) noexcept;

    /// Forgets the bot and its wake-ups.
    bool remove(BotId bot) noexcept;

    /// Gives the bot an extra think in the next tick, after the bots that earlier ticks left waiting and before those
    /// whose turn comes. Any number of wake-ups before that think count as one. Its regular turns do not move.
    bool wake(BotId bot);

    /// Gives the bot an extra think in the first tick at or after `time`. A bot may have many of these planned;
    /// equal ones count as one.
    bool wake_at(BotId bot, Time time);

    /// `wake_at(bot, 5s)` would name a moment five seconds after the clock's epoch.
    template <class Count, class Unit>
        requires std::ratio_not_equal_v<Unit, std::milli>
    bool wake_at(BotId, std::chrono::duration<Count, Unit>) = delete; // This takes a time: write now + 5s.

    /// The bots that think in this tick, each once, valid until the next call. Their costs add up to at most `budget`,
    /// except that the first in the queue always goes, whatever it costs. Those left over go first next time.
    /// It takes O(log n) for each bot that is due, and allocates only when more are due than ever before.
    [[nodiscard]] std::span<const BotId> due(Time now, std::uint64_t budget = unlimited);

    /// How many bots are in the queue. If this stays high after `due`, the budget is too small for the intervals.
    [[nodiscard]] std::size_t waiting() const noexcept { return waiting_; }

    /// How often the clock has stepped back by more than `limits::clock_jitter`.
    [[nodiscard]] std::uint64_t clock_went_back() const noexcept { return clock_went_back_; }

    [[nodiscard]] std::size_t size() const noexcept { return bots_.size(); }
    [[nodiscard]] bool contains(BotId bot) const noexcept { return bots_.contains(bot); }

private:
    struct Bot {
        Duration interval{};
        Time next_turn = forever;
        std::uint64_t ticket = 0;      ///< Its wake-ups and its queue entry carry this.
        std::uint64_t turn_ticket = 0; ///< Its next turn's timer carries this.
        std::uint32_t cost = 1;
        bool queued = false;
    };

    /// A timer or a queue entry. Giving the bot a new ticket cancels it, with no search of the heap.
    struct Entry {
        std::uint64_t tick = 0; ///< When it joined the queue; 0 for a timer.
        Time time{};
        BotId bot = 0;
        std::uint64_t ticket = 0;

        auto operator<=>(const Entry&) const = default;
    };

    void push(std::vector<Entry>& heap, const Entry& entry);
    static void pop(std::vector<Entry>& heap) noexcept;
    Bot* find(BotId bot) noexcept;
    Bot* owner(const Entry& entry) noexcept;
    void plan_turn(BotId id, Bot& bot, Time earliest);
    void enqueue(BotId id, Bot& bot, Time time);
    void follow_clock(Time now);
    void fire_timers();

    std::unordered_map<BotId, Bot> bots_;
    std::vector<Entry> timers_;
    std::vector<Entry> queue_;
    std::vector<BotId> due_;
    std::uint64_t tick_ = 0;
    std::uint64_t tickets_ = 0;
    std::size_t waiting_ = 0;
    std::uint64_t clock_went_back_ = 0;
    Time clock_{INT64_MIN};
    Time planned_from_{INT64_MIN}; ///< The latest time given to any call. No turn is over an interval after it.
};

} // namespace reckon
