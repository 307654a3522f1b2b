#include "stored/record_writing.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/internal/text.hpp>

#include "stored/envelope.hpp"

#include <array>

namespace reckon {

std::string_view to_string(TriggerKind kind) noexcept {
    constexpr std::array<std::string_view, detail::trigger_kinds> words{
        "requested", "started",        "flip_flop", "repeated_failure",
        "nan",       "nothing_viable", "refused",   "targets_left_out"};
    return detail::word_for(kind, words);
}

namespace detail {

void write_id_and_time(ByteWriter& out, std::uint64_t id, Time time) {
    out.number(id);
    out.time(time);
}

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

void append_identity(ByteWriter& records, std::size_t number, std::uint64_t text_checksum) {
    records.number(static_cast<std::uint64_t>(RecordKind::definition));
    records.number((number < 0x80 ? 1 : 2) + checksum_size);
    records.number(number);
    char* cursor = records.room(checksum_size);
    store_little(cursor, text_checksum);
    records.advance(cursor + checksum_size);
}

void write_annotation(ByteWriter& out, Time now, const Annotation& annotation) {
    write_id_and_time(out, annotation.id, now);
    out.text(annotation.name);
    out.text(annotation.kind);
    out.number(annotation.position ? 1 : 0);
    if (annotation.position) {
        out.real(annotation.position->x);
        out.real(annotation.position->y);
    }
}

void write_gap(ByteWriter& out, const Gap& gap) {
    write_id_and_time(out, gap.bot, gap.time);
    out.number(gap.thinks);
}

void write_trigger(ByteWriter& out, const Trigger& trigger) {
    write_id_and_time(out, trigger.bot, trigger.time);
    out.number(static_cast<std::uint64_t>(trigger.kind));
    out.text(trigger.cause);
}

void write_refusal(ByteWriter& out, const RecordedRefusal& refusal) {
    write_id_and_time(out, refusal.bot, refusal.from);
    out.time(refusal.to, refusal.from);
    out.number(refusal.thinks);
    out.number(refusal.targets_left_out);
    out.text(refusal.cause);
}

} // namespace detail
} // namespace reckon
