#pragma once

#include <reckon/flight_recorder.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// Creates the folder if need be, and returns it as an absolute path, as the working folder may change.
Result<std::filesystem::path> prepare_flight_folder(const std::filesystem::path& folder);

/// Where one more file will fit.
struct FlightRoom {
    std::uint64_t highest_number = 0;
    std::vector<std::filesystem::path> surplus{}; ///< The files that must go.
};

/// Finds room within `max_files` for a file with these triggers. A file counts under its first trigger, so the one
/// whose kind has the fewest files is put first. It looks at the folder afresh each time, so files that earlier runs
/// left count, and those that somebody took away do not.
Result<FlightRoom> find_flight_room(const FlightOptions& options, std::vector<Trigger>& triggers);

/// Adds a file for `report.triggers`, and sets `file` and `removed`. An old file is removed only once the new one is
/// whole on the disk.
Result<> add_flight_file(const FlightOptions& options, const FlightRoom& room, std::string_view bytes,
                         FlightReport& report);

} // namespace reckon::detail
