#pragma once

#include <reckon/types/trigger.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// The frame of a recording. docs/recordings.md has the layout.

namespace reckon::detail {

inline constexpr std::string_view keyframe_tag = "KEYF";
inline constexpr std::string_view definition_tag = "DEFN";
inline constexpr std::string_view copy_tag = "COPY";
inline constexpr std::string_view records_tag = "RECS";
inline constexpr std::string_view end_tag = "DONE";

inline constexpr std::size_t tag_size = 4;
inline constexpr std::size_t chunk_head_size = 8;
inline constexpr std::size_t most_chunk_bytes = std::size_t{32} << 20U;
/// Where a chunk of records is closed, and how much of a file is read or written at a time.
inline constexpr std::size_t usual_chunk_bytes = std::size_t{64} << 10U;
inline constexpr std::size_t most_definitions = 1024; ///< Between two keyframes.

/// The records in a `RECS` chunk.
enum class RecordKind : std::uint8_t {
    think = 1,
    think_with_state,
    gap,
    despawn,
    annotation,
    trigger,
    refusal,
    definition,
    mark
};
inline constexpr RecordKind last_record_kind = RecordKind::mark;

inline constexpr std::size_t trigger_kinds = static_cast<std::size_t>(TriggerKind::targets_left_out) + 1;

} // namespace reckon::detail
