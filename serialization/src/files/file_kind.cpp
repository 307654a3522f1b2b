#include <reckon/files.hpp>
#include <reckon/internal/input_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "files/encoding.hpp"
#include "stored/envelope.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon {
namespace {

constexpr std::size_t examined_bytes = std::size_t{64} << 10U;

/// Only the ASCII, without blanks and quotes. A file in a wrong encoding is still recognized, so its reader can say so.
std::string visible_ascii(std::string_view bytes) {
    std::string ascii;
    const detail::Transcoded start = detail::to_utf8(detail::encoding_of(bytes), bytes.substr(0, examined_bytes));
    for (const char byte : start.text) {
        if (byte == '\n' || byte == '\r') {
            ascii += '\n';
        } else if (byte > ' ' && byte <= '~' && byte != '"' && byte != '\'') {
            ascii += byte;
        }
    }
    return ascii;
}

/// Whether the first thing in it is a JSON object. Comments, a Markdown fence and a list around the thinks do not hide
/// it: the file is meant as a scenario, and its reader names the mistake.
bool begins_as_scenario(std::string_view ascii) {
    const auto skip_past = [&](std::string_view end) {
        ascii.remove_prefix(std::min(ascii.find(end), ascii.size() - end.size()) + end.size());
    };
    for (bool in_list = false;;) {
        if (ascii.starts_with("/*")) {
            skip_past("*/");
        } else if (ascii.starts_with('\n') || ascii.starts_with('#') || ascii.starts_with("//") ||
                   ascii.starts_with("```")) {
            skip_past("\n");
        } else if (ascii.starts_with('[') && !std::exchange(in_list, true)) {
            skip_past("[");
        } else {
            return ascii.starts_with('{');
        }
    }
}

/// The kind of file that has such a line, or `unknown`.
FileKind kind_of_line(std::string_view line) {
    if (line.starts_with("snapshot=")) {
        return FileKind::snapshot;
    }
    // An included file may have any one of these alone.
    for (const std::string_view start : {"format=", "include=", "[[behavior]]", "[[rule]]", "[inputs]", "[inputs.",
                                         "[targets.", "[considerations", "[priorities", "[kinds", "[templates"}) {
        if (line.starts_with(start)) {
            return FileKind::definition;
        }
    }
    return FileKind::unknown;
}

} // namespace

std::string_view to_string(FileKind kind) noexcept {
    constexpr std::array<std::string_view, 6> words{"unknown file", "definition", "scenario",
                                                    "snapshot",     "recording",  "brain state"};
    return detail::word_for(kind, words);
}

FileKind content_kind(std::string_view bytes) {
    FileKind kind = detail::binary_kind(bytes);
    const std::string ascii = kind == FileKind::unknown ? visible_ascii(bytes) : std::string{};
    if (begins_as_scenario(ascii)) {
        return FileKind::scenario;
    }
    for (std::string_view rest = ascii; kind == FileKind::unknown && !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        kind = kind_of_line(line);
    }
    return kind;
}

Result<FileKind> file_kind(const std::filesystem::path& file) {
    const Result<std::unique_ptr<std::istream>> stream = detail::open_input(file);
    if (!stream) {
        return stream.errors();
    }
    std::string bytes(examined_bytes, '\0');
    if (stream.value()->read(bytes.data(), examined_bytes).bad()) {
        return Error{"cannot read the file", detail::path_text(file)};
    }
    bytes.resize(static_cast<std::size_t>(stream.value()->gcount()));
    return content_kind(bytes);
}

} // namespace reckon
