// A recording: streamed, reported on, recorded again, indexed, sought in and diffed.

#include <reckon/diff.hpp>
#include <reckon/internal/bytes.hpp>
#include <reckon/internal/utf8.hpp>
#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>
#include <reckon/report.hpp>

#include "serialization/src/stored/chunks.hpp"
#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/stored/packing.hpp"
#include "tests/fuzz/use.hpp"

namespace reckon::fuzz {
namespace {

bool is_utf8_within(std::string_view text, std::size_t most_bytes) {
    const bool fits = text.size() <= most_bytes;
    while (!text.empty() && detail::utf8_length(text) != 0) {
        text.remove_prefix(detail::utf8_length(text));
    }
    return fits && text.empty();
}

class Copier final : public Reporter {
public:
    void on_think(const RecordedThink& think) override {
        Reporter::on_think(think);
        encoder.on_think(think.before, think.now, think.senses, think.thought);
    }
    void on_annotation(Time time, const Annotation& annotation) override { encoder.annotate(time, annotation); }
    void on_mark(const Mark& mark) override {
        Reporter::on_mark(mark);
        demand(is_utf8_within(mark.name, Mark::name_bytes) && is_utf8_within(mark.text, Mark::text_bytes),
               "a mark is UTF-8 within its limits");
        encoder.mark(mark);
    }

    RecordingEncoder encoder;
};

void check_report(const Report& report) {
    const auto check = [](const auto& finding) { check_errors({{.message = describe(finding)}}); };
    std::for_each(report.loops.begin(), report.loops.end(), check);
    std::for_each(report.inputs.begin(), report.inputs.end(), check);
    for (const NeverWins& behavior : report.never_win) {
        std::for_each(behavior.blockers.begin(), behavior.blockers.end(), check);
    }
}

/// Returns the number of thinks.
std::uint64_t stream(std::string_view bytes, test::Random& dice) {
    Copier copier;
    RecordingDecoder decoder{"fuzz.recording"};
    const std::size_t cut = dice.below(bytes.size() + 1);
    for (const std::string_view piece : {bytes.substr(0, cut), bytes.substr(cut)}) {
        if (const Result<> fed = decoder.feed(piece, copier); !fed) {
            check_errors(fed.errors());
        }
    }
    const Report report = copier.report();
    check_report(report);
    if (dice.one_in(4)) {
        std::string copy = RecordingEncoder::header();
        copier.encoder.take(copy);
        Reporter again;
        const Result<> fed = RecordingDecoder{}.feed(copy, again);
        demand(fed && again.report().thinks == report.thinks, "what was read records again", fed.errors());
    }
    if (const Result<RecordingEnd> end = decoder.finish(copier); end && end.value().damage) {
        check_errors({*end.value().damage});
    }
    return report.thinks;
}

void seek(const Recording& recording, test::Random& dice) {
    const BotId bot = dice.pick(recording.bots());
    const Time time = dice.pick(recording.times(bot));
    const std::optional<std::size_t> position = recording.find(bot, time);
    demand(position && recording.times(bot)[*position] == time, "a think is found by its time");
    static_cast<void>(recording.annotations(time));
    for (const PlacedMark& placed : recording.marks_of(bot)) {
        demand(placed.position <= recording.times(bot).size() && placed.index < recording.marks().size(),
               "a mark falls among its bot's thinks");
    }
    const Result<RecordedThought> thought = recording.thought(bot, *position);
    const Result<Snapshot> snapshot = recording.snapshot(bot, *position);
    if (!snapshot) {
        check_errors(snapshot.errors());
        return;
    }
    demand(static_cast<bool>(thought), "a think that loads whole has a thought", thought.errors());
    if (dice.one_in(4)) {
        use_snapshot(snapshot.value(), dice);
    } else {
        use_think(snapshot.value().before, snapshot.value().now, snapshot.value().senses);
    }
}

void use_recording(std::string_view bytes) {
    test::Random dice = dice_for(bytes);
    const std::uint64_t thinks = stream(bytes, dice);
    if (thinks == 0 && !dice.one_in(4)) {
        return;
    }
    Recording recording{"fuzz.recording"};
    static_cast<void>(recording.append(bytes));
    demand(recording.thinks() >= thinks, "the index has every think that streams");
    if (recording.thinks() > 0) {
        seek(recording, dice);
        const Diff flips = demand_value(diff(recording, dice.pick(recording.definitions())), "a recording diffs");
        demand(flips.thinks == thinks, "a diff judges every think");
        static_cast<void>(describe(flips));
    }
}

// Changing bytes at random would only ever break a size or a checksum, so the mutator takes the frames apart.

/// A chunk and its tag, or a record and its kind.
struct Part {
    std::string head;
    std::string body;
};

/// Throws `FormatError`, as does `split_records`.
std::vector<Part> split_chunks(std::string_view bytes) {
    std::vector<Part> chunks;
    detail::ByteReader in{bytes};
    for (in.take(detail::header_size); !in.rest().empty(); in.take(detail::checksum_size)) {
        const std::string_view tag = in.take(detail::tag_size);
        const auto size = detail::load_little<std::uint32_t>(in.take(sizeof(std::uint32_t)).data());
        chunks.push_back({std::string{tag}, std::string{in.take(size)}});
    }
    return chunks;
}

std::vector<Part> split_records(std::string_view payload) {
    std::vector<Part> records;
    for (detail::ByteReader in{payload}; !in.rest().empty();) {
        records.push_back({std::string{in.take(1)}, std::string{in.text()}});
    }
    return records;
}

std::string join_records(const std::vector<Part>& records) {
    std::string payload;
    for (const Part& record : records) {
        detail::ByteWriter body;
        body.text(record.body);
        payload += record.head;
        payload += body.bytes();
    }
    return payload;
}

std::string join_chunks(const std::vector<Part>& chunks) {
    std::string bytes = RecordingEncoder::header();
    for (const Part& chunk : chunks) {
        std::string framed = chunk.head;
        detail::append_little(framed, static_cast<std::uint32_t>(chunk.body.size()));
        framed += chunk.body;
        detail::append_little(framed, detail::checksum(framed));
        bytes += framed;
    }
    return bytes;
}

/// Removes, repeats or changes one of the parts.
void mutate_part(std::vector<Part>& parts, std::size_t which, test::Random& dice) {
    if (dice.one_in(12)) {
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(which));
    } else if (dice.one_in(12)) {
        parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(dice.below(parts.size() + 1)), Part{parts[which]});
    } else {
        std::string& body = parts[which].body;
        const std::size_t size = body.size();
        body.resize(size + 32);
        body.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(body.data()), size, body.size()));
    }
}

