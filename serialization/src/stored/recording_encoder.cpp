#include <reckon/recorder.hpp>

#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/stored/record_writing.hpp"

#include <unordered_map>

namespace reckon {
namespace {

using detail::append_chunk;
using detail::ByteWriter;
using detail::RecordKind;

/// This bounds what both sides remember, even of a host that never tells of a despawn.
constexpr std::uint32_t thinks_between_keyframes = 1U << 18U;

/// What a reader knows of a bot.
struct Known {
    const Definition* definition = nullptr;
    std::size_t number = 0; ///< The definition's.
    detail::KnownState state{};
};

struct WrittenDefinition {
    std::string text;
    std::optional<std::size_t> number; ///< Set once it is written after the latest keyframe.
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
            record.clear();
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

    std::size_t number_of(const DefinitionPtr& definition) {
        WrittenDefinition& written = definitions[definition];
        if (!written.number) {
            if (written.text.empty()) {
                written.text = detail::embedded_text(*definition);
            }
            add_chunk(detail::definition_tag, written.text);
            written.number = numbered++;
        }
        return *written.number;
    }

    void write_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
        Known& known = bots[before.bot()];
        if (known.definition != before.definition().get()) {
            known = {before.definition().get(), number_of(before.definition())};
        }
        const bool has_state = known.state.advance(before, thought);
        detail::write_think(record, codec, known.number, before, now, senses, thought);
        if (has_state) {
            detail::write_state_before(record, before, thought);
        }
        add_record(has_state ? RecordKind::think_with_state : RecordKind::think);
        needs_keyframe = ++thinks == thinks_between_keyframes || numbered == detail::most_definitions;
    }

    void add_record(RecordKind kind) {
        const std::size_t size = record.bytes().size() + detail::most_record_head_bytes;
        if (size > detail::most_chunk_bytes) {
            detail::bad_format("a think or an annotation takes more than 32 MiB");
        }
        if (records.bytes().size() + size > detail::usual_chunk_bytes) {
            close_records();
        }
        records.room(size);
        records.number(static_cast<std::uint64_t>(kind));
        records.text(record.bytes());
    }

    void close_records() {
        if (!records.bytes().empty()) {
            append_chunk(chunks, detail::records_tag, records.bytes());
            records.clear();
        }
    }

    void add_chunk(std::string_view tag, std::string_view payload) {
        close_records();
        append_chunk(chunks, tag, payload);
    }

    std::unordered_map<BotId, Known> bots;
    /// Those used since the keyframe before last. Holding one keeps its address from being reused.
    std::unordered_map<DefinitionPtr, WrittenDefinition> definitions;
    std::size_t numbered = 0;
    std::uint32_t thinks = 0;
    bool needs_keyframe = true;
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
    if (thought) {
        state_->guarded([&] { state_->write_think(before, now, senses, thought); });
    }
}

void RecordingEncoder::annotate(Time now, const Annotation& annotation) noexcept {
    state_->guarded([&] {
        detail::write_annotation(state_->record, now, annotation);
        state_->add_record(RecordKind::annotation);
    });
}

void RecordingEncoder::despawn(Time now, std::uint64_t id) noexcept {
    state_->guarded([&] {
        state_->bots.erase(id);
        detail::write_despawn(state_->record, now, id);
        state_->add_record(RecordKind::despawn);
    });
}

void RecordingEncoder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->guarded([&] {
        detail::write_gap(state_->record, {now, bot, thinks});
        state_->add_record(RecordKind::gap);
    });
}

void RecordingEncoder::trigger(const Trigger& trigger) noexcept {
    state_->guarded([&] {
        detail::write_trigger(state_->record, trigger);
        state_->add_record(RecordKind::trigger);
    });
}

void RecordingEncoder::keyframe() noexcept {
    state_->needs_keyframe = true;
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
