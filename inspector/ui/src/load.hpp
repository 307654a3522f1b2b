#pragma once

#include "session.hpp"

#include <reckon/internal/text_input.hpp>

#include <filesystem>
#include <optional>

// Reading files into sources. Any thread.

namespace reckon::ui {

/// Passes on how much of a recording is read. `progress` outlives the result.
Recording::Progress bytes_progress(Progress& progress);

Result<Source> load_recording_source(const std::filesystem::path& file, Progress& progress);
Result<Source> load_snapshot_source(const std::filesystem::path& file);
Result<Source> load_scenario_source(const std::filesystem::path& file, const DefinitionPtr& definition,
                                    Progress& progress);

/// If so, one may be a tuned version of the other.
bool share_a_behavior(const Definition& one, const Definition& other);

using detail::path_text;
/// The inverse of `path_text`, on every system.
std::filesystem::path text_path(std::string_view utf8);

} // namespace reckon::ui
