#include "shell/draft_store.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/limits.hpp>

#include "load.hpp"

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

namespace reckon::ui {

namespace fs = std::filesystem;

fs::path user_draft_folder() {
#ifdef _WIN32
    const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
    return local != nullptr ? fs::path{local} / "reckon" / "drafts" : fs::path{};
#else
    if (const char* state = std::getenv("XDG_STATE_HOME"); state != nullptr && fs::path{state}.is_absolute()) {
        return fs::path{state} / "reckon" / "drafts";
    }
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path{home} / ".local" / "state" / "reckon" / "drafts" : fs::path{};
#endif
}

DraftSlot::DraftSlot(fs::path folder) : folder_(std::move(folder)) {
    const fs::path file = folder_ / "lock";
    // "N" and "e" keep a child process from inheriting the lock.
#ifdef _WIN32
    lock_.reset(_wfsopen(file.c_str(), L"aN", _SH_DENYRW));
#else
    lock_.reset(std::fopen(file.c_str(), "ae"));
    if (lock_ && flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
        lock_.reset();
    }
#endif
}

Result<DraftSlot> DraftSlot::create(const fs::path& parent) {
    std::random_device random;
    const fs::path folder = parent / (fmt::format("{}-{}", random(), random()));
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        fs::permissions(folder, fs::perms::owner_all, error);
    }
    DraftSlot slot{folder};
    if (error || !slot.lock_) {
        return Error{error ? error.message() : "cannot lock a file there", path_text(parent)};
    }
    return slot;
}

std::vector<DraftSlot> DraftSlot::take_abandoned(const fs::path& parent) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry{parent, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        std::error_code absent;
        if (const fs::file_time_type time = fs::last_write_time(entry->path() / "draft", absent); !absent) {
            found.emplace_back(time, entry->path());
        }
    }
    std::sort(found.rbegin(), found.rend());
    std::vector<DraftSlot> slots;
    for (const auto& [time, folder] : found) {
        if (DraftSlot slot{folder}; slot.lock_) {
            slots.push_back(std::move(slot));
        }
    }
    return slots;
}

Result<std::string> DraftSlot::read() const {
    return detail::read_file(folder_ / "draft", 3 * limits::definition_bytes);
}

Result<> DraftSlot::write(std::string_view draft) const {
    return replace_file(folder_ / "draft", draft);
}

void DraftSlot::remove() {
    // The draft is removed while it is still locked. Windows cannot remove the lock until it is closed.
    std::error_code ignored;
    fs::remove(folder_ / "draft", ignored);
    lock_.reset();
    fs::remove_all(folder_, ignored);
}

} // namespace reckon::ui
