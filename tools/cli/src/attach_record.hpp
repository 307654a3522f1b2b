#pragma once

#include "attachment.hpp"

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>

namespace reckon::cli {

struct RecordedStream {
    std::uint64_t thinks = 0;
    std::uint64_t lost = 0; ///< Thinks that the server left out.
    std::uint64_t bytes = 0;
    std::map<BotId, std::string> refused{}; ///< The cause of each bot's first refused think.
    std::optional<Error> cut_short{};       ///< Why it ended early. The file is valid up to there.
};

/// Writes the watched bots' stream to a file for `length` of real time, or until Ctrl+C. It shows progress, and
/// each mark as it arrives, on `err`. With no think or refusal to save it throws `BadResult`, and leaves an older file
/// alone. `begin` runs once the file is open, so that an edit is not made for a recording that cannot be written.
RecordedStream record_stream(Attachment& server, const std::string& file, Duration length, std::ostream& err,
                             const std::function<void()>& begin);

} // namespace reckon::cli
