#pragma once

#include <reckon/files.hpp>
#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>

#include <iosfwd>
#include <optional>
#include <span>
#include <string>

// Finding the file, the bot and the think that a command line names. Bad input throws `BadResult`.

namespace reckon::cli {

/// The values of `FILE`, `--bot`, `--at` and `--think`. An option that was left out is empty.
struct ThinkChoice {
    std::string file;
    std::string bot;
    std::string at;
    std::string think;
};

/// The think of a snapshot, or a recorded bot's latest at or before the time. Warnings go to `err`. It refuses a
/// time whose think may have been lost to damage.
Snapshot pick_think(const ThinkChoice& choice, std::ostream& err);

/// Refuses a pipe, because the caller will read the file a second time.
FileKind kind_of_file(const std::string& file);

/// Shows progress on `err`, and then any damage.
Recording open_recording(const std::string& file, std::ostream& err);
void warn_of_damage(std::ostream& err, const std::optional<Error>& damage);

/// Each bot of the recording, with the last name and kind that it was given.
std::vector<Annotation> list_bots(const Recording& recording);

/// The same, and also the bots whose every think was refused or left out.
std::vector<Annotation> list_shown_bots(const Recording& recording);

/// The one of `known` that has this id, or else this name; for an empty word, the only one. `noun` is for errors.
const Annotation& pick_named(std::span<const Annotation> known, const std::string& word, const std::string& noun,
                             const std::string& file);

/// The snapshot's annotation of a bot or a target, or one with only the id.
Annotation annotation_in(const Snapshot& snapshot, std::uint64_t id);

/// `7`, or `7 (Wolf)`.
std::string id_text(const Annotation& annotation);

/// Whole milliseconds or a duration, either with a minus sign. None for an empty word.
std::optional<Time> parse_time(const std::string& option, const std::string& word);

/// None if the word is not a whole number that fits.
std::optional<std::uint64_t> parse_id(const std::string& word);

[[noreturn]] void refuse(std::string message, std::string file = {});

} // namespace reckon::cli
