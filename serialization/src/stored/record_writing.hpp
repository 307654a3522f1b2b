#pragma once

#include <reckon/annotation.hpp>
#include <reckon/types/recording_stream.hpp>
#include <reckon/types/trigger.hpp>

#include "stored/chunks.hpp"
#include "stored/think_codec.hpp"

#include <string>
#include <string_view>

// The chunks and the records' bodies that an encoder and a flight recorder's ring both write.

namespace reckon::detail {

/// The most that a record's kind and size take.
inline constexpr std::size_t most_record_head_bytes = 11;

/// Appends the whole chunk, or nothing if memory runs out.
void append_chunk(std::string& bytes, std::string_view tag, std::string_view payload);

/// The payload of a definition's chunk. Throws `FormatError` if no reader would take it.
std::string embedded_text(const Definition& definition);

/// Appends the whole record that tells a reader, after damage, which definition has a number.
void append_identity(ByteWriter& records, std::size_t number, std::uint64_t text_checksum);
inline constexpr std::size_t most_identity_bytes = 12;

/// What a reader knows of a bot after a think, and so whether the next one needs its state.
class KnownState {
public:
    /// Notes a think, and returns the record that it needs: one with a state if a reader lacks that, or if the latest
    /// state is some seconds old, so that a reader can recover from damage.
    RecordKind advance(const Brain& before, const Thought& thought) noexcept;

private:
    const Definition* definition_ = nullptr;
    std::uint64_t fingerprint_ = 0;
    Time clock_{};
    Time state_time_{}; ///< Of the latest think with a state.
};

/// A think without its state. `definition` is the number of the brain's.
void write_think(ByteWriter& out, SensesCodec& codec, std::size_t definition, const Brain& before, Time now,
                 const Senses& senses, const Thought& thought);
/// The rest of a `think_with_state` record.
void write_state_before(ByteWriter& out, const Brain& before, const Thought& thought);

/// How every record but a think begins. It is all of a despawn.
void write_id_and_time(ByteWriter& out, std::uint64_t id, Time time);
void write_annotation(ByteWriter& out, Time now, const Annotation& annotation);
void write_gap(ByteWriter& out, const Gap& gap);
void write_trigger(ByteWriter& out, const Trigger& trigger);
void write_refusal(ByteWriter& out, const RecordedRefusal& refusal);

} // namespace reckon::detail
