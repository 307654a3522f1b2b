#pragma once

#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

// Knowing a think again in another file, by its bot, its time and what it sensed.

namespace reckon::ui {

/// A hash of what the bot sensed. Bookmarks on disk have it, so it must not change.
std::uint64_t senses_hash(const Senses& senses);

/// The index of this think among its bot's in the recording. One of the two may have inputs that the other lacks.
std::optional<std::size_t> find_moment(const Recording& recording, const Snapshot& think);

} // namespace reckon::ui
