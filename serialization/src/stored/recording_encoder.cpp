#include <reckon/recorder.hpp>

#include "stored/envelope.hpp"
#include "stored/interval_timer.hpp"
#include "stored/mark_record.hpp"
#include "stored/record_writing.hpp"
#include "stored/refusal_run.hpp"

#include <map>
#include <unordered_map>

namespace reckon {
namespace {

using detail::append_chunk;
using detail::ByteWriter;
using detail::RecordKind;

/// This bounds the memory of the writer and the reader, even if the host never reports a despawn.
constexpr std::uint32_t thinks_between_keyframes = 1U << 18U;

/// It does not keep the definition alive, and unlike an address it is never mistaken for a later one.
using DefinitionKey = std::weak_ptr<const Definition>;

struct WrittenDefinition {
    std::string text;
    std::uint64_t checksum = 0;
    std::optional<std::size_t> number; ///< Set once it is written after the latest keyframe.
    std::uint64_t identified_in = 0;   ///< The latest chunk of records that gives its checksum.
    std::uint64_t first_interval = 0;  ///< In which it got its number.
    std::uint64_t next_copy = 0;       ///< In intervals from that one.
};

/// What a reader knows of a bot.
struct KnownBot {
    DefinitionKey definition{};
    WrittenDefinition* written = nullptr; ///< Valid while the definition lives.
    detail::KnownState state{};

    [[nodiscard]] bool is_of(const DefinitionPtr& other) const noexcept {
        return !definition.owner_before(other) && !other.owner_before(definition);
    }
};

} // namespace

struct RecordingEncoder::State {
    /// Runs `encode` unless there was an error, and keeps what it throws.
    template <class Encode> void guarded(const Encode& encode) noexcept {
        if (failure != nullptr) {
            return;
        }
        try {
            if (needs_keyframe) {
                write_keyframe();
            }
            encode();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
    }

    void write_keyframe() {
        add_chunk(detail::keyframe_tag, {});
        bots.clear();
        std::erase_if(definitions, [](const auto& entry) { return !entry.second.number; });
        for (auto& entry : definitions) {
            entry.second.number.reset();
        }
        numbered = 0;
        thinks = 0;
        needs_keyframe = false;
    }

    void end_segment() {
        for (auto& entry : refusals) {
            write_refusal_count(entry.second);
        }
        refusals.clear();
        needs_keyframe = true;
    }

    WrittenDefinition& ensure_written(const DefinitionPtr& definition) {
        WrittenDefinition& written = definitions[definition];
        if (!written.number) {
            std::erase_if(definitions, [](const auto& entry) { return entry.first.expired(); });
            if (written.text.empty()) {
                written.text = detail::embedded_text(*definition);
                written.checksum = detail::checksum(written.text);
            }
            add_chunk(detail::definition_tag, written.text);
            written.number = numbered++;
            written.first_interval = intervals;
            written.next_copy = 1;
        }
        return written;
    }

    /// Repeats a definition's text in case the first is damaged. The intervals grow, so that copies take little room.
    void copy_if_due(WrittenDefinition& written) {
        if (const std::uint64_t age = intervals - written.first_interval; age >= written.next_copy) {
            add_chunk(detail::copy_tag, written.text);
            written.next_copy = 4 * age;
        }
    }

    void write_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
        if (timer.begin_interval_if_due(thought.time)) {
            close_records();
            ++intervals;
        }
        KnownBot& known = bots[before.bot()];
        if (!known.is_of(before.definition())) {
            known = {before.definition(), &ensure_written(before.definition())};
        }
        WrittenDefinition& written = *known.written;
        copy_if_due(written);
        const RecordKind kind = known.state.advance(before, thought);
        record.clear();
        detail::write_think(record, codec, *written.number, before, now, senses, thought);
        if (kind == RecordKind::think_with_state) {
            detail::write_state_before(record, before, thought);
        }
        make_room(detail::most_identity_bytes);
        if (std::exchange(written.identified_in, chunk_number) != chunk_number) {
            detail::append_identity(records, *written.number, written.checksum);
        }
        append_record(kind);
    }

    void observe(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
        if (detail::has_refusal(thought)) {
            note_refusal(detail::refusal_of(before, now, thought));
        } else {
            end_refusals(before.bot());
        }
        if (thought) {
            write_think(before, now, senses, thought);
        }
        if (++thinks == thinks_between_keyframes || numbered == detail::most_definitions) {
            end_segment();
        }
    }

    void note_refusal(const RecordedRefusal& refusal) {
        detail::RefusalRun& run = refusals[refusal.bot];
        if (!run.try_extend(refusal)) {
            write_refusal_count(run);
            run.begin(refusal);
            add_refusal(refusal);
        } else if (detail::is_an_interval_apart(run.written_at(), refusal.to)) {
            write_refusal_count(run);
        }
    }

