#pragma once

#include <reckon/files.hpp>

#include <filesystem>

namespace reckon::detail {

/// The kind of a regular file. If its content is too damaged to tell, its extension decides.
Result<FileKind> test_kind(const std::filesystem::path& file);

} // namespace reckon::detail
