#include "stored/recording_parser.hpp"

#include "stored/envelope.hpp"
#include "stored/mark_record.hpp"

namespace reckon::detail {
namespace {

bool holds_records(const Chunk& chunk) {
    return chunk.tag == records_tag || chunk.tag == packed_tag;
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

RecordedRefusal read_refusal(ByteReader& in, BotId bot, Time from) {
    RecordedRefusal refusal{bot, from, in.time(from), in.number()};
    refusal.targets_left_out = static_cast<std::uint32_t>(std::min<std::uint64_t>(in.number(), UINT32_MAX));
    refusal.cause = in.text();
    return refusal;
}

} // namespace

Result<> RecordingParser::feed(std::string_view bytes, RecordingListener& listener) {
    const std::uint64_t known_damages = damages_;
    const bool was_in_damage = chunks_.open_damage() != nullptr;
    read_header(bytes);
    while (!is_over_ && !bytes.empty()) {
        const std::string_view piece = bytes.substr(0, read_bytes);
        bytes.remove_prefix(piece.size());
        chunks_.append(piece);
        read_chunks(listener);
    }
    if (is_over_ || was_in_damage || chunks_.open_damage() != nullptr || damages_ != known_damages) {
        if (const std::optional<Error> error = so_far().damage) {
            return *error;
        }
    }
    return {};
}

void RecordingParser::read_header(std::string_view& bytes) {
    if (header_.size() == header_size) {
        return;
    }
    const std::string_view piece = bytes.substr(0, header_size - header_.size());
    header_ += piece;
    if (header_.size() == header_size) {
        // All that there is, since another kind of file is known by more than its header.
        const std::string start = header_ + std::string{bytes.substr(piece.size(), read_bytes)};
        if (const Result<> header = check_header(start, FileKind::recording, name_); !header) {
            header_error_ = header.errors().front();
            is_over_ = true;
        } else {
            whole_bytes_ = header_size;
        }
    }
    bytes.remove_prefix(piece.size());
}

void RecordingParser::read_chunks(RecordingListener& listener) {
    try {
        while (!has_ended_) {
            const std::optional<Chunk> chunk = chunks_.next();
            if (!chunk) {
                return;
            }
            take_chunk(*chunk, listener);
        }
    } catch (...) {
        give_up("reading was interrupted by an exception");
        throw;
    }
    if (chunks_.unread() > 0) {
        give_up("there are bytes after its end");
    }
}

void RecordingParser::take_chunk(const Chunk& chunk, RecordingListener& listener) {
    if (!chunk.payload) {
        lose(chunk, chunk.damage);
    } else if (chunk.damage != nullptr) {
        note_damage(chunk, chunk.damage, true);
    }
    try {
        if (chunk.payload) {
            read_chunk(chunk, listener);
            whole_bytes_ = chunk.offset + (has_ended_ ? 0 : chunk.size);
        } else if (chunk.tag == definition_tag) {
            definitions_.add_lost();
        }
    } catch (const FormatError& error) {
        lose(chunk, error.what());
    }
}

void RecordingParser::read_chunk(const Chunk& chunk, RecordingListener& listener) {
    const std::string_view payload = *chunk.payload;
    if (holds_records(chunk)) {
        read_records(chunk, listener);
    } else if (chunk.tag == definition_tag) {
        definitions_.add(payload, listener);
    } else if (chunk.tag == copy_tag) {
        definitions_.add_copy(payload, listener);
    } else if (chunk.tag == keyframe_tag) {
        forget_bots();
        definitions_.begin_again();
        is_recovering_ = false;
    } else if (chunk.tag == end_tag) {
        has_ended_ = true;
    }
}

void RecordingParser::read_records(const Chunk& chunk, RecordingListener& listener) {
    const std::string_view records = chunk.tag == packed_tag ? unpacker_.unpack(*chunk.payload) : *chunk.payload;
    take_records_chunk(chunk);
    const std::uint64_t number = record_chunks_++;
    order_ = {};
    for (ByteReader in{records}; !in.rest().empty();) {
        const std::uint64_t kind = in.number();
        const std::string_view body = in.text();
        current_place_ = record_place(number, static_cast<std::size_t>(body.data() - records.data()));
        read_record(kind, body, listener);
    }
}

void RecordingParser::note_damage(const Chunk& chunk, std::string cause, bool is_harmless) {
    damage_.add(chunk.offset, chunk.size, std::move(cause), is_harmless);
    ++damages_;
}

void RecordingParser::lose(const Chunk& chunk, std::string cause) {
    // A copy is needed only after other damage.
    note_damage(chunk, std::move(cause), chunk.tag == copy_tag);
    if (chunk.tag == copy_tag) {
        return;
    }
    is_recovering_ = true;
    if (chunk.tag == definition_tag) {
        return;
    }
    // Any bot's state may have changed in the lost records.
    for (const BotId bot : followed_bots()) {
        interrupted_.insert(bot);
    }
    forget_bots();
    if (!holds_records(chunk)) {
        definitions_.lose_numbers();
    }
}

void RecordingParser::give_up(std::string cause) {
    note_damage({chunks_.offset(), chunks_.unread()}, std::move(cause), false);
    is_over_ = true;
}

void RecordingParser::read_record(std::uint64_t kind, std::string_view body, RecordingListener& listener) {
    if (kind == 0 || kind > static_cast<std::uint64_t>(last_record_kind)) {
        return;
    }
    const auto known = static_cast<RecordKind>(kind);
    if (is_think(known)) {
        const ThinkRecord think{known, body, version(), order_};
        order_ = {think.bot, think.time, true};
        read_think(think, listener);
        return;
    }
    ByteReader in{body};
    if (known == RecordKind::definition) {
        const std::size_t number = in.below(most_definitions, definition_number_too_high);
        definitions_.identify(number, load_little<std::uint64_t>(in.take(checksum_size).data()));
        return;
    }
    const std::uint64_t id = in.number();
    const Time time = in.time();
    if (known == RecordKind::gap) {
        listener.on_gap({time, id, in.number()});
    } else if (known == RecordKind::despawn) {
        forget_bot(id);
        interrupted_.erase(id);
        listener.on_despawn(time, id);
    } else if (known == RecordKind::refusal) {
        listener.on_recorded_refusal(read_refusal(in, id, time));
    } else if (known == RecordKind::mark) {
        listener.on_mark(read_mark(in, id, time));
    } else if (known == RecordKind::annotation) {
        annotation_.id = id;
        read_annotation(in, annotation_);
        listener.on_annotation(time, annotation_);
    } else if (const std::uint64_t fired = in.number(); fired < trigger_kinds) {
        // A kind that a later version added is skipped, like a record that is not known.
        listener.on_trigger({static_cast<TriggerKind>(fired), id, time, std::string{in.text()}});
    }
}

void RecordingParser::read_think(const ThinkRecord& think, RecordingListener& listener) {
    Senses* const senses = definitions_.use(think.definition, listener);
    if (is_recovering_ && (senses == nullptr || (!has_whole_state(think.kind) && !follows(think.bot)))) {
        forget_bot(think.bot);
        interrupted_.insert(think.bot);
        damage_.note_skipped_think();
        return;
    }
    if (senses == nullptr) {
        bad_format("a think comes before its definition");
    }
    if (has_whole_state(think.kind) && !interrupted_.empty() && interrupted_.erase(think.bot) > 0) {
        listener.on_gap({think.time, think.bot, 0});
    }
    take_think(think, *senses, listener);
    damage_.note_read_think(think.time);
    ++thinks_;
}

RecordingEnd RecordingParser::summary(const char* open_damage) const {
    if (header_error_) {
        return {.damage = header_error_};
    }
    DamageLog log = damage_;
    if (open_damage != nullptr && !is_over_) {
        log.add(chunks_.offset(), chunks_.unread(), open_damage, false);
    }
    return {.thinks = thinks_, .damage = damage_error(log.parts(), thinks_, name_), .damaged_parts = log.parts()};
}

RecordingEnd RecordingParser::so_far() const {
    return summary(chunks_.open_damage());
}

Result<RecordingEnd> RecordingParser::end() const {
    if (whole_bytes_ == 0) {
        return header_error_ ? std::vector{*header_error_} : check_header(header_, FileKind::recording, name_).errors();
    }
    const bool is_noted = !damage_.parts().empty() && damage_.parts().back().cause == ChunkReader::cut_short;
    return has_ended_ || is_noted || chunks_.open_damage() != nullptr ? so_far() : summary(ChunkReader::cut_short);
}

Result<RecordingEnd> RecordingParser::finish(RecordingListener& listener) {
    if (!is_over_) {
        chunks_.close();
        read_chunks(listener);
    }
    return end();
}

Result<RecordingEnd> RecordingParser::feed_all(const Read& read, std::uint64_t total, RecordingListener& listener,
                                               bool is_live) {
    std::string piece(read_bytes, '\0');
    for (std::uint64_t done = 0; !is_over_;) {
        const Result<std::size_t> size = read(piece.data(), piece.size());
        if (!size) {
            std::string cause = "cannot read the file: " + size.errors().front().message;
            if (whole_bytes_ == 0) {
                return Error{std::move(cause), name_};
            }
            give_up(std::move(cause));
        } else if (size.value() == 0) {
            break;
        } else {
            static_cast<void>(feed({piece.data(), size.value()}, listener)); // The end tells of all damage.
            done += size.value();
            if (!is_over_ && !listener.on_progress(done, total == 0 ? 0 : std::max(done, total))) {
                RecordingEnd stopped = so_far();
                stopped.stopped = true;
                return stopped;
            }
        }
    }
    return is_live && !header_error_ ? so_far() : finish(listener);
}

} // namespace reckon::detail
