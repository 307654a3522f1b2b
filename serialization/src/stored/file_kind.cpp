#include <reckon/files.hpp>

#include "considerations/src/text.hpp"
#include "serialization/src/stored/envelope.hpp"
#include "serialization/src/text_input.hpp"

#include <algorithm>
#include <array>

namespace reckon {
namespace {

constexpr std::size_t judged_bytes = std::size_t{64} << 10U;

/// Only the ASCII without blanks and quotes, which is the same in every encoding that a text file may have.
std::string skeleton_of(std::string_view bytes) {
    std::string skeleton;
    for (const char byte : bytes.substr(0, judged_bytes)) {
        if (byte == '\n' || (byte > ' ' && byte <= '~' && byte != '"' && byte != '\'')) {
            skeleton += byte;
        }
    }
    return skeleton;
}

/// What a line shows the file to be, if no line before it has.
FileKind kind_of_line(std::string_view line, bool is_first) {
    if (is_first && line.starts_with('{')) {
        return FileKind::scenario;
    }
    if (line.starts_with("snapshot=")) {
        return FileKind::snapshot;
    }
    for (const std::string_view start : {"format=", "[[behavior]]", "[inputs]"}) {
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
    const std::string skeleton = kind == FileKind::unknown ? skeleton_of(bytes) : std::string{};
    std::string_view rest = skeleton;
    for (bool is_first = true; kind == FileKind::unknown && !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        kind = kind_of_line(line, is_first);
        is_first = is_first && (line.empty() || line.starts_with('#'));
    }
    return kind;
}

Result<FileKind> file_kind(const std::filesystem::path& file) {
    Result<std::ifstream> stream = detail::open_file(file);
    if (!stream) {
        return stream.errors();
    }
    std::string bytes(judged_bytes, '\0');
    if (stream.value().read(bytes.data(), judged_bytes).bad()) {
        return Error{"cannot read the file", detail::path_text(file)};
    }
    bytes.resize(static_cast<std::size_t>(stream.value().gcount()));
    return content_kind(bytes);
}

} // namespace reckon
