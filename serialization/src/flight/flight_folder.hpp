#pragma once

#include <reckon/flight_recorder.hpp>

#include <filesystem>
#include <string_view>

namespace reckon::detail {

/// Creates the folder if need be, and returns it as an absolute path, as the working folder may change.
Result<std::filesystem::path> prepare_flight_folder(const std::filesystem::path& folder);

/// Adds a file for `report.triggers` to the folder, within `max_files`, and sets `file` and `removed`. An old file is
/// removed only once the new one is whole on the disk. It looks at the folder afresh each time, so files that earlier
/// runs left count, and those that somebody took away do not.
Result<> add_flight_file(const FlightOptions& options, std::string_view bytes, FlightReport& report);

} // namespace reckon::detail
