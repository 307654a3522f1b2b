#pragma once

#include <reckon/types/mark.hpp>

#include <string>
#include <utility>

namespace reckon::detail {

/// Stands in for marks that there was no room for. `time` is that of the last of them.
inline Mark lost_marks(Time time, std::string cause) {
    return {.time = time, .name = "marks_lost", .text = std::move(cause)};
}

} // namespace reckon::detail
