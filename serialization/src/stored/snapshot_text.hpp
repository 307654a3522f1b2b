#pragma once

#include <reckon/snapshot.hpp>

#include <string>
#include <string_view>

namespace reckon::detail {

/// How the text form spells a lazy input that was not asked.
inline constexpr std::string_view not_asked_word = "not_asked";
/// The same for an input that the host left to the bot's kind or, in a definition with kinds, to its default.
inline constexpr std::string_view not_set_word = "not_set";
inline constexpr std::string_view no_id_word = "none";

/// The senses and the thought are of the brain's definition.
std::string write_snapshot_text(const Snapshot& snapshot);

Result<Snapshot> read_snapshot_text(std::string_view bytes, std::string_view file);

} // namespace reckon::detail
