#include "stored/envelope.hpp"

#include <reckon/internal/bytes.hpp>

// Every function is then static, so none can clash with a host's own xxHash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fmt/format.h>

namespace reckon::detail {
namespace {

constexpr std::size_t magic_size = 4;

std::string_view magic_of(FileKind kind) noexcept {
    if (kind == FileKind::state) {
        return "\x89RKB";
    }
    return kind == FileKind::snapshot ? "\x89RKS" : "\x89RKR";
}

} // namespace

void bad_format(const char* cause) {
    throw FormatError{cause};
}

std::uint64_t checksum(std::string_view bytes) noexcept {
    return XXH3_64bits(bytes.data(), bytes.size());
}

bool ends_with_checksum(std::string_view bytes) noexcept {
    const std::size_t size = bytes.size() - checksum_size;
    return checksum({bytes.data(), size}) == load_little<std::uint64_t>(&bytes[size]);
}

std::string header_of(FileKind kind) {
    std::string header{magic_of(kind)};
    append_little(header, stored_version);
    return header;
}

FileKind binary_kind(std::string_view bytes) noexcept {
    for (const FileKind kind : {FileKind::state, FileKind::snapshot, FileKind::recording}) {
        if (bytes.starts_with(magic_of(kind))) {
            return kind;
        }
    }
    return FileKind::unknown;
}

std::string wrong_kind(std::string_view bytes, FileKind expected) {
    if (bytes.empty()) {
        return fmt::format("this is empty, not a {}", to_string(expected));
    }
    const FileKind kind = content_kind(bytes);
    if (kind == FileKind::unknown || kind == expected) {
        return fmt::format("this is not a {}: it does not begin as one", to_string(expected));
    }
    return fmt::format("this is a {}, not a {}", to_string(kind), to_string(expected));
}

std::string newer_version(FileKind kind, std::uint64_t version) {
    return fmt::format("this {} is of version {}, newer than version {} that this Reckon reads; update Reckon",
                       to_string(kind), version, stored_version);
}

Error damaged(FileKind kind, std::string_view cause, std::string_view file) {
    return {fmt::format("the {} is damaged: {}", to_string(kind), cause), std::string{file}};
}

std::uint32_t version_of(std::string_view bytes) noexcept {
    return load_little<std::uint32_t>(&bytes[magic_size]);
}

Result<> check_header(std::string_view bytes, FileKind kind, std::string_view file) {
    if (binary_kind(bytes) != kind) {
        return Error{wrong_kind(bytes, kind), std::string{file}};
    }
    if (bytes.size() < header_size) {
        return damaged(kind, "it is cut short in its header", file);
    }
    const std::uint32_t version = version_of(bytes);
    if (version > stored_version) {
        return Error{newer_version(kind, version), std::string{file}};
    }
    if (version == 0) {
        return damaged(kind, "its version is 0", file);
    }
    return {};
}

std::string seal(FileKind kind, std::string_view payload) {
    std::string bytes = header_of(kind);
    bytes += payload;
    append_little(bytes, checksum(bytes));
    return bytes;
}

Result<std::string_view> unseal(std::string_view bytes, FileKind kind, std::string_view file) {
    if (const Result<> header = check_header(bytes, kind, file); !header) {
        return header.errors();
    }
    if (bytes.size() < header_size + checksum_size || !ends_with_checksum(bytes)) {
        return damaged(kind, "its checksum does not match, so it was cut short or changed", file);
    }
    return bytes.substr(header_size, bytes.size() - header_size - checksum_size);
}

} // namespace reckon::detail
