#include <reckon/definition_file.hpp>
#include <reckon/recorder.hpp>

#include "serialization/src/stored/chunks.hpp"
#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/stored/think_codec.hpp"

#include <unordered_map>

namespace reckon {
namespace {

using detail::ByteWriter;
using detail::RecordKind;

/// This bounds what both sides remember, even of a host that never tells of a despawn.
constexpr std::uint32_t thinks_between_keyframes = 1U << 18U;

void append_chunk(std::string& bytes, std::string_view tag, std::string_view payload) {
    const std::size_t start = bytes.size();
    // Whole or not at all, should memory run out.
    bytes.reserve(start + detail::chunk_head_size + payload.size() + detail::checksum_size);
    bytes += tag;
    detail::append_little(bytes, static_cast<std::uint32_t>(payload.size()));
    bytes += payload;
    detail::append_little(bytes, detail::checksum(std::string_view{bytes}.substr(start)));
}

/// What a reader knows of a bot.
struct Known {
    const Definition* definition = nullptr;
    std::size_t number = 0; ///< The definition's.
    std::uint64_t fingerprint = 0;
    Time clock{};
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
                written.text = to_toml(definition->spec());
            }
            if (written.text.size() > limits::definition_bytes) {
                detail::bad_format("the definition takes more than 4 MiB as TOML");
            }
            add_chunk(detail::definition_tag, written.text);
            written.number = numbered++;
        }
        return *written.number;
    }

    void write_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
        const Definition& definition = *before.definition();
        const std::uint64_t fingerprint = before.fingerprint();
        Known& known = bots[before.bot()];
        // Without a state, a reader takes the clock to be the time of the bot's previous think.
        const bool has_state =
            known.definition != &definition || known.fingerprint != fingerprint || before.clock() != known.clock;
        known = {&definition, known.definition == &definition ? known.number : number_of(before.definition()),
                 fingerprint, thought.time};

        record.number(before.bot());
        record.time(thought.time);
        record.time(now, thought.time);
        record.number(known.number);
        detail::write_thought(record, definition, thought);
        codec.write(record, definition, senses);
        if (has_state) {
            detail::write_state(record, definition, thought.time, before.state());
        }
        add_record(has_state ? RecordKind::think_with_state : RecordKind::think);
        needs_keyframe = ++thinks == thinks_between_keyframes || numbered == detail::most_definitions;
    }

    /// How every record but a think begins.
    void write_subject(std::uint64_t id, Time now) {
        record.number(id);
        record.time(now);
    }

    void add_record(RecordKind kind) {
        constexpr std::size_t most_head_bytes = 11;
        const std::size_t size = record.bytes().size() + most_head_bytes;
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
        ByteWriter& record = state_->record;
        state_->write_subject(annotation.id, now);
        record.text(annotation.name);
        record.text(annotation.kind);
        record.number(annotation.position ? 1 : 0);
        if (annotation.position) {
            record.real(annotation.position->x);
            record.real(annotation.position->y);
        }
        state_->add_record(RecordKind::annotation);
    });
}

void RecordingEncoder::despawn(Time now, std::uint64_t id) noexcept {
    state_->guarded([&] {
        state_->bots.erase(id);
        state_->write_subject(id, now);
        state_->add_record(RecordKind::despawn);
    });
}

void RecordingEncoder::gap(Time now, BotId bot, std::uint64_t thinks) noexcept {
    state_->guarded([&] {
        state_->write_subject(bot, now);
        state_->record.number(thinks);
        state_->add_record(RecordKind::gap);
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
