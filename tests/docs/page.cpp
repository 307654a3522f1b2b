#include "tests/docs/page.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <span>
#include <sstream>

namespace reckon::docs {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// The value in `<!-- KEY: VALUE -->`; empty if the line is anything else.
std::string comment_value(std::string_view line, const std::string& key) {
    const std::string opening = "<!-- " + key + ':';
    if (!line.starts_with(opening) || !line.ends_with("-->")) {
        return {};
    }
    return std::string{trimmed(line.substr(opening.size(), line.size() - opening.size() - 3))};
}

/// A heading's anchor, as GitHub makes it.
std::string anchor_of(std::string_view heading) {
    std::string anchor;
    for (const char letter : trimmed(heading.substr(heading.find(' ') + 1))) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::isalnum(byte) != 0 || letter == '_' || letter == '-' || byte >= 0x80) {
            anchor += static_cast<char>(std::tolower(byte));
        } else if (letter == ' ') {
            anchor += '-';
        }
    }
    return anchor;
}

void add_links(std::string_view line, std::size_t number, std::vector<Link>& links) {
    bool in_code = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        in_code = in_code != (line[i] == '`');
        if (!in_code && line.substr(i).starts_with("](")) {
            const std::string_view target = line.substr(i + 2, line.find_first_of(" )", i) - i - 2);
            if (target.find(':') == none) {
                links.push_back({number, std::string{target}});
            }
        }
    }
}

/// A fenced block.
struct Block {
    std::size_t line = 0;
    std::string_view line_before{};
    std::string_view fence{};
    std::span<const std::string> lines{};
};

bool is_continued(std::string_view command) {
    return command.ends_with('|') || command.ends_with('\\') || command.ends_with("&&");
}

void add_transcript(const Block& block, Page& page) {
    Transcript transcript{block.line, comment_value(block.line_before, "run"), block.fence.find('`')};
    std::vector<Command>& commands = transcript.commands;
    std::size_t number = block.line;
    for (const std::string& indented : block.lines) {
        const std::string line = indented.substr(std::min(transcript.indent, indented.size()));
        ++number;
        if (line.starts_with("$ ")) {
            commands.push_back({number, line.substr(2), number + 1});
        } else if (commands.empty()) {
            page.unchecked_lines.push_back(number);
        } else if (is_continued(commands.back().text)) {
            commands.back().text += '\n' + line;
            commands.back().output_line = number + 1;
        } else {
            commands.back().output.push_back(line);
        }
    }
    page.transcripts.push_back(std::move(transcript));
}

void add_block(const Block& block, Page& page) {
    const std::string_view language = trimmed(trimmed(block.fence).substr(3));
    if (language == "console") {
        add_transcript(block, page);
        return;
    }
    Excerpt excerpt{block.line, comment_value(block.line_before, "from")};
    for (const std::string& line : block.lines) {
        if (excerpt.lines.emplace_back(trimmed(line)).starts_with("$ reckon")) {
            page.unchecked_lines.push_back(block.line + excerpt.lines.size());
        }
    }
    if (language == "cpp" || language == "c++" || !excerpt.source.empty()) {
        page.excerpts.push_back(std::move(excerpt));
    }
}

} // namespace

std::vector<std::filesystem::path> pages(const std::filesystem::path& repository) {
    std::vector<std::filesystem::path> found;
    for (const std::filesystem::path& folder : {repository, repository / "docs"}) {
        for (const auto& entry : std::filesystem::directory_iterator{folder}) {
            if (entry.path().extension() == ".md") {
                found.push_back(entry.path());
            }
        }
    }
    return found;
}

std::string contents(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string{text}};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
    }
    return lines;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == none ? std::string_view{} : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

Page parse_page(std::string_view markdown) {
    Page page;
    const std::vector<std::string> lines = lines_of(markdown);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        if (line.starts_with("```")) {
            Block block{i + 1, i > 0 ? trimmed(lines[i - 1]) : "", lines[i]};
            do {
                ++i;
            } while (i < lines.size() && trimmed(lines[i]) != "```");
            block.lines = std::span{lines}.subspan(block.line, i - block.line);
            add_block(block, page);
            continue;
        }
        if (line.starts_with('#')) {
            page.anchors.insert(anchor_of(line));
        }
        add_links(line, i + 1, page.links);
    }
    return page;
}

bool is_excerpt_of(const std::vector<std::string>& lines, std::string_view source) {
    std::vector<std::string> haystack;
    for (const std::string& line : lines_of(source)) {
        haystack.emplace_back(trimmed(line));
    }
    auto position = haystack.begin();
    for (auto begin = lines.begin(); begin != lines.end();) {
        const auto end =
            std::find_if(begin, lines.end(), [](const auto& line) { return line == "// ..." || line == "# ..."; });
        position = std::search(position, haystack.end(), begin, end);
        if (position == haystack.end() && begin != end) {
            return false;
        }
        position += end - begin;
        begin = end == lines.end() ? end : end + 1;
    }
    return true;
}

} // namespace reckon::docs
