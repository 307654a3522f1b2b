#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace reckon::docs {

struct CommandResult {
    std::optional<int> status{};       ///< None if the shell ended before the command did.
    std::vector<std::string> output{}; ///< Standard output and standard error together.
};

/// Runs the commands in order in one bash, in a scratch copy of the folder, with the build's programs on PATH and a
/// home folder of its own. Returns a result for each.
///
/// Pages say 7777 for a server's port. A command with `--listen 7777` that ends in `&` gets a free port on loopback
/// instead, and its output is its first line. In later commands and their output, 7777 stands for that port.
std::vector<CommandResult> run_session(const std::filesystem::path& folder, const std::vector<std::string>& commands);

} // namespace reckon::docs
