#include "think_observer.hpp"

#include <algorithm>

namespace reckon::c {
namespace {

void write_earlier_annotations(DefinitionObject& owner, RecorderObject& recording, Time now) {
    const std::scoped_lock lock{owner.bots_mutex};
    if (recording.has_annotations) {
        return;
    }
    // In order, so that the same match gives the same file.
    const std::map<std::uint64_t, Annotation> sorted{owner.annotations.begin(), owner.annotations.end()};
    for (const auto& [id, annotation] : sorted) {
        recording.recorder.annotate(now, annotation);
    }
    recording.has_annotations = true;
}

} // namespace

ThinkObserver::ThinkObserver(DefinitionObject& owner, std::span<BrainObject* const> watched, Time now)
    : recorder_(owner.recorder), link_(owner.link), watched_(watched) {
    if (recorder_ && !recorder_->has_annotations) {
        write_earlier_annotations(owner, *recorder_, now);
    }
}

void ThinkObserver::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    keep(before, now, senses, thought);
    if (recorder_) {
        recorder_->recorder.on_think(before, now, senses, thought);
    }
    if (link_) {
        link_->link.on_think(before, now, senses, thought);
    }
}

void ThinkObserver::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) {
    keep(brain, now, senses, thought);
    if (recorder_) {
        recorder_->recorder.on_refusal(brain, now, senses, thought);
    }
    if (link_) {
        link_->link.on_refusal(brain, now, senses, thought);
    }
}

bool ThinkObserver::observes(BotId bot) const {
    return recorder_ || (link_ && link_->link.observes(bot)) || !watched_with(bot).empty();
}

bool ThinkObserver::watches(BotId bot) const {
    return (recorder_ && recorder_->recorder.watches(bot)) || (link_ && link_->link.watches(bot)) ||
           !watched_with(bot).empty();
}

std::span<BrainObject* const> ThinkObserver::watched_with(BotId bot) const noexcept {
    const auto first = std::partition_point(watched_.begin(), watched_.end(),
                                            [&](const BrainObject* one) { return one->brain.bot() < bot; });
    return {first, std::partition_point(first, watched_.end(),
                                        [&](const BrainObject* one) { return one->brain.bot() == bot; })};
}

void ThinkObserver::keep(const Brain& before, Time now, const Senses& senses, const Thought& thought) const {
    for (BrainObject* object : watched_with(before.bot())) {
        // Two brains may have one id. In the first think after a reload, `before` is a copy that has followed it.
        if (&object->brain == &before || object->brain.definition() != before.definition()) {
            *object->latest_think = Snapshot{before, now, senses, thought};
        }
    }
}

} // namespace reckon::c
