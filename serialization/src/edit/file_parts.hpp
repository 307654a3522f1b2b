#pragma once

#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include "definition/joined_document.hpp"

#include <span>
#include <vector>

namespace reckon::detail {

/// The part of `edited` that belongs in each of the files, whose document says `saved`. A declaration or a setting
/// stays in its file, even if it is renamed. A new one goes to the last file, unless it is a behavior whose place is
/// among those of another. It fails if the behaviors are no longer in the order of their files.
Result<std::vector<DefinitionSpec>> split_by_file(const DefinitionSpec& edited, const DefinitionSpec& saved,
                                                  const JoinedDocument& document, std::span<const NamedBytes> files);

} // namespace reckon::detail
