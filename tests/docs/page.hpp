#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::docs {

/// A fenced block of C++.
struct Excerpt {
    std::size_t line = 0;
    std::string source{}; ///< What `<!-- from: FILE -->` names on the line before; empty if nothing does.
    std::vector<std::string> lines{};
};

struct Link {
    std::size_t line = 0;
    std::string target{};
};

/// The parts of a Markdown page that can go stale.
struct Page {
    std::vector<Excerpt> excerpts{};
    std::vector<Link> links{}; ///< The relative ones.
    std::set<std::string> anchors{};
};

Page parse_page(std::string_view markdown);

/// Whether the source has these lines in a row, whatever their indentation. `// ...` stands for any number of lines.
bool is_excerpt_of(const std::vector<std::string>& lines, std::string_view source);

} // namespace reckon::docs
