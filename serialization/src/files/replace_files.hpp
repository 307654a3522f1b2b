#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/result.hpp>

#include <span>

namespace reckon::detail {

/// `replace_file` for several files. All are written aside before the first is renamed, and if a rename fails, those
/// before it get their old bytes back.
Result<> replace_files(std::span<const DefinitionFile> files);

} // namespace reckon::detail
