#include "client_stream.hpp"

#include <reckon/internal/lost_marks.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/unasked.hpp>

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

constexpr Duration annotation_interval{200};
/// How long a target stays on the map after a watched bot last sensed it.
constexpr Duration entity_expiry = std::chrono::seconds{5};
constexpr std::size_t most_entities = 4096;
/// Past a full queue. Marks are few and small, so a slow client loses thinks long before it loses one.
constexpr std::size_t spare_mark_bytes = std::size_t{64} << 10U;

/// Also true after the clock has stepped back.
bool has_passed(Duration duration, Time since, Time now) {
    return now < since || elapsed(since, now) >= duration;
}

} // namespace

ClientStream::Followed* ClientStream::find(BotId bot) noexcept {
    const auto found =
        std::find_if(followed_.begin(), followed_.end(), [&](const Followed& each) { return each.bot == bot; });
    return found == followed_.end() ? nullptr : &*found;
}

void ClientStream::watch(std::span<const BotId> bots) {
    for (Followed& followed : followed_) {
        followed.has_thought = followed.has_thought && followed.is_watched;
        followed.is_watched = false;
    }
    for (const BotId bot : bots) {
        Followed* const known = find(bot);
        (known != nullptr ? *known : followed_.emplace_back(Followed{bot})).is_watched = true;
    }
    std::stable_partition(followed_.begin(), followed_.end(), [](const Followed& each) { return each.is_watched; });
    followed_.resize(std::min(followed_.size(), most_followed));
}

void ClientStream::close_gap(Followed& followed) noexcept {
    if (followed.lost != 0) {
        encoder_.gap(followed.last_lost, followed.bot, std::exchange(followed.lost, 0));
    }
}

void ClientStream::note_seen(std::uint64_t id, Time now) {
    if (const auto found = entities_.find(id); found != entities_.end()) {
        found->second.seen = found->second.is_new ? found->second.seen : now;
    } else if (entities_.size() < most_entities) {
        entities_.emplace(id, MapEntity{now});
        has_new_entities_ = true;
    }
}

void ClientStream::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought,
                            bool host_asks) {
    Followed* const followed = find(before.bot());
    if (followed == nullptr) {
        return;
    }
    const bool is_first = followed->is_watched && !std::exchange(followed->has_thought, true);
    const bool is_too_early = is_first && host_asks && thought && has_unasked_input(senses);
    if (is_too_early && !followed->was_sent) {
        return; // It makes no gap: the bot's stream just begins with the next.
    }
    if (!followed->is_watched || is_too_early || is_full()) {
        ++followed->lost;
        followed->last_lost = thought ? thought.time : now;
        return;
    }
    close_gap(*followed);
    followed->was_sent = true;
    if (!thought) {
        encoder_.on_refusal(before, now, senses, thought);
        note_seen(before.bot(), now);
        return;
    }
    encoder_.on_think(before, now, senses, thought);
    note_seen(before.bot(), now);
    for (const GroupId group : before.definition()->groups()) {
        for (const TargetId target : senses.targets(group)) {
            note_seen(target, now);
        }
    }
}

void ClientStream::mark(const Mark& event) noexcept {
    if (const Followed* followed = event.bot ? find(*event.bot) : nullptr;
        event.bot && (followed == nullptr || !followed->is_watched)) {
        return;
    }
    if (waiting_bytes() < queue_bytes_ + spare_mark_bytes) {
        encoder_.mark(event);
    } else {
        ++lost_marks_;
        last_lost_mark_ = event.time;
    }
}

void ClientStream::report_lost_marks() {
    if (lost_marks_ != 0) {
        encoder_.mark(lost_marks(last_lost_mark_, counted(lost_marks_, "mark") + " did not fit in the client's queue"));
        lost_marks_ = 0;
    }
}

void ClientStream::add_due_ids(Time now, HostAnnotations& annotations) {
    const bool all_are_due = !asked_all_ || has_passed(annotation_interval, *asked_all_, now);
    if (!has_new_entities_ && (!all_are_due || is_full())) {
        return;
    }
    asked_all_ = all_are_due ? now : asked_all_;
    has_new_entities_ = false;
    for (auto entry = entities_.begin(); entry != entities_.end();) {
        auto& [id, entity] = *entry;
        // After the clock has stepped back, the wait begins again.
        entity.seen = entity.is_new ? entity.seen : std::min(entity.seen, now);
        const bool is_stale = elapsed(entity.seen, now) > entity_expiry;
        if (const Followed* bot = is_stale ? find(id) : nullptr;
            is_stale && !entity.is_new && (bot == nullptr || !bot->is_watched)) {
            record_annotation(id, entity, now, std::nullopt);
            entry = entities_.erase(entry);
            continue;
        }
        if (all_are_due || entity.is_new) {
            annotations.try_emplace(id);
        }
        ++entry;
    }
}

void ClientStream::record_annotation(std::uint64_t id, MapEntity& entity, Time now,
                                     const std::optional<Annotation>& annotation) {
    const Time time = std::exchange(entity.is_new, false) ? entity.seen : now;
    if (annotation == entity.sent) {
        return;
    }
    if (!annotation) {
        encoder_.despawn(time, id);
    } else if (entity.sent && entity.sent->name == annotation->name && entity.sent->kind == annotation->kind) {
        encoder_.annotate(time, {.id = id, .position = annotation->position});
    } else {
        encoder_.annotate(time, {id, annotation->name, annotation->kind, annotation->position});
    }
    entity.sent = annotation;
}

void ClientStream::flush(Time now, const HostAnnotations& annotations) {
    const bool has_room = !is_full();
    for (const auto& [id, annotation] : annotations) {
        if (const auto found = entities_.find(id); found != entities_.end() && (has_room || found->second.is_new)) {
            record_annotation(id, found->second, now, annotation);
        }
    }
    for (Followed& followed : followed_) {
        if (has_room && followed.is_watched) {
            close_gap(followed);
        }
    }
    if (has_room) {
        report_lost_marks();
    }
    encoder_.take(ready_);
}

Result<std::string> ClientStream::take() {
    if (const Result<> status = encoder_.status(); !status && ready_.empty()) {
        return status.errors();
    }
    return std::exchange(ready_, {});
}

} // namespace reckon::detail
