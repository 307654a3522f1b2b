#include "feed.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

constexpr Duration annotation_interval{200};
/// How long a target stays on the map after a watched bot last sensed it.
constexpr Duration subject_memory = std::chrono::seconds{5};
constexpr std::size_t most_subjects = 4096;

/// A clock that began again counts as a long time.
bool has_passed(Duration duration, Time since, Time now) {
    return now < since || elapsed(since, now) >= duration;
}

} // namespace

Feed::Followed* Feed::find(BotId bot) noexcept {
    const auto found =
        std::find_if(followed_.begin(), followed_.end(), [&](const Followed& each) { return each.bot == bot; });
    return found == followed_.end() ? nullptr : &*found;
}

void Feed::watch(std::span<const BotId> bots) {
    for (Followed& followed : followed_) {
        followed.is_watched = false;
    }
    for (const BotId bot : bots) {
        Followed* const known = find(bot);
        (known != nullptr ? *known : followed_.emplace_back(Followed{bot})).is_watched = true;
    }
    std::stable_partition(followed_.begin(), followed_.end(), [](const Followed& each) { return each.is_watched; });
    followed_.resize(std::min(followed_.size(), most_followed));
}

void Feed::close_gap(Followed& followed) noexcept {
    if (followed.lost != 0) {
        encoder_.gap(followed.last_lost, followed.bot, std::exchange(followed.lost, 0));
    }
}

void Feed::see(std::uint64_t id, Time now) {
    if (const auto found = subjects_.find(id); found != subjects_.end()) {
        found->second.seen = found->second.is_new ? found->second.seen : now;
    } else if (subjects_.size() < most_subjects) {
        subjects_.emplace(id, Subject{now});
        has_new_subjects_ = true;
    }
}

void Feed::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    Followed* const followed = find(before.bot());
    if (followed == nullptr) {
        return;
    }
    if (!followed->is_watched || is_full()) {
        ++followed->lost;
        followed->last_lost = thought ? thought.time : now;
        return;
    }
    close_gap(*followed);
    if (!thought) {
        encoder_.on_refusal(before, now, senses, thought);
        see(before.bot(), now);
        return;
    }
    encoder_.on_think(before, now, senses, thought);
    see(before.bot(), now);
    for (const GroupId group : before.definition()->groups()) {
        for (const TargetId target : senses.targets(group)) {
            see(target, now);
        }
    }
}

void Feed::ask(Time now, HostNotes& notes) {
    const bool all_are_due = !asked_all_ || has_passed(annotation_interval, *asked_all_, now);
    if (!has_new_subjects_ && (!all_are_due || is_full())) {
        return;
    }
    asked_all_ = all_are_due ? now : asked_all_;
    has_new_subjects_ = false;
    for (auto entry = subjects_.begin(); entry != subjects_.end();) {
        auto& [id, subject] = *entry;
        // After the clock has stepped back, the wait begins again.
        subject.seen = subject.is_new ? subject.seen : std::min(subject.seen, now);
        const bool is_stale = elapsed(subject.seen, now) > subject_memory;
        if (const Followed* bot = is_stale ? find(id) : nullptr;
            is_stale && !subject.is_new && (bot == nullptr || !bot->is_watched)) {
            tell(id, subject, now, std::nullopt);
            entry = subjects_.erase(entry);
            continue;
        }
        if (all_are_due || subject.is_new) {
            notes.try_emplace(id);
        }
        ++entry;
    }
}

void Feed::tell(std::uint64_t id, Subject& subject, Time now, const std::optional<Annotation>& note) {
    const Time time = std::exchange(subject.is_new, false) ? subject.seen : now;
    if (note == subject.told) {
        return;
    }
    if (!note) {
        encoder_.despawn(time, id);
    } else if (subject.told && subject.told->name == note->name && subject.told->kind == note->kind) {
        encoder_.annotate(time, {.id = id, .position = note->position});
    } else {
        encoder_.annotate(time, {id, note->name, note->kind, note->position});
    }
    subject.told = note;
}

void Feed::release(Time now, const HostNotes& notes) {
    const bool has_room = !is_full();
    for (const auto& [id, note] : notes) {
        if (const auto found = subjects_.find(id); found != subjects_.end() && (has_room || found->second.is_new)) {
            tell(id, found->second, now, note);
        }
    }
    for (Followed& followed : followed_) {
        if (has_room && followed.is_watched) {
            close_gap(followed);
        }
    }
    encoder_.take(ready_);
}

Result<std::string> Feed::take() {
    if (const Result<> status = encoder_.status(); !status && ready_.empty()) {
        return status.errors();
    }
    return std::exchange(ready_, {});
}

} // namespace reckon::detail
