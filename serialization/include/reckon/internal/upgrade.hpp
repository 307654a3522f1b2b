#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/result.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

struct Upgrade {
    std::string bytes{}; ///< The file in the newest format. A file that was in it already is unchanged.
    /// The old defaults that are now spelled out, each with its line and what dropping it would change.
    std::vector<Error> old_defaults{};
};

/// A definition file's bytes in the newest format, deciding just as before. Comments, order, spacing, the encoding
/// and the line ends stay. `file` is the name that errors show.
Result<Upgrade> upgrade_definition_text(std::string_view bytes, std::string_view file);

/// The same for the last of `read_definition_files`. The files that it includes are in the newest format already.
Result<Upgrade> upgrade_definition_text(std::span<const DefinitionFile> files);

} // namespace reckon
