#include "flight/flight_file.hpp"

#include <reckon/recorder.hpp>

#include "stored/envelope.hpp"
#include "stored/packing.hpp"
#include "stored/recording_file.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace reckon::detail {
namespace {

template <class Write> void add_flight_record(ByteWriter& records, RecordKind kind, const Write& write) {
    ByteWriter body;
    write(body);
    records.number(static_cast<std::uint64_t>(kind));
    records.text(body.bytes());
}

std::string flight_opening(const Flight& flight) {
    ByteWriter records;
    for (const Trigger& trigger : flight.triggers) {
        add_flight_record(records, RecordKind::trigger, [&](ByteWriter& out) { write_trigger(out, trigger); });
    }
    if (!flight.bot_name.empty()) {
        // It is dated to the earliest time, or a reader would date the ring's older positions to it.
        add_flight_record(records, RecordKind::annotation, [&](ByteWriter& out) {
            write_annotation(out, Time::min(), {.id = flight.triggers.front().bot, .name = flight.bot_name});
        });
    }
    std::string bytes = RecordingEncoder::header();
    append_chunk(bytes, records_tag, records.bytes());
    return bytes;
}

std::string flight_ending(const Flight& flight) {
    ByteWriter records;
    if (flight.last_gap.thinks > 0) {
        add_flight_record(records, RecordKind::gap, [&](ByteWriter& out) { write_gap(out, flight.last_gap); });
    }
    if (flight.last_refusal) {
        add_flight_record(records, RecordKind::refusal,
                          [&](ByteWriter& out) { write_refusal(out, *flight.last_refusal); });
    }
    std::string bytes;
    if (!records.bytes().empty()) {
        append_chunk(bytes, records_tag, records.bytes());
    }
    return bytes + RecordingEncoder::footer();
}

/// Takes the marks that belong to this segment off the end of `marks`, which have none of a later segment.
std::span<const RingMark> take_marks_of(const RingSegment& segment, std::span<const RingMark>& marks) {
    const auto is_earlier = [&](const RingMark& mark) { return mark.offset < segment.offset; };
    const auto earlier =
        static_cast<std::size_t>(std::partition_point(marks.begin(), marks.end(), is_earlier) - marks.begin());
    return std::exchange(marks, marks.first(earlier)).subspan(earlier);
}

std::string segment_chunk(ChunkPacker& packer, const RingSegment& segment, std::uint64_t text_checksum,
                          std::span<const RingMark> marks) {
    ByteWriter identity;
    if (segment.definition) {
        append_identity(identity, 0, text_checksum);
    }
    std::string records{identity.bytes()};
    std::size_t copied = 0;
    for (const RingMark& mark : marks) {
        const auto place = static_cast<std::size_t>(mark.offset - segment.offset);
        records.append(segment.records, copied, place - copied).append(mark.record->bytes);
        copied = place;
    }
    std::string chunk;
    packer.append_records(chunk, records.append(segment.records, copied));
    return chunk;
}

} // namespace

FlightFile encode_flight(const Flight& flight, std::size_t most_bytes) {
    FlightFile file{flight_opening(flight)};
    const std::string ending = flight_ending(flight);

    // Segments are added from the newest back. A definition's chunk is added once all its segments that fit are in.
    std::vector<std::string> parts;
    std::size_t size = file.bytes.size() + ending.size();
    const Definition* definition = nullptr;
    std::uint64_t text_checksum = 0;
    std::string introduction;
    std::string copy; // Of the newest definition. If it fits, it goes before the newest thinks.
    std::size_t copy_index = 0;
    std::span<const RingMark> marks = flight.marks;
    ChunkPacker packer;
    for (std::size_t left = flight.segments.size(); left > 0; --left) {
        const RingSegment& segment = *flight.segments[left - 1];
        std::string earlier;
        if (segment.definition && segment.definition.get() != definition) {
            const std::string text = embedded_text(*segment.definition);
            text_checksum = checksum(text);
            append_chunk(earlier, keyframe_tag, {});
            append_chunk(earlier, definition_tag, text);
            if (definition == nullptr) {
                append_chunk(copy, copy_tag, text);
                copy_index = parts.size() + 1;
            }
        }
        std::string chunk = segment_chunk(packer, segment, text_checksum, take_marks_of(segment, marks));
        if (size + earlier.size() + chunk.size() > most_bytes && file.thinks > 0) {
            break;
        }
        size += earlier.size() + chunk.size();
        if (!earlier.empty()) {
            if (definition != nullptr) {
                parts.push_back(std::move(introduction));
            }
            introduction = std::move(earlier);
            definition = segment.definition.get();
        }
        parts.push_back(std::move(chunk));
        file.thinks += segment.thinks;
    }
    if (size + copy.size() <= most_bytes) {
        parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(copy_index), std::move(copy));
    }
    file.bytes += introduction;
    for (; !parts.empty(); parts.pop_back()) {
        file.bytes += parts.back();
    }
    file.bytes += ending;
    return file;
}

std::optional<Trigger> leading_trigger(const std::filesystem::path& file) {
    std::array<char, 64> buffer{};
    Result<RecordingFile> opened = RecordingFile::open(file);
    const Result<std::size_t> size = opened ? opened.value().read(buffer.data(), buffer.size()) : opened.errors();
    ByteReader in{{buffer.data(), size ? size.value() : 0}};
    try {
        if (binary_kind(in.take(header_size)) != FileKind::recording ||
            !in.take(chunk_head_size).starts_with(records_tag) ||
            in.number() != static_cast<std::uint64_t>(RecordKind::trigger)) {
            return std::nullopt;
        }
        in.number(); // The record's size.
        Trigger trigger{.bot = in.number(), .time = in.time()};
        trigger.kind = static_cast<TriggerKind>(in.below(trigger_kinds, "the trigger is of an unknown kind"));
        return trigger;
    } catch (const FormatError&) {
        return std::nullopt;
    }
}

} // namespace reckon::detail
