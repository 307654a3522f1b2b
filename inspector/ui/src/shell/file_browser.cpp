#include "shell/file_browser.hpp"

#include "load.hpp"
#include "panels/wording.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {

namespace fs = std::filesystem;

FileBrowser::FileBrowser(Request request)
    : request_(std::move(request)), extension_(path_text(text_path(request_.name).extension())) {
    enter(request_.folder.empty() ? "." : request_.folder);
}

fs::path FileBrowser::path() const {
    return request_.name.empty() ? request_.folder : (request_.folder / text_path(request_.name)).lexically_normal();
}

void FileBrowser::enter(const fs::path& folder) {
    constexpr std::size_t most = 20'000;
    std::error_code error;
    const fs::path whole = fs::canonical(folder, error);
    request_.folder = error ? folder : whole;
    entries_.clear();
    for (fs::directory_iterator entry{request_.folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        std::error_code ignored;
        if (std::string name = path_text(entry->path().filename()); !name.starts_with('.')) {
            entries_.push_back({std::move(name), entry->is_directory(ignored)});
        }
        if (entries_.size() == most) {
            error = std::make_error_code(std::errc::value_too_large);
            break;
        }
    }
    problem_ = error ? "Cannot list all of this folder: " + error.message() : "";
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
    });
}

bool FileBrowser::draw_entries() {
    std::optional<Entry> clicked;
    fill({ImGui::GetWindowPos(), plus(ImGui::GetWindowPos(), ImGui::GetWindowSize())}, color::well, em(0.27F));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), ImGui::GetTextLineHeightWithSpacing());
    bool twice = false;
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[static_cast<std::size_t>(i)];
            if (selectable(entry.name + (entry.is_folder ? "/" : ""), entry.name == request_.name,
                           entry.is_folder ? color::good : color::text)) {
                clicked = entry;
            }
            twice |= entry.name == request_.name && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
        }
    }
    if (clicked && clicked->is_folder) {
        enter(request_.folder / text_path(clicked->name));
        ImGui::SetScrollY(0);
    } else if (clicked) {
        request_.name = clicked->name;
    }
    return twice;
}

bool FileBrowser::accept() {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(path(), ignored);
    if (is_folder && request_.purpose != Purpose::folder) {
        enter(path());
        request_.name.clear();
    } else if (request_.purpose == Purpose::save) {
        request_.name += path().has_filename() && !path().has_extension() ? extension_ : "";
        return true;
    } else if (fs::exists(path(), ignored)) {
        return true;
    } else {
        problem_ = "There is no " + path_text(path());
    }
    focus_name_ = true;
    return false;
}

FileBrowser::State FileBrowser::draw() {
    if (!request_.explanation.empty()) {
        wrapped(request_.explanation, color::dim);
    }
    if (button("Up", "The folder above")) {
        enter(request_.folder.parent_path());
    }
    ImGui::SameLine();
    clipped(path_text(request_.folder));
    bool confirmed = false;
    if (begin_child("entries", {0, std::min(em(18), ImGui::GetIO().DisplaySize.y / 2)}, true)) {
        confirmed = draw_entries();
    }
    ImGui::EndChild();

    if (std::exchange(focus_name_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    confirmed |=
        input_text("File name", request_.name, "A name, or a whole path", ImGuiInputTextFlags_EnterReturnsTrue);
    if (request_.note != nullptr) {
        ImGui::SetNextItemWidth(-1);
        confirmed |= input_text("Note", *request_.note, "A note: why is this the right decision?",
                                ImGuiInputTextFlags_EnterReturnsTrue);
    }
    if (!problem_.empty()) {
        wrapped(problem_, color::bad);
    }
    constexpr std::array<std::string_view, 3> verbs{"Open", "Save here", "Use this folder"};
    confirmed |= button(verbs[static_cast<std::size_t>(request_.purpose)]);
    ImGui::SameLine();
    if (button("Cancel") || pressed(Key::escape)) {
        return State::cancelled;
    }
    return confirmed && accept() ? State::picked : State::open;
}

} // namespace reckon::ui
