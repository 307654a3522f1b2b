#pragma once

#include "batch/batch_data.hpp"

#include <string>

namespace reckon::detail {

/// `the input "health"`, or `the input "distance" of group "enemies"`.
std::string column_name(const BatchData& batch, const InputAt& at);

/// Whether the arrays hold all that so many bots would read. While questions are open, they must also have the rows
/// that they had.
Result<> check_arrays(const BatchData& batch, std::size_t bots);

} // namespace reckon::detail
