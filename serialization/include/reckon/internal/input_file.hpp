#pragma once

#include <reckon/result.hpp>

#include <cstdio>
#include <filesystem>
#include <istream>
#include <memory>

// Streams that set `badbit` on a read error. With libc++, `std::ifstream` and `std::cin` take one for the end.

namespace reckon::detail {

/// Opens a file or a pipe for binary reading. The error names the file and the cause.
Result<std::unique_ptr<std::istream>> open_input(const std::filesystem::path& file);

/// Reads a file that stays open, such as `stdin`.
std::unique_ptr<std::istream> borrow_input(std::FILE* file);

} // namespace reckon::detail
