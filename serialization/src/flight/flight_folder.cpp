#include "serialization/src/flight/flight_folder.hpp"

#include <reckon/files.hpp>

#include "considerations/src/text.hpp"
#include "serialization/src/flight/flight_file.hpp"
#include "serialization/src/text_input.hpp"

#include <algorithm>
#include <charconv>

namespace reckon::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view flight_prefix = "flight-";

struct OwnFlightFile {
    std::uint64_t number = 0;
    fs::path path{};
};

/// `flight-000012-bot7-flip_flop.recording`
std::string flight_name(std::uint64_t number, const Trigger& trigger) {
    std::string digits = std::to_string(number);
    digits.insert(0, 6 - std::min<std::size_t>(6, digits.size()), '0');
    return std::string{flight_prefix} + digits + "-bot" + std::to_string(trigger.bot) + '-' +
           std::string{to_string(trigger.kind)} + ".recording";
}

/// A file is ours if it has exactly the name that we would give its content, or is what a crash left of such a file.
std::optional<std::uint64_t> own_flight_number(const fs::directory_entry& entry) {
    const std::string name = path_text(entry.path().filename());
    std::error_code ignored;
    if (!name.starts_with(flight_prefix) || !fs::is_regular_file(entry.symlink_status(ignored))) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    std::from_chars(name.data() + flight_prefix.size(), name.data() + name.size(), number);
    const std::optional<Trigger> trigger = leading_trigger(entry.path());
    if (!trigger || (name != flight_name(number, *trigger) && name != flight_name(number, *trigger) + ".saving")) {
        return std::nullopt;
    }
    return number;
}

/// The oldest first.
Result<std::vector<OwnFlightFile>> own_flight_files(const fs::path& folder) {
    std::vector<OwnFlightFile> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::end(entry); entry.increment(error)) {
        if (const std::optional<std::uint64_t> number = own_flight_number(*entry)) {
            files.push_back({*number, entry->path()});
        }
    }
    if (error) {
        return Error{"cannot list the folder: " + error.message(), path_text(folder)};
    }
    std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.number < b.number; });
    return files;
}

bool has_been_kept_for(const fs::path& file, Duration time) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(file, error);
    return time == Duration{} ||
           (!error && std::chrono::floor<Duration>(fs::file_time_type::clock::now() - written) >= time);
}

/// The files that must go for one more to fit.
Result<std::vector<fs::path>> surplus_flight_files(const std::vector<OwnFlightFile>& files,
                                                   const FlightOptions& options) {
    std::vector<fs::path> surplus;
    const auto fits = [&] { return files.size() - surplus.size() < options.max_files; };
    for (auto file = files.begin(); file != files.end() && !fits(); ++file) {
        if (has_been_kept_for(file->path, options.keep_files_for)) {
            surplus.push_back(file->path);
        }
    }
    if (!fits()) {
        return Error{"the folder is full: max_files is " + std::to_string(options.max_files) +
                         ", and a file is kept for " + duration_text(options.keep_files_for) +
                         "; move some away to make room",
                     path_text(options.folder)};
    }
    return surplus;
}

} // namespace

Result<fs::path> prepare_flight_folder(const fs::path& folder) {
    std::error_code error;
    fs::path absolute = fs::absolute(folder, error);
    if (!error) {
        fs::create_directories(absolute, error);
    }
    if (error) {
        return Error{"cannot create the folder: " + error.message(), path_text(folder)};
    }
    return absolute;
}

Result<> add_flight_file(const FlightOptions& options, std::string_view bytes, FlightReport& report) {
    if (const Result<fs::path> prepared = prepare_flight_folder(options.folder); !prepared) {
        return prepared.errors();
    }
    const Result<std::vector<OwnFlightFile>> files = own_flight_files(options.folder);
    if (!files) {
        return files.errors();
    }
    const Result<std::vector<fs::path>> surplus = surplus_flight_files(files.value(), options);
    if (!surplus) {
        return surplus.errors();
    }
    std::uint64_t number = files.value().empty() ? 0 : files.value().back().number;
    std::error_code error;
    fs::path file;
    do {
        file = options.folder / flight_name(++number, report.triggers.front());
    } while (fs::exists(fs::symlink_status(file, error)));
    if (Result<> wrote = replace_file(file, bytes); !wrote) {
        return wrote;
    }
    for (const fs::path& old : surplus.value()) {
        if (fs::remove(old, error); error) {
            const Error failure{"cannot remove this old file to make room: " + error.message(), path_text(old)};
            fs::remove(file, error);
            return failure;
        }
        report.removed.push_back(old);
    }
    report.file = file;
    return {};
}

} // namespace reckon::detail
