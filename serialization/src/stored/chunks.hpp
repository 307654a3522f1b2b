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
inline constexpr std::string_view packed_tag = "PACK";
inline constexpr std::string_view end_tag = "DONE";

inline constexpr std::size_t tag_size = 4;
inline constexpr std::size_t chunk_head_size = 8;
inline constexpr std::size_t most_chunk_bytes = std::size_t{32} << 20U;
/// How much of a file is read at a time.
inline constexpr std::size_t read_bytes = std::size_t{64} << 10U;
/// Where a chunk of records is closed, before it is packed. Smaller ones would spend their time on zstd's tables.
inline constexpr std::size_t usual_chunk_bytes = std::size_t{256} << 10U;
inline constexpr std::size_t most_definitions = 1024; ///< Between two keyframes.

/// The records in a `RECS` or a `PACK` chunk. The first two are only read.
enum class RecordKind : std::uint8_t {
    think = 1,
    think_with_state,
    gap,
    despawn,
    annotation,
    trigger,
    refusal,
    definition,
    mark,
    whole_think,
    changed_think
};
inline constexpr RecordKind last_record_kind = RecordKind::changed_think;

/// Whether a record begins with a count of differences, and ends with them.
constexpr bool has_differences(std::uint64_t kind) noexcept {
    return kind == static_cast<std::uint64_t>(RecordKind::whole_think) ||
           kind == static_cast<std::uint64_t>(RecordKind::changed_think);
}
inline constexpr std::size_t difference_size = 4;

inline constexpr std::size_t trigger_kinds = static_cast<std::size_t>(TriggerKind::targets_left_out) + 1;

} // namespace reckon::detail
