#pragma once

#include <reckon/types/spec.hpp>

#include <string>
#include <string_view>

namespace reckon::detail {

/// What a format 1 file means: its keys, and the defaults of format 1 spelled out wherever it has none.
DefinitionSpec migrate_from_format_1(DefinitionSpec written);

/// A valid definition file's bytes, of any format, edited so that they load as `wanted` in the newest format.
std::string rewrite_in_newest_format(std::string_view bytes, const DefinitionSpec& wanted);

} // namespace reckon::detail
