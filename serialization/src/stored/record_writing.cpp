#include "serialization/src/stored/record_writing.hpp"

#include <reckon/definition_file.hpp>

#include "considerations/src/text.hpp"
#include "serialization/src/stored/envelope.hpp"

#include <array>

namespace reckon {

std::string_view to_string(TriggerKind kind) noexcept {
    constexpr std::array<std::string_view, detail::trigger_kinds> words{
        "requested", "started", "flip_flop", "repeated_failure", "nan", "nothing_viable"};
    return detail::word_for(kind, words);
}

namespace detail {
namespace {

/// How every record but a think begins.
void write_subject(ByteWriter& out, std::uint64_t id, Time time) {
    out.number(id);
    out.time(time);
}

} // namespace

void append_chunk(std::string& bytes, std::string_view tag, std::string_view payload) {
    const std::size_t start = bytes.size();
    bytes.reserve(start + chunk_head_size + payload.size() + checksum_size);
    bytes += tag;
    append_little(bytes, static_cast<std::uint32_t>(payload.size()));
    bytes += payload;
    append_little(bytes, checksum(std::string_view{bytes}.substr(start)));
}

std::string embedded_text(const Definition& definition) {
    std::string text = to_toml(definition.spec());
    if (text.size() > limits::definition_bytes) {
        bad_format("the definition takes more than 4 MiB as TOML");
    }
    return text;
}

bool KnownState::advance(const Brain& before, const Thought& thought) noexcept {
    const std::uint64_t fingerprint = before.fingerprint();
    // Without a state, a reader takes the clock to be the time of the bot's previous think.
    const bool lacks_state =
        definition_ != before.definition().get() || fingerprint_ != fingerprint || before.clock() != clock_;
    definition_ = before.definition().get();
    fingerprint_ = fingerprint;
    clock_ = thought.time;
    return lacks_state;
}

void write_think(ByteWriter& out, SensesCodec& codec, std::size_t definition, const Brain& before, Time now,
                 const Senses& senses, const Thought& thought) {
    out.number(before.bot());
    out.time(thought.time);
    out.time(now, thought.time);
    out.number(definition);
    write_thought(out, *before.definition(), thought);
    codec.write(out, *before.definition(), senses);
}

void write_state_before(ByteWriter& out, const Brain& before, const Thought& thought) {
    write_state(out, *before.definition(), thought.time, before.state());
}

void write_annotation(ByteWriter& out, Time now, const Annotation& annotation) {
    write_subject(out, annotation.id, now);
    out.text(annotation.name);
    out.text(annotation.kind);
    out.number(annotation.position ? 1 : 0);
    if (annotation.position) {
        out.real(annotation.position->x);
        out.real(annotation.position->y);
    }
}

void write_despawn(ByteWriter& out, Time now, std::uint64_t id) {
    write_subject(out, id, now);
}

void write_gap(ByteWriter& out, const Gap& gap) {
    write_subject(out, gap.bot, gap.time);
    out.number(gap.thinks);
}

void write_trigger(ByteWriter& out, const Trigger& trigger) {
    write_subject(out, trigger.bot, trigger.time);
    out.number(static_cast<std::uint64_t>(trigger.kind));
    out.text(trigger.cause);
}

} // namespace detail
} // namespace reckon
