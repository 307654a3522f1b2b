#include <reckon/flight_recorder.hpp>

#include <reckon/internal/text_input.hpp>
#include <reckon/internal/unasked.hpp>

#include "flight/flight_folder.hpp"
#include "flight/flight_writer.hpp"
#include "flight/mark_ring.hpp"
#include "flight/think_ring.hpp"
#include "flight/trigger_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace reckon {
namespace {

constexpr std::size_t longest_flight_text = 1024;

struct ChosenBot {
    explicit ChosenBot(std::size_t ring_bytes) : ring(ring_bytes), marks(ring_bytes / 8) {}

    FlightTriggers triggers;
    std::string name;
    detail::ThinkRing ring;
    detail::MarkRing marks;
    detail::TriggerWatch watch;
    std::optional<Time> last_think;    ///< Refused or not.
    std::optional<Time> last_decision; ///< Of a think that was not refused.
    std::array<std::optional<Time>, detail::trigger_kinds> last_taken;
    bool is_new = true; ///< It has not thought since it was chosen.
};

/// Some of the chosen bots, under a lock of their own, so that threads seldom contend.
struct alignas(64) ChosenStripe {
    std::mutex mutex;
    std::unordered_map<BotId, ChosenBot> bots;
};

/// Forgets the bot's counts and timers if its clock went back or its brain was replaced.
void follow_clock(ChosenBot& bot, const Brain& before, Time time, bool is_refused) {
    const bool went_back = (!is_refused && time < bot.last_decision) ||
                           (bot.last_think && elapsed(time, *bot.last_think) > limits::clock_jitter);
    if (went_back || !before.clock()) {
        bot.watch = {};
    }
    if (went_back) {
        bot.last_taken = {};
        bot.last_decision.reset();
    }
    bot.last_think = time;
    if (!is_refused) {
        bot.last_decision = time;
    }
}

/// Cut at a character's edge, so that a file's size stays bounded.
std::string flight_text(std::string text) {
    std::size_t size = std::min(text.size(), longest_flight_text);
    while (size > 0 && size < text.size() && detail::continues_character(text[size])) {
        --size;
    }
    return text.substr(0, size);
}

Result<> check_flight_options(const FlightOptions& options) {
    std::vector<Error> errors;
    const auto require = [&](bool holds, const char* message) {
        if (!holds) {
            errors.push_back({std::string{"a flight recorder's "} + message});
        }
    };
    require(!options.folder.empty(), "folder must be given");
    require(options.ring_bytes >= 4096 && options.ring_bytes <= 16U << 20U, "ring_bytes must be 4 KiB to 16 MiB");
    require(options.max_bots >= 1 && options.max_bots <= UINT16_MAX, "max_bots must be 1 to 65,535");
    require(options.max_waiting >= 1, "max_waiting must be at least 1");
    require(options.max_files >= 1, "max_files must be at least 1");
    require(options.max_file_bytes >= 4096, "max_file_bytes must be at least 4 KiB");
    require(options.keep_files_for >= Duration{}, "keep_files_for must not be negative");
    return errors;
}

} // namespace

struct FlightRecorder::State {
    explicit State(FlightOptions given)
        : options(std::move(given)), filter(std::bit_ceil(options.max_bots * 32)),
          watch_filter(options.watch_chosen ? filter.size() : 0), filter_shift(64 - std::countr_zero(filter.size())),
          writer(options) {}

