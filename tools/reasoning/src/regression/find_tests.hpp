#pragma once

#include <reckon/files.hpp>

#include <filesystem>

namespace reckon::detail {

/// The kind of a regular file. One that is too damaged to tell is taken at its extension's word.
Result<FileKind> test_kind(const std::filesystem::path& file);

} // namespace reckon::detail
