#pragma once

#include <reckon/definition_document.hpp>

#include <functional>
#include <string_view>

namespace reckon::detail {

using ChooseSide = std::function<MergeSide(Collision)>;

/// `base` with the changes that lead to `mine` and those that lead to `theirs`. `choose` settles each collision.
/// It works on the text of `to_toml`, so it covers every key of the format. `mine` and the result may be invalid.
Result<DefinitionSpec> merge_specs(const DefinitionSpec& base, const DefinitionSpec& mine, const DefinitionSpec& theirs,
                                   const ChooseSide& choose);

/// Reads what `to_toml` wrote of a spec that may be invalid. A value that no file can hold becomes its default.
Result<DefinitionSpec> read_unvalidated(std::string_view text);

} // namespace reckon::detail
