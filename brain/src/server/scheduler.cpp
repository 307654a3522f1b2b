#include <reckon/internal/hash.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>
#include <reckon/scheduler.hpp>

#include <algorithm>
#include <functional>
#include <string>

namespace reckon {
namespace {

/// The bot's first turn at or after `earliest`.
Time turn_from(Time earliest, BotId bot, Duration interval) {
    if (interval == forever) {
        return forever;
    }
    const Duration offset{
        static_cast<std::int64_t>(detail::mix(0, bot) % static_cast<std::uint64_t>(interval.count()))};
    return after(earliest, (offset - earliest % interval + interval) % interval);
}

Result<> check_interval(Duration interval) {
    if (interval == forever || (interval > Duration{} && interval <= limits::duration)) {
        return {};
    }
    return Error{"a think interval must be from 1ms to 30 days, or forever, not " + detail::duration_text(interval)};
}

} // namespace

/// A full heap drops its void and equal entries, and grows only if they were less than half of it.
void Scheduler::push(std::vector<Entry>& heap, const Entry& entry) {
    if (heap.size() == heap.capacity()) {
        std::erase_if(heap, [this](const Entry& other) { return owner(other) == nullptr; });
        std::sort(heap.begin(), heap.end()); // What is sorted is a heap.
        heap.erase(std::unique(heap.begin(), heap.end()), heap.end());
        if (2 * heap.size() > heap.capacity()) {
            heap.reserve(2 * heap.capacity());
        }
    }
    heap.push_back(entry);
    std::push_heap(heap.begin(), heap.end(), std::greater{});
}

void Scheduler::pop(std::vector<Entry>& heap) noexcept {
    std::pop_heap(heap.begin(), heap.end(), std::greater{});
    heap.pop_back();
}

Scheduler::Bot* Scheduler::find(BotId bot) noexcept {
    const auto found = bots_.find(bot);
    return found == bots_.end() ? nullptr : &found->second;
}

Scheduler::Bot* Scheduler::owner(const Entry& entry) noexcept {
    Bot* bot = find(entry.bot);
    return bot != nullptr && (entry.ticket == bot->ticket || entry.ticket == bot->turn_ticket) ? bot : nullptr;
}

/// Plans the first turn at or after `earliest`, unless a sooner one is planned.
void Scheduler::plan_turn(BotId id, Bot& bot, Time earliest) {
    const Time turn = turn_from(earliest, id, bot.interval);
    if (turn < bot.next_turn) {
        push(timers_, {0, turn, id, ++tickets_});
        bot.next_turn = turn;
        bot.turn_ticket = tickets_;
    }
}

void Scheduler::enqueue(BotId id, Bot& bot, Time time) {
    if (!bot.queued) {
        push(queue_, {tick_, time, id, bot.ticket});
        bot.queued = true;
        ++waiting_;
    }
}

Result<> Scheduler::add(BotId bot, Duration interval, Time now, std::uint32_t cost) {
    if (auto checked = check_interval(interval); !checked) {
        return checked;
    }
    const auto [entry, added] = bots_.try_emplace(bot, Bot{.interval = interval, .ticket = ++tickets_, .cost = cost});
    if (!added) {
        return Error{"bot " + std::to_string(bot) + " is already scheduled"};
    }
    planned_from_ = std::max(planned_from_, now);
    plan_turn(bot, entry->second, std::max(now, clock_));
    return {};
}

Result<> Scheduler::set_interval(BotId bot, Duration interval, Time now) {
    Bot* known = find(bot);
    if (known == nullptr) {
        return Error{"bot " + std::to_string(bot) + " is not scheduled"};
    }
    auto checked = check_interval(interval);
    if (checked && interval != known->interval) {
        known->interval = interval;
        planned_from_ = std::max(planned_from_, now);
        plan_turn(bot, *known, after(std::max(now, clock_), Duration{1}));
    }
    return checked;
}

bool Scheduler::set_cost(BotId bot, std::uint32_t cost) noexcept {
    Bot* known = find(bot);
    if (known != nullptr) {
        known->cost = cost;
    }
    return known != nullptr;
}

bool Scheduler::remove(BotId bot) noexcept {
    const auto removed = bots_.extract(bot);
    waiting_ -= !removed.empty() && removed.mapped().queued ? 1U : 0U;
    return !removed.empty();
}

bool Scheduler::wake(BotId bot) {
    Bot* known = find(bot);
    if (known != nullptr) {
        enqueue(bot, *known, Time{INT64_MIN});
    }
    return known != nullptr;
}

bool Scheduler::wake_at(BotId bot, Time time) {
    Bot* known = find(bot);
    if (known != nullptr && time != forever) {
        push(timers_, {0, time, bot, known->ticket});
    }
    return known != nullptr;
}

void Scheduler::follow_clock(Time now) {
    if (elapsed(now, clock_) > limits::clock_jitter) {
        const auto moved = [&](Time time) { return after(now, elapsed(clock_, time)); };
        for (Entry& timer : timers_) {
            timer.time = moved(timer.time);
        }
        std::make_heap(timers_.begin(), timers_.end(), std::greater{}); // Times that saturate may now tie.
        for (auto& [id, bot] : bots_) {
            bot.next_turn = bot.next_turn == forever ? forever : moved(bot.next_turn);
        }
        clock_ = now;
    }
    clock_ = std::max(clock_, now);
    // This also catches a wrong time that only `add` or `set_interval` was given.
    if (elapsed(now, planned_from_) > limits::clock_jitter) {
        for (auto& [id, bot] : bots_) {
            if (elapsed(clock_, bot.next_turn) > bot.interval) {
                plan_turn(id, bot, clock_);
            }
        }
        planned_from_ = clock_;
        ++clock_went_back_;
    }
    planned_from_ = std::max(planned_from_, clock_);
}

void Scheduler::fire_timers() {
    while (!timers_.empty() && timers_.front().time <= clock_) {
        const Entry timer = timers_.front();
        pop(timers_);
        Bot* bot = owner(timer);
        if (bot == nullptr) {
            continue;
        }
        if (timer.ticket == bot->turn_ticket) {
            bot->next_turn = forever;
            plan_turn(timer.bot, *bot, after(clock_, Duration{1}));
        }
        enqueue(timer.bot, *bot, timer.time);
    }
}

std::span<const BotId> Scheduler::due(Time now, std::uint64_t budget) {
    follow_clock(now);
    fire_timers();
    ++tick_;
    due_.clear();
    std::uint64_t spent = 0;
    for (; !queue_.empty(); pop(queue_)) {
        Bot* bot = owner(queue_.front());
        if (bot == nullptr) {
            continue;
        }
        // Letting cheaper bots pass one that does not fit would starve it.
        spent += bot->cost;
        if (spent > budget && !due_.empty()) {
            break;
        }
        due_.push_back(queue_.front().bot);
        bot->queued = false;
        --waiting_;
    }
    return due_;
}

} // namespace reckon
