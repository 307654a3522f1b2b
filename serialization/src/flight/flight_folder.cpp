#include "flight/flight_folder.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/aside_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "flight/flight_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace reckon::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view flight_prefix = "flight-";

struct OwnFlightFile {
    std::uint64_t number = 0;
    TriggerKind kind = TriggerKind::requested;
    fs::path path{};
};
using OwnFlightFiles = std::vector<OwnFlightFile>; ///< The oldest first.

class KindCounts {
public:
    explicit KindCounts(const OwnFlightFiles& files) {
        for (const OwnFlightFile& file : files) {
            ++counts_[static_cast<std::size_t>(file.kind)];
        }
    }

    [[nodiscard]] std::size_t of(TriggerKind kind) const { return counts_[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] TriggerKind most_frequent() const {
        return static_cast<TriggerKind>(std::max_element(counts_.begin(), counts_.end()) - counts_.begin());
    }

private:
    std::array<std::size_t, trigger_kinds> counts_{};
};

/// `flight-000012-bot7-flip_flop.recording`
std::string flight_name(std::uint64_t number, const Trigger& trigger) {
    return fmt::format("{}{:06}-bot{}-{}.recording", flight_prefix, number, trigger.bot, to_string(trigger.kind));
}

/// A file is ours if it has exactly the name that we would give its content.
std::optional<OwnFlightFile> own_flight_file(const fs::directory_entry& entry) {
    const std::string name = path_text(entry.path().filename());
    std::error_code ignored;
    if (!name.starts_with(flight_prefix) || !fs::is_regular_file(entry.symlink_status(ignored))) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    std::from_chars(name.data() + flight_prefix.size(), name.data() + name.size(), number);
    const std::optional<Trigger> trigger = leading_trigger(entry.path());
    if (!trigger || name != flight_name(number, *trigger)) {
        return std::nullopt;
    }
    return OwnFlightFile{number, trigger->kind, entry.path()};
}

/// Also removes what a killed process left half saved, since no later save will reuse that name.
Result<OwnFlightFiles> own_flight_files(const fs::path& folder) {
    const std::string saving = ".recording" + std::string{AsideFile::saving_suffix};
    OwnFlightFiles files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::end(entry); entry.increment(error)) {
        if (const std::string name = path_text(entry->path().filename());
            name.starts_with(flight_prefix) && name.ends_with(saving)) {
            remove_if_abandoned(entry->path());
        } else if (std::optional<OwnFlightFile> file = own_flight_file(*entry)) {
            files.push_back(std::move(*file));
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

/// The file to remove for a new one of this kind, or `end()` if none may go. `files` is not empty.
OwnFlightFiles::iterator file_to_remove(OwnFlightFiles& files, TriggerKind kind, Duration keep_for) {
    const auto is_old = [&](const OwnFlightFile& file) { return has_been_kept_for(file.path, keep_for); };
    if (const auto old = std::find_if(files.begin(), files.end(), is_old); old != files.end()) {
        return old;
    }
    const KindCounts counts{files};
    TriggerKind crowded_kind = counts.most_frequent();
    if (counts.of(crowded_kind) <= counts.of(kind) + 1) {
        if (kind != TriggerKind::requested) {
            return files.end();
        }
        crowded_kind = counts.of(kind) > 0 ? kind : crowded_kind;
    }
    // In a burst of triggers, the first files show how it began. Among requests, somebody is waiting for the latest.
    const auto is_crowded_kind = [&](const OwnFlightFile& file) { return file.kind == crowded_kind; };
    return crowded_kind == TriggerKind::requested
               ? std::find_if(files.begin(), files.end(), is_crowded_kind)
               : std::prev(std::find_if(files.rbegin(), files.rend(), is_crowded_kind).base());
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

Result<FlightRoom> find_flight_room(const FlightOptions& options, std::vector<Trigger>& triggers) {
    if (const Result<fs::path> prepared = prepare_flight_folder(options.folder); !prepared) {
        return prepared.errors();
    }
    Result<OwnFlightFiles> listed = own_flight_files(options.folder);
    if (!listed) {
        return listed.errors();
    }
    OwnFlightFiles& files = listed.value();
    const KindCounts counts{files};
    const auto rarest = std::min_element(triggers.begin(), triggers.end(), [&](const Trigger& a, const Trigger& b) {
        return counts.of(a.kind) < counts.of(b.kind);
    });
    std::rotate(triggers.begin(), rarest, rarest + 1);
    const TriggerKind kind = triggers.front().kind;
    FlightRoom room{files.empty() ? 0 : files.back().number};
    while (files.size() >= options.max_files) {
        const auto surplus = file_to_remove(files, kind, options.keep_files_for);
        if (surplus == files.end()) {
            return Error{fmt::format("the folder is full: max_files is {}, and a file is kept for {}; {} has its "
                                     "share, so move some away to make room",
                                     options.max_files, duration_text(options.keep_files_for), to_string(kind)),
                         path_text(options.folder)};
        }
        room.surplus.push_back(surplus->path);
        files.erase(surplus);
    }
    return room;
}

Result<> add_flight_file(const FlightOptions& options, const FlightRoom& room, std::string_view bytes,
                         FlightReport& report) {
    std::uint64_t number = room.highest_number;
    std::error_code error;
    fs::path file;
    do {
        file = options.folder / flight_name(++number, report.triggers.front());
    } while (fs::exists(fs::symlink_status(file, error)));
    if (Result<> wrote = replace_file(file, bytes); !wrote) {
        return wrote;
    }
    for (const fs::path& old : room.surplus) {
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
