#pragma once

#include "flight/mark_ring.hpp"
#include "flight/think_ring.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The bytes of a flight recorder's file: a recording whose first chunk holds only its triggers.

namespace reckon::detail {

/// A ring as it was when triggers fired.
struct Flight {
    std::vector<Trigger> triggers{};
    std::string bot_name{};
    RingSegments segments{};
    Gap last_gap{}; ///< After the segments, unless it has no thinks.
    std::optional<RecordedRefusal> last_refusal{};
    std::vector<RingMark> marks{}; ///< The oldest first. Those from before the file's first record are left out.
};

struct FlightFile {
    std::string bytes{};
    std::uint64_t thinks = 0;
};

/// The newest segments that fit into `most_bytes`, and at least one with a think. Throws `FormatError`.
FlightFile encode_flight(const Flight& flight, std::size_t most_bytes);

/// The first trigger of a file that begins as `encode_flight` begins one. It reads only a few bytes, and not the cause.
std::optional<Trigger> leading_trigger(const std::filesystem::path& file);

} // namespace reckon::detail