    void end_refusals(BotId bot) {
        if (const auto found = refusals.find(bot); found != refusals.end()) {
            write_refusal_count(found->second);
            refusals.erase(found);
        }
    }

    void write_refusal_count(detail::RefusalRun& run) {
        if (const RecordedRefusal* refusal = run.unwritten()) {
            add_refusal(*refusal);
            run.mark_written();
        }
    }

    void add_refusal(const RecordedRefusal& refusal) {
        add_record(RecordKind::refusal, [&] { detail::write_refusal(record, refusal); });
    }

    /// `write` fills `record`.
    template <class Write> void add_record(RecordKind kind, const Write& write) {
        record.clear();
        write();
        make_room(0);
        append_record(kind);
    }

    /// For `record` and this many bytes more, in one chunk.
    void make_room(std::size_t more) {
        const std::size_t size = record.bytes().size() + detail::most_record_head_bytes + more;
        if (size > detail::most_chunk_bytes) {
            detail::bad_format("a think or an annotation takes more than 32 MiB");
        }
        if (records.bytes().size() + size > detail::usual_chunk_bytes) {
            close_records();
        }
        records.room(size);
    }

    void append_record(RecordKind kind) {
        records.number(static_cast<std::uint64_t>(kind));
        records.text(record.bytes());
    }

    void close_records() {
        if (!records.bytes().empty()) {
            append_chunk(chunks, detail::records_tag, records.bytes());
            records.clear();
            ++chunk_number;
        }
    }

    void add_chunk(std::string_view tag, std::string_view payload) {
        close_records();
        append_chunk(chunks, tag, payload);
    }

    std::unordered_map<BotId, KnownBot> bots;
    /// Of the bots whose latest think had one. Ordered, so that every platform writes the same bytes.
    std::map<BotId, detail::RefusalRun> refusals;
    /// Those used since the keyframe before last, until the host lets them go.
    std::map<DefinitionKey, WrittenDefinition, std::owner_less<>> definitions;
    std::size_t numbered = 0;
    std::uint32_t thinks = 0;
    bool needs_keyframe = true;
    detail::IntervalTimer timer;
    std::uint64_t intervals = 0;
    std::uint64_t chunk_number = 1; ///< Of the one that `records` will be.
    detail::SensesCodec codec;
    ByteWriter record;
    ByteWriter records;
    std::string chunks;
    std::exception_ptr failure;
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
    append_chunk(bytes, detail::end_tag, {});
    return bytes;
}

void RecordingEncoder::on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    state_->guarded([&] { state_->observe(before, now, senses, thought); });
}

void RecordingEncoder::on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) noexcept {
    on_think(brain, now, senses, thought);
}

bool RecordingEncoder::watches(BotId /*bot*/) const noexcept {
    return state_->failure == nullptr;
}

void RecordingEncoder::mark(const Mark& event) noexcept {
    state_->guarded([&] { state_->add_record(RecordKind::mark, [&] { detail::write_mark(state_->record, event); }); });
}

void RecordingEncoder::annotate(Time now, const Annotation& annotation) noexcept {
    state_->guarded([&] {
        state_->add_record(RecordKind::annotation, [&] { detail::write_annotation(state_->record, now, annotation); });
    });
}

void RecordingEncoder::despawn(Time now, std::uint64_t id) noexcept {
    state_->guarded([&] {
        state_->bots.erase(id);
        state_->end_refusals(id);
        state_->add_record(RecordKind::despawn, [&] { detail::write_id_and_time(state_->record, id, now); });
    });
}

void RecordingEncoder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->guarded([&] {
        state_->end_refusals(bot);
        state_->add_record(RecordKind::gap, [&] { detail::write_gap(state_->record, {now, bot, thinks}); });
    });
}

void RecordingEncoder::trigger(const Trigger& trigger) noexcept {
    state_->guarded(
        [&] { state_->add_record(RecordKind::trigger, [&] { detail::write_trigger(state_->record, trigger); }); });
}

void RecordingEncoder::refusal(const RecordedRefusal& refusal) noexcept {
    state_->guarded([&] { state_->add_refusal(refusal); });
}

void RecordingEncoder::keyframe() noexcept {
    if (!state_->needs_keyframe) {
        state_->guarded([&] { state_->end_segment(); });
    }
}

void RecordingEncoder::take(std::string& bytes) {
    state_->close_records();
    bytes += state_->chunks;
    state_->chunks.clear();
}

std::size_t RecordingEncoder::pending() const noexcept {
    const std::size_t open = state_->records.bytes().size();
    return state_->chunks.size() + (open == 0 ? 0 : detail::chunk_head_size + open + detail::checksum_size);
}

Result<> RecordingEncoder::status() const {
    try {
        if (state_->failure != nullptr) {
            std::rethrow_exception(state_->failure);
        }
    } catch (const std::exception& error) {
        return Error{std::string{"cannot record: "} + error.what()};
    }
    return {};
}

} // namespace reckon
