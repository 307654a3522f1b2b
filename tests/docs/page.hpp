#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::docs {

/// A fenced block of C++, or any other that names the file that it is from.
struct Excerpt {
    std::size_t line = 0;
    std::string source{}; ///< What `<!-- from: FILE -->` names on the line before; empty if nothing does.
    std::vector<std::string> lines{};
};

/// A command of a transcript, with the output that the page shows for it.
struct Command {
    std::size_t line = 0;
    std::string text{};
    std::size_t output_line = 0; ///< The line after the command's last.
    std::vector<std::string> output{};
};

/// A fenced `console` block.
struct Transcript {
    std::size_t line = 0;
    std::string folder{};   ///< What `<!-- run: FOLDER -->` names on the line before; empty if nothing does.
    std::size_t indent = 0; ///< Of the fence. The commands and their output are kept without it.
    std::vector<Command> commands{};
};

struct Link {
    std::size_t line = 0;
    std::string target{};
};

/// The parts of a Markdown page that can go stale. Lines count from 1.
struct Page {
    std::vector<Excerpt> excerpts{};
    std::vector<Transcript> transcripts{};
    std::vector<std::size_t> unchecked_lines{}; ///< Output before any command, and `$ reckon` outside a transcript.
    std::vector<Link> links{};                  ///< The relative ones.
    std::set<std::string> anchors{};
};

/// The Markdown files at the top of the repository and in its docs/.
std::vector<std::filesystem::path> pages(const std::filesystem::path& repository);

std::string contents(const std::filesystem::path& file);

/// Without their ends and trailing spaces.
std::vector<std::string> lines_of(std::string_view text);

std::string_view trimmed(std::string_view text);

Page parse_page(std::string_view markdown);

/// Whether the source has these lines in a row, whatever their indentation. `// ...` or `# ...` stands for any
/// number of lines.
bool is_excerpt_of(const std::vector<std::string>& lines, std::string_view source);

} // namespace reckon::docs
