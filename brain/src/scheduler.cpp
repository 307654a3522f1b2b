#include <reckon/limits.hpp>
#include <reckon/scheduler.hpp>

#include "behaviors/src/hash.hpp"
#include "considerations/src/text.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace reckon {
namespace {

constexpr auto later = [](const auto& a, const auto& b) {
    return std::tie(a.tick, a.time, a.bot) > std::tie(b.tick, b.time, b.bot);
};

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

void Scheduler::push(std::vector<Entry>& heap, const Entry& entry) {
    heap.push_back(entry);
    std::push_heap(heap.begin(), heap.end(), later);
}

void Scheduler::pop(std::vector<Entry>& heap) noexcept {
    std::pop_heap(heap.begin(), heap.end(), later);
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

/// Void entries stay in the heaps until they come up, or until they may be half of all.
void Scheduler::note_void_entries(std::size_t count) noexcept {
    void_entries_ += count;
    if (2 * void_entries_ > timers_.size() + queue_.size()) {
        for (std::vector<Entry>* heap : {&timers_, &queue_}) {
            std::erase_if(*heap, [this](const Entry& entry) { return owner(entry) == nullptr; });
            std::make_heap(heap->begin(), heap->end(), later);
        }
        void_entries_ = 0;
    }
}

Result<> Scheduler::add(BotId bot, Duration interval, Time now, std::uint32_t cost) {
    if (auto checked = check_interval(interval); !checked) {
        return checked;
    }
    const auto [place, added] = bots_.try_emplace(bot, Bot{.interval = interval, .ticket = ++tickets_, .cost = cost});
    if (!added) {
        return Error{"bot " + std::to_string(bot) + " is already scheduled"};
    }
    plan_turn(bot, place->second, now);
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
        plan_turn(bot, *known, after(now, Duration{1}));
        note_void_entries(1);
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
    if (!removed.empty()) {
        const std::size_t places = removed.mapped().queued ? 1 : 0;
        waiting_ -= places;
        note_void_entries(1 + places + removed.mapped().wake_ups);
    }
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
        ++known->wake_ups;
    }
    return known != nullptr;
}

void Scheduler::fire_timers(Time now) {
    while (!timers_.empty() && timers_.front().time <= now) {
        const Entry timer = timers_.front();
        pop(timers_);
        Bot* bot = owner(timer);
        if (bot == nullptr) {
            continue;
        }
        if (timer.ticket == bot->turn_ticket) {
            bot->next_turn = forever;
            plan_turn(timer.bot, *bot, after(now, Duration{1}));
        } else {
            --bot->wake_ups;
        }
        enqueue(timer.bot, *bot, timer.time);
    }
}

std::span<const BotId> Scheduler::due(Time now, std::uint64_t budget) {
    fire_timers(now);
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
