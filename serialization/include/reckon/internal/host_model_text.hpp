#pragma once

#include <reckon/detail/host_model.hpp>
#include <reckon/result.hpp>

#include <string>
#include <string_view>
#include <vector>

// A host's model as text, which bindings in other languages than C++ carry and give to the C API.

namespace reckon::detail {

/// The text in short parts, to be joined with nothing between them. They have only ASCII letters, digits, spaces and
/// `:%_`, so each is a string literal of any language once it is in quotes.
std::vector<std::string> host_model_text(const HostModel& model);

Result<HostModel> parse_host_model(std::string_view text);

} // namespace reckon::detail
