#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::docs {

struct TranscriptFault {
    std::size_t line = 0;
    std::string message{};
    bool is_stale_output = false; ///< The one kind of fault that `TranscriptCheck::updated` mends.
};

struct TranscriptCheck {
    std::size_t commands_run = 0;
    std::vector<TranscriptFault> faults{};
    std::string updated{}; ///< The page, with what each command prints now.
};

/// Runs a page's transcripts and compares their output. Those that name the same folder share one session.
TranscriptCheck check_transcripts(std::string_view markdown, const std::filesystem::path& repository);

/// The actual output, cut as the page cuts it. A line of only `...` stands for any number of lines, and each part
/// between two of them is taken from where it agrees best. The result equals `shown` if the page is right.
std::vector<std::string> abridged_like(const std::vector<std::string>& shown, const std::vector<std::string>& actual);

} // namespace reckon::docs