/// Empty if the frames are broken.
std::string mutate_inside(std::string_view bytes, test::Random& dice) try {
    std::vector<Part> chunks = split_chunks(bytes);
    if (chunks.empty()) {
        return {};
    }
    // Now and then a packed chunk stays packed, so that its streams are changed and not its records.
    for (Part& chunk : chunks) {
        if (chunk.head == detail::packed_tag && !dice.one_in(8)) {
            chunk = {std::string{detail::records_tag}, std::string{detail::ChunkUnpacker{}.unpack(chunk.body)}};
        }
    }
    std::size_t which = dice.below(chunks.size());
    for (int tries = 0; tries < 4 && chunks[which].head != detail::records_tag; ++tries) {
        which = dice.below(chunks.size());
    }
    if (chunks[which].head == detail::records_tag && !chunks[which].body.empty() && !dice.one_in(16)) {
        std::vector<Part> records = split_records(chunks[which].body);
        mutate_part(records, dice.below(records.size()), dice);
        chunks[which].body = join_records(records);
    } else {
        mutate_part(chunks, which, dice);
    }
    return join_chunks(chunks);
} catch (const detail::FormatError&) {
    return {};
}

} // namespace
} // namespace reckon::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    reckon::fuzz::use_recording(reckon::fuzz::as_text(data, size));
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    reckon::test::Random dice{seed};
    const std::string bytes =
        dice.one_in(32) ? "" : reckon::fuzz::mutate_inside(reckon::fuzz::as_text(data, size), dice);
    if (bytes.empty() || bytes.size() > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    return bytes.copy(reinterpret_cast<char*>(data), most);
}
