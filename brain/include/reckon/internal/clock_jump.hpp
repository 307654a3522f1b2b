#pragma once

#include <reckon/time.hpp>

#include <chrono>

namespace reckon::detail {

/// Whether a clock moved so far between two thinks that it may have jumped, and may return. A think after such a move
/// keeps the history that expired in it, and a step back by as much leaves earlier times where they are.
constexpr bool is_jump(Time earlier, Time later) noexcept {
    return elapsed(earlier, later) > std::chrono::minutes{1};
}

} // namespace reckon::detail
