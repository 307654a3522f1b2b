#pragma once

#include <reckon/annotation.hpp>
#include <reckon/internal/bytes.hpp>
#include <reckon/types/recording_stream.hpp>
#include <reckon/types/trigger.hpp>

#include "stored/chunks.hpp"

#include <string>
#include <string_view>

// The chunks and the records' bodies that an encoder and a flight recorder's ring both write.

namespace reckon::detail {

/// The most that a record's kind and size take, with a think's count of differences.
inline constexpr std::size_t most_record_head_bytes = 11;

/// Appends the whole chunk, or nothing if memory runs out.
void append_chunk(std::string& bytes, std::string_view tag, std::string_view payload);

/// The payload of a definition's chunk. Throws `FormatError` if no reader would take it.
std::string embedded_text(const Definition& definition);

/// Appends the whole record that tells a reader, after damage, which definition has a number.
void append_identity(ByteWriter& records, std::size_t number, std::uint64_t text_checksum);
inline constexpr std::size_t most_identity_bytes = 12;

/// How every record but a think begins. It is all of a despawn.
void write_id_and_time(ByteWriter& out, std::uint64_t id, Time time);
void write_annotation(ByteWriter& out, Time now, const Annotation& annotation);
void write_gap(ByteWriter& out, const Gap& gap);
void write_trigger(ByteWriter& out, const Trigger& trigger);
void write_refusal(ByteWriter& out, const RecordedRefusal& refusal);

} // namespace reckon::detail
