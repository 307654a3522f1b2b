#include "serialization/src/stored/recording_parser.hpp"

#include <reckon/definition_file.hpp>

#include "behaviors/src/program.hpp"
#include "serialization/src/stored/envelope.hpp"

namespace reckon::detail {
namespace {

/// A definition keeps every name of those that it was loaded from. Past this many, the chain begins again.
constexpr std::size_t most_kept_names = 16'384;

std::size_t kept_names(const Definition& definition) {
    return std::apply([](const auto&... names) { return (names.slots().size() + ...); },
                      definition.program().all_names);
}

void read_annotation(ByteReader& in, Annotation& annotation) {
    annotation.name = in.text();
    annotation.kind = in.text();
    annotation.position.reset();
    if (in.flag()) {
        const float x = in.real();
        annotation.position = MapPosition{x, in.real()};
    }
}

} // namespace

ThinkRecord::ThinkRecord(std::string_view body, bool with_state) : has_state(with_state), whole(body) {
    ByteReader in{body};
    bot = in.number();
    time = in.time();
    now = in.time(time);
    definition = in.below(most_definitions, "a think's definition has too high a number");
    parts = in.rest();
}

Result<> RecordingParser::feed(std::string_view bytes, RecordingListener& listener) {
    try {
        while (!failure_ && !bytes.empty()) {
            const std::string_view piece = bytes.substr(0, usual_chunk_bytes);
            bytes.remove_prefix(piece.size());
            buffer_ += piece;
            read_buffer(listener);
        }
    } catch (const FormatError& error) {
        failure_ = ended_early(std::string{"is damaged ("} + error.what() + ')');
    } catch (...) {
        failure_ = ended_early("was interrupted by an exception");
        throw;
    }
    return failure_ ? Result<>{*failure_} : Result<>{};
}

void RecordingParser::read_buffer(RecordingListener& listener) {
    std::string_view rest = buffer_;
    if (whole_bytes_ == 0) {
        if (rest.size() < header_size) {
            return;
        }
        if (const Result<> header = check_header(rest, FileKind::recording, name_); !header) {
            failure_ = header.errors().front();
            return;
        }
        rest.remove_prefix(header_size);
        whole_bytes_ = header_size;
    }
    while (!has_ended_ && rest.size() >= chunk_head_size) {
        const std::size_t size = load_little<std::uint32_t>(&rest[tag_size]);
        if (size > most_chunk_bytes) {
            bad_format("a chunk is larger than 32 MiB");
        }
        const std::size_t framed = chunk_head_size + size + checksum_size;
        if (rest.size() < framed) {
            break;
        }
        if (!ends_with_checksum(rest.substr(0, framed))) {
            bad_format("a chunk's checksum does not match");
        }
        read_chunk(rest.substr(0, tag_size), rest.substr(chunk_head_size, size), listener);
        rest.remove_prefix(framed);
        whole_bytes_ += has_ended_ ? 0 : framed;
    }
    if (has_ended_ && !rest.empty()) {
        bad_format("there are bytes after its end");
    }
    buffer_.erase(0, buffer_.size() - rest.size());
}

void RecordingParser::read_chunk(std::string_view tag, std::string_view payload, RecordingListener& listener) {
    if (tag == records_tag) {
        for (ByteReader in{payload}; !in.rest().empty();) {
            const std::uint64_t kind = in.number();
            const std::string_view body = in.text();
            const auto place = static_cast<std::uint64_t>(body.data() - payload.data());
            read_record(kind, body, whole_bytes_ + chunk_head_size + place, listener);
        }
    } else if (tag == definition_tag) {
        read_definition(payload, listener);
    } else if (tag == keyframe_tag) {
        read_keyframe();
    } else if (tag == end_tag) {
        has_ended_ = true;
    }
}

void RecordingParser::read_keyframe() {
    forget_bots();
    numbered_.clear();
    std::erase_if(loaded_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& entry : loaded_) {
        entry.second.is_used = false;
    }
}

void RecordingParser::read_definition(std::string_view text, RecordingListener& listener) {
    if (numbered_.size() == most_definitions) {
        bad_format("there are more than 1,024 definitions after one keyframe");
    }
    auto found = loaded_.find(text);
    if (found == loaded_.end()) {
        const bool is_chained = latest_ && kept_names(*latest_) <= most_kept_names;
        const Result<DefinitionPtr> definition = parse_definition(text, "definition", is_chained ? latest_ : nullptr);
        if (!definition) {
            throw FormatError{to_string(definition.errors().front())};
        }
        latest_ = definition.value();
        found = loaded_.emplace(text, Loaded{Senses{latest_}}).first;
        listener.on_definition(latest_);
    }
    found->second.is_used = true;
    numbered_.push_back(&found->second);
}

void RecordingParser::read_record(std::uint64_t kind, std::string_view body, std::uint64_t offset,
                                  RecordingListener& listener) {
    const auto is = [&](RecordKind known) { return kind == static_cast<std::uint64_t>(known); };
    if (is(RecordKind::think) || is(RecordKind::think_with_state)) {
        const ThinkRecord think{body, is(RecordKind::think_with_state)};
        if (think.definition >= numbered_.size()) {
            bad_format("a think comes before its definition");
        }
        take_think(think, offset, numbered_[think.definition]->senses, listener);
        ++thinks_;
    } else if (is(RecordKind::gap) || is(RecordKind::despawn) || is(RecordKind::annotation) ||
               is(RecordKind::trigger)) {
        ByteReader in{body};
        const std::uint64_t id = in.number();
        const Time time = in.time();
        if (is(RecordKind::gap)) {
            listener.on_gap({time, id, in.number()});
        } else if (is(RecordKind::despawn)) {
            forget_bot(id);
            listener.on_despawn(time, id);
        } else if (is(RecordKind::trigger)) {
            // A kind that a later version added is skipped, like a record that is not known.
            if (const std::uint64_t fired = in.number(); fired < trigger_kinds) {
                listener.on_trigger({static_cast<TriggerKind>(fired), id, time, std::string{in.text()}});
            }
        } else {
            annotation_.id = id;
            read_annotation(in, annotation_);
            listener.on_annotation(time, annotation_);
        }
    }
}

Error RecordingParser::ended_early(std::string_view how) const {
    return {"the recording " + std::string{how} + " after byte " + std::to_string(whole_bytes_) + "; " +
                (thinks_ == 1 ? "1 think was" : std::to_string(thinks_) + " thinks were") + " read before that",
            name_};
}

Result<RecordingEnd> RecordingParser::end() const {
    if (whole_bytes_ == 0) {
        return failure_ ? std::vector{*failure_} : check_header(buffer_, FileKind::recording, name_).errors();
    }
    if (failure_ || has_ended_) {
        return RecordingEnd{thinks_, failure_};
    }
    return RecordingEnd{thinks_, ended_early("is cut short")};
}

Result<RecordingEnd> RecordingParser::feed_all(const Read& read, std::uint64_t total, RecordingListener& listener) {
    std::string piece(usual_chunk_bytes, '\0');
    for (std::uint64_t done = 0;;) {
        const std::optional<std::size_t> size = read(piece.data(), piece.size());
        if (!size) {
            failure_ = ended_early("cannot be read");
        }
        if (size.value_or(0) == 0 || !feed({piece.data(), *size}, listener)) {
            return end();
        }
        done += *size;
        if (!listener.on_progress(done, total == 0 ? 0 : std::max(done, total))) {
            return RecordingEnd{.thinks = thinks_, .stopped = true};
        }
    }
}

} // namespace reckon::detail
