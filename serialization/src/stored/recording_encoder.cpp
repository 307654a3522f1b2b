#include <reckon/recorder.hpp>

#include "stored/envelope.hpp"
#include "stored/record_writing.hpp"
#include "stored/recording_writer.hpp"

namespace reckon {

struct RecordingEncoder::State {
    detail::RecordingWriter writer{detail::RecordingWriter::Use::memory,
                                   [this](std::string_view chunk) { chunks += chunk; }};
    std::string chunks;
};

RecordingEncoder::RecordingEncoder() : state_(std::make_unique<State>()) {}
RecordingEncoder::RecordingEncoder(RecordingEncoder&&) noexcept = default;
RecordingEncoder& RecordingEncoder::operator=(RecordingEncoder&&) noexcept = default;
RecordingEncoder::~RecordingEncoder() = default;

std::string RecordingEncoder::header() {
    return detail::header_of(FileKind::recording);
}

std::string RecordingEncoder::footer() {
    std::string bytes;
    detail::append_chunk(bytes, detail::end_tag, {});
    return bytes;
}

void RecordingEncoder::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    state_->writer.observe(before, now, senses, thought);
}

void RecordingEncoder::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool RecordingEncoder::watches(BotId /*bot*/) const noexcept {
    return !state_->writer.is_over();
}

void RecordingEncoder::mark(const Mark& event) noexcept {
    state_->writer.mark(event);
}

void RecordingEncoder::annotate(Time now, const Annotation& annotation) noexcept {
    state_->writer.annotate(now, annotation);
}

void RecordingEncoder::despawn(Time now, std::uint64_t id) noexcept {
    state_->writer.despawn(now, id);
}

void RecordingEncoder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->writer.gap({now, bot, thinks});
}

void RecordingEncoder::trigger(const Trigger& trigger) noexcept {
    state_->writer.trigger(trigger);
}

void RecordingEncoder::refusal(const RecordedRefusal& refusal) noexcept {
    state_->writer.refusal(refusal);
}

void RecordingEncoder::keyframe() noexcept {
    state_->writer.end_segment();
}

void RecordingEncoder::take(std::string& bytes) {
    state_->writer.flush();
    bytes += state_->chunks;
    state_->chunks.clear();
}

std::size_t RecordingEncoder::pending() const noexcept {
    return state_->chunks.size() + state_->writer.pending();
}

Result<> RecordingEncoder::status() const {
    return state_->writer.status();
}

} // namespace reckon
