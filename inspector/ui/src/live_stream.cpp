#include "live_stream.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {

LiveStream::LiveStream(std::string name, std::size_t limit)
    : name_(std::move(name)), limit_(limit), decoder_(name_), current_(std::make_shared<Recording>(name_)) {}

Result<> LiveStream::append(std::string_view bytes) {
    // In pieces, so that one large append does not pass the limit.
    const std::size_t piece = limit_ / 64 + 1;
    for (; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size()))) {
        const Result<> fed = decoder_.feed(bytes.substr(0, piece), *this);
        if (Result<> passed = pass_on(); !fed || !passed) {
            return fed ? passed : fed;
        }
    }
    return {};
}

Result<std::shared_ptr<Recording>> LiveStream::deliver() {
    replaced_ = false;
    if (const Result<> appended = current_->append(std::exchange(undelivered_, {})); !appended) {
        return appended.errors();
    }
    return current_;
}

Result<> LiveStream::pass_on() {
    std::string bytes;
    encoder_.take(bytes);
    undelivered_ += bytes;
    // A think may compress to a byte, but its place in the index does not.
    constexpr std::size_t least_think_bytes = 12;
    since_cut_ += std::max(bytes.size(), std::exchange(untaken_thinks_, 0) * least_think_bytes);
    if (Result<> done = successor_ ? successor_->append(bytes) : Result<>{}; !done) {
        return done;
    }
    return since_cut_ >= limit_ / 2 ? cut() : encoder_.status();
}

Result<> LiveStream::cut() {
    if (successor_) {
        current_ = std::move(successor_);
        undelivered_.clear();
        replaced_ = true;
    }
    successor_ = std::make_shared<Recording>(name_);
    since_cut_ = 0;

    // Only a host that never tells of a despawn has this many.
    if (constexpr std::size_t most_known = 100'000; known_.size() > most_known) {
        std::erase_if(known_, [](const auto& entry) { return !entry.second.in_use; });
    }
    encoder_.keyframe();
    for (auto& entry : known_) {
        encoder_.annotate(latest_, entry.second.annotation);
        entry.second.in_use = false;
    }
    return successor_->append(RecordingEncoder::header());
}

void LiveStream::on_think(const RecordedThink& think) {
    latest_ = think.thought.time;
    if (const auto found = known_.find(think.before.bot()); found != known_.end()) {
        found->second.in_use = true;
    }
    if (!interrupted_.empty() && interrupted_.erase(think.before.bot()) > 0) {
        encoder_.gap(latest_, think.before.bot(), 0);
    }
    encoder_.on_think(think.before, think.now, think.senses, think.thought);
    ++untaken_thinks_;
}

void LiveStream::on_annotation(Time time, const Annotation& annotation) {
    latest_ = time;
    Known& known = known_[annotation.id];
    known.in_use = true;
    Annotation& merged = known.annotation;
    merged.id = annotation.id;
    merged.name = annotation.name.empty() ? merged.name : annotation.name;
    merged.kind = annotation.kind.empty() ? merged.kind : annotation.kind;
    merged.position = annotation.position ? annotation.position : merged.position;
    encoder_.annotate(time, annotation);
}

void LiveStream::on_despawn(Time time, std::uint64_t id) {
    known_.erase(id);
    encoder_.despawn(time, id);
}

void LiveStream::on_gap(const Gap& gap) {
    interrupted_.erase(gap.bot);
    encoder_.gap(gap.time, gap.bot, gap.thinks);
}

} // namespace reckon::ui
