#pragma once

#include "session.hpp"

#include <filesystem>
#include <optional>

// Reading files into sources. Any thread.

namespace reckon::ui {

Result<Source> load_recording_source(const std::filesystem::path& file, Progress& progress);
Result<Source> load_snapshot_source(const std::filesystem::path& file);
Result<Source> load_scenario_source(const std::filesystem::path& file, const DefinitionPtr& definition,
                                    Progress& progress);

/// Whether one could be a tuning of the other.
bool share_a_behavior(const Definition& one, const Definition& other);

/// A path as UTF-8, and back, on every system.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path text_path(std::string_view utf8);

} // namespace reckon::ui
