#pragma once

#include <reckon/snapshot.hpp>

#include <string>
#include <string_view>

namespace reckon::detail {

/// How the text form spells a lazy input that was not asked.
inline constexpr std::string_view not_asked_word = "not_asked";

/// The senses and the thought are of the brain's definition.
std::string write_snapshot_text(const Snapshot& snapshot);

Result<Snapshot> read_snapshot_text(std::string_view bytes, std::string_view file);

} // namespace reckon::detail
