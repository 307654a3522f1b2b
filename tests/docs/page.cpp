#include "tests/docs/page.hpp"

#include <algorithm>
#include <cctype>

namespace reckon::docs {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    return first == none ? std::string_view{} : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

std::vector<std::string_view> trimmed_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        lines.push_back(trimmed(text.substr(0, text[end] == '\n' ? end : none)));
        text.remove_prefix(end + 1);
    }
    return lines;
}

std::string named_source(std::string_view line) {
    constexpr std::string_view opening = "<!-- from:";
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

} // namespace

Page parse_page(std::string_view markdown) {
    Page page;
    const std::vector<std::string_view> lines = trimmed_lines(markdown);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].starts_with("```")) {
            const std::string_view language = trimmed(lines[i].substr(3));
            Excerpt excerpt{i + 1, i > 0 ? named_source(lines[i - 1]) : ""};
            while (++i < lines.size() && lines[i] != "```") {
                excerpt.lines.emplace_back(lines[i]);
            }
            if (language == "cpp" || language == "c++") {
                page.excerpts.push_back(std::move(excerpt));
            }
            continue;
        }
        if (lines[i].starts_with('#')) {
            page.anchors.insert(anchor_of(lines[i]));
        }
        add_links(lines[i], i + 1, page.links);
    }
    return page;
}

bool is_excerpt_of(const std::vector<std::string>& lines, std::string_view source) {
    const std::vector<std::string_view> haystack = trimmed_lines(source);
    auto position = haystack.begin();
    for (auto begin = lines.begin(); begin != lines.end();) {
        const auto end = std::find(begin, lines.end(), "// ...");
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
