#include "serialization/src/flight/flight_file.hpp"

#include <reckon/recorder.hpp>

#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/stored/recording_parser.hpp"

#include <array>
#include <fstream>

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
        // From the earliest time on, so that it does not hold back the positions that the ring has.
        add_flight_record(records, RecordKind::annotation, [&](ByteWriter& out) {
            write_annotation(out, Time::min(), {.id = flight.triggers.front().bot, .name = flight.bot_name});
        });
    }
    std::string bytes = RecordingEncoder::header();
    append_chunk(bytes, records_tag, records.bytes());
    return bytes;
}

std::string flight_ending(const Flight& flight) {
    std::string bytes;
    if (flight.last_gap.thinks > 0) {
        ByteWriter records;
        add_flight_record(records, RecordKind::gap, [&](ByteWriter& out) { write_gap(out, flight.last_gap); });
        append_chunk(bytes, records_tag, records.bytes());
    }
    return bytes + RecordingEncoder::footer();
}

} // namespace

FlightFile encode_flight(const Flight& flight, std::size_t most_bytes) {
    FlightFile file{flight_opening(flight)};
    const std::string ending = flight_ending(flight);

    // From the newest back, so a definition's chunk is placed once all of its segments that fit are.
    std::vector<std::string> parts;
    std::size_t size = file.bytes.size() + ending.size();
    const Definition* definition = nullptr;
    std::string introduction;
    bool is_cut = false;
    for (std::size_t left = flight.segments.size(); left > 0; --left) {
        const RingSegment& segment = *flight.segments[left - 1];
        std::string earlier;
        if (segment.definition && segment.definition.get() != definition) {
            append_chunk(earlier, keyframe_tag, {});
            append_chunk(earlier, definition_tag, embedded_text(*segment.definition));
        }
        std::string chunk;
        append_chunk(chunk, records_tag, segment.records);
        size += earlier.size() + chunk.size();
        if (size > most_bytes) {
            is_cut = true;
            break;
        }
        if (!earlier.empty()) {
            parts.push_back(std::exchange(introduction, std::move(earlier)));
            definition = segment.definition.get();
        }
        parts.push_back(std::move(chunk));
        file.thinks += segment.thinks;
    }
    if (file.thinks == 0) {
        throw FormatError{is_cut ? "the definition and the latest thinks take " + std::to_string(size) +
                                       " bytes, and max_file_bytes is " + std::to_string(most_bytes)
                                 : "the ring holds no think: raise ring_bytes"};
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
    std::ifstream stream{file, std::ios::binary};
    ByteReader in{{buffer.data(), read_some(stream, buffer.data(), buffer.size()).value_or(0)}};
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
