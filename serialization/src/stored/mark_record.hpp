#pragma once

#include <reckon/internal/bytes.hpp>
#include <reckon/types/mark.hpp>

// A mark's record. Both ways, its name and text become valid UTF-8 within the limits of `Mark`.

namespace reckon::detail {

void write_mark(ByteWriter& out, const Mark& mark);

/// Reads what follows the id and the time. Throws `FormatError`.
Mark read_mark(ByteReader& in, BotId bot, Time time);

} // namespace reckon::detail