    /// Fibonacci hashing, which spreads ids that count up and GUIDs that differ only in their high bits.
    std::size_t index_of(BotId bot) const noexcept {
        return static_cast<std::size_t>(bot * 0x9E37'79B9'7F4A'7C15U >> filter_shift);
    }

    /// Another hash, so that few bots that are not chosen pass both filters.
    std::size_t watch_index_of(BotId bot) const noexcept {
        return static_cast<std::size_t>(bot * 0xC2B2'AE3D'27D4'EB4FU >> filter_shift);
    }

    /// `change` is 1 for a bot that is now chosen, and -1 for one that is released.
    void count_chosen(BotId bot, int change) noexcept {
        chosen += static_cast<std::size_t>(change);
        filter[index_of(bot)] += static_cast<std::uint16_t>(change);
        if (options.watch_chosen) {
            watch_filter[watch_index_of(bot)] += static_cast<std::uint16_t>(change);
        }
    }

    ChosenStripe& stripe_of(BotId bot) noexcept { return stripes[index_of(bot) % stripes.size()]; }

    /// Hands a chosen bot to `use` under its lock. For nearly every other bot it reads one number.
    template <class Use> void with_chosen(BotId bot, const Use& use) {
        if (filter[index_of(bot)].load(std::memory_order_relaxed) == 0) {
            return;
        }
        ChosenStripe& stripe = stripe_of(bot);
        const std::lock_guard lock{stripe.mutex};
        if (const auto found = stripe.bots.find(bot); found != stripe.bots.end()) {
            use(found->second);
        }
    }

    bool try_send(const ChosenBot& bot, const std::vector<Trigger>& triggers) {
        return writer.has_room(triggers) &&
               writer.try_enqueue({triggers, bot.name, bot.ring.segments(), bot.ring.open_gap(),
                                   bot.ring.open_refusal(), bot.marks.marks()});
    }

    void observe(ChosenBot& bot, const Brain& before, Time now, const Senses& senses, const Thought& thought) {
        // Another thread may have chosen the bot just after the host asked whether it is watched.
        if (std::exchange(bot.is_new, false) && options.watch_chosen && thought && detail::has_unasked_input(senses)) {
            return;
        }
        follow_clock(bot, before, thought ? thought.time : now, !thought);
        std::vector<Trigger> fired;
        if (!detail::has_refusal(thought)) {
            bot.ring.end_refusals();
        } else if (const RecordedRefusal refusal = detail::refusal_of(before, now, thought);
                   !bot.ring.try_extend_refusals(refusal)) {
            bot.ring.begin_refusals(refusal);
            if (bot.triggers.refusals) {
                fired.push_back({thought ? TriggerKind::targets_left_out : TriggerKind::refused, refusal.bot,
                                 refusal.from, flight_text(refusal.cause)});
            }
        }
        if (thought) {
            bot.ring.add_think(before, now, senses, thought);
            for (Trigger& trigger : bot.watch.add(bot.triggers, before, now, senses, thought)) {
                fired.push_back(std::move(trigger));
            }
        }
        if (!fired.empty()) {
            take(bot, std::move(fired));
        }
    }

    void take(ChosenBot& bot, std::vector<Trigger> fired) {
        quieted += std::erase_if(fired, [&](const Trigger& trigger) {
            const std::optional<Time> last = bot.last_taken[static_cast<std::size_t>(trigger.kind)];
            return last && elapsed(*last, trigger.time) < bot.triggers.quiet;
        });
        if (!fired.empty() && !try_send(bot, fired)) {
            dropped += fired.size();
            return;
        }
        for (const Trigger& trigger : fired) {
            bot.last_taken[static_cast<std::size_t>(trigger.kind)] = trigger.time;
        }
    }

    std::array<ChosenStripe, 64> stripes;
    const FlightOptions options;
    /// How many chosen bots hash to each index.
    std::vector<std::atomic<std::uint16_t>> filter;
    std::vector<std::atomic<std::uint16_t>> watch_filter; ///< Empty without `watch_chosen`.
    const int filter_shift;
    std::mutex choosing; ///< Over `chosen`. It is taken before a stripe's lock, and never by a think.
    std::size_t chosen = 0;
    std::atomic<std::uint64_t> dropped = 0;
    std::atomic<std::uint64_t> quieted = 0;
    detail::FlightWriter writer; ///< Last, so that its final reports find the rest alive.
};

Result<FlightRecorder> FlightRecorder::create(FlightOptions options) {
    if (const Result<> checked = check_flight_options(options); !checked) {
        return checked.errors();
    }
    Result<std::filesystem::path> folder = detail::prepare_flight_folder(options.folder);
    if (!folder) {
        return folder.errors();
    }
    options.folder = std::move(folder).value();
    try {
        return FlightRecorder{std::make_unique<State>(std::move(options))};
    } catch (const std::system_error& error) {
        return Error{std::string{"cannot start the flight recorder's thread: "} + error.what()};
    }
}

FlightRecorder::FlightRecorder(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
FlightRecorder::FlightRecorder(FlightRecorder&&) noexcept = default;

// Both wait first, since a last report may call this object.
FlightRecorder& FlightRecorder::operator=(FlightRecorder&& other) noexcept {
    if (state_) {
        wait();
    }
    state_ = std::move(other.state_);
    return *this;
}

FlightRecorder::~FlightRecorder() {
    if (state_) {
        wait();
    }
}

Result<> FlightRecorder::choose(BotId bot, FlightTriggers triggers, std::string name) {
    if (std::find(triggers.starts.begin(), triggers.starts.end(), BehaviorId{}) != triggers.starts.end()) {
        return Error{"a default handle in starts would never fire; get each from Definition::behavior"};
    }
    name = flight_text(std::move(name));
    ChosenStripe& stripe = state_->stripe_of(bot);
    const std::lock_guard choosing{state_->choosing};
    const std::lock_guard lock{stripe.mutex};
    if (state_->chosen == state_->options.max_bots && !stripe.bots.contains(bot)) {
        return Error{
            fmt::format("cannot choose bot {}: max_bots is {}; release another, or raise it", bot, state_->chosen)};
    }
    const auto [entry, is_new] = stripe.bots.try_emplace(bot, state_->options.ring_bytes);
    if (is_new) {
        state_->count_chosen(bot, 1);
    }
    entry->second.triggers = std::move(triggers);
    entry->second.name = std::move(name);
    entry->second.watch = {};
    return {};
}

void FlightRecorder::release(BotId bot) noexcept {
    ChosenStripe& stripe = state_->stripe_of(bot);
    const std::lock_guard choosing{state_->choosing};
    const std::lock_guard lock{stripe.mutex};
    if (stripe.bots.erase(bot) > 0) {
        state_->count_chosen(bot, -1);
    }
}

Result<> FlightRecorder::request(BotId bot, std::string note) {
    const char* obstacle = "it is not chosen";
    state_->with_chosen(bot, [&](const ChosenBot& chosen) {
        if (!chosen.last_think) {
            obstacle = "it has not thought since it was chosen";
        } else if (state_->try_send(chosen, {{TriggerKind::requested, bot, *chosen.last_think, flight_text(note)}})) {
            obstacle = nullptr;
        } else {
            obstacle = "too many requests are waiting for the disk";
        }
    });
    if (obstacle != nullptr) {
        return Error{fmt::format("cannot write the thinks of bot {}: {}", bot, obstacle)};
    }
    return {};
}

void FlightRecorder::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    try {
        state_->with_chosen(before.bot(), [&](ChosenBot& bot) { state_->observe(bot, before, now, senses, thought); });
    } catch (const std::exception&) {
        ++state_->dropped;
    }
}

void FlightRecorder::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool FlightRecorder::observes(BotId bot) const noexcept {
    return state_->filter[state_->index_of(bot)].load(std::memory_order_relaxed) != 0;
}

bool FlightRecorder::watches(BotId bot) const noexcept {
    return state_->options.watch_chosen && observes(bot) &&
           state_->watch_filter[state_->watch_index_of(bot)].load(std::memory_order_relaxed) != 0;
}

void FlightRecorder::mark(const Mark& event) noexcept {
    std::shared_ptr<const detail::MarkRecord> record;
    const auto keep = [&](ChosenBot& bot) {
        record = record ? record : std::make_shared<const detail::MarkRecord>(event);
        bot.marks.add({bot.ring.offset(), record});
    };
    try {
        if (event.bot) {
            state_->with_chosen(*event.bot, keep);
            return;
        }
        for (ChosenStripe& stripe : state_->stripes) {
            const std::lock_guard lock{stripe.mutex};
            for (auto& entry : stripe.bots) {
                keep(entry.second);
            }
        }
    } catch (const std::exception&) {
        return; // Memory ran out. The thinks are still right without the mark.
    }
}

void FlightRecorder::annotate(BotId bot, Time now, const Annotation& annotation) noexcept {
    try {
        state_->with_chosen(bot, [&](ChosenBot& chosen) { chosen.ring.add_annotation(now, annotation); });
    } catch (const std::exception&) {
        return; // Memory ran out. The ring is still right without a name or a position.
    }
}

void FlightRecorder::wait() {
    state_->writer.wait();
}

FlightCounts FlightRecorder::counts() const noexcept {
    FlightCounts counts = state_->writer.counts();
    counts.dropped = state_->dropped;
    counts.quieted = state_->quieted;
    return counts;
}

} // namespace reckon
