#include "shell/dialogs.hpp"

#include "load.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace reckon::ui {

std::optional<Action> Dialogs::draw_prompt(const Prompt& prompt) {
    wrapped(prompt.title, color::notice);
    wrapped(prompt.text);
    ImGui::Spacing();
    std::optional<Action> chosen;
    // Questions follow each other at the same position, and a double click must not answer two of them.
    const bool is_second_click = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                                 ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] > 1;
    for (const Choice& choice : prompt.choices) {
        if (button(choice.label) && !is_second_click) {
            chosen = choice.action;
        }
        ImGui::SameLine();
    }
    return button(prompt.choices.empty() ? "Close" : "Cancel") || pressed(Key::escape) ? Action{} : chosen;
}

std::optional<Action> Dialogs::draw_browser(FileBrowser& browser) {
    wrapped(browser.request().title, color::notice);
    const FileBrowser::State state = browser.draw();
    if (state != FileBrowser::State::picked) {
        return state == FileBrowser::State::cancelled ? std::optional{Action{}} : std::nullopt;
    }
    const std::filesystem::path file = browser.path();
    const Action use = [picked = browser.request().picked, file] { picked(file); };
    std::error_code ignored;
    if (browser.request().purpose != FileBrowser::Purpose::save || !std::filesystem::exists(file, ignored)) {
        return use;
    }
    return [this, file, use] { ask({"Replace this file?", path_text(file) + " exists.", {{"Replace", use}}}); };
}

void Dialogs::draw() {
    constexpr const char* id = "Reckon dialog";
    if (!ImGui::IsPopupOpen(id)) {
        if (waiting_.empty()) {
            return;
        }
        ImGui::OpenPopup(id);
    }
    const Box area{ImGui::GetWindowPos(), plus(ImGui::GetWindowPos(), ImGui::GetWindowSize())};
    ImGui::SetNextWindowPos(area.center(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(40), ImGui::GetIO().DisplaySize.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(), em()});
    const bool open =
        ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoSavedSettings);
    ImGui::PopStyleVar();
    if (!open) {
        return;
    }
    if (waiting_.empty()) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        return;
    }
    std::optional<Action> action;
    if (const Prompt* prompt = std::get_if<Prompt>(&waiting_.front())) {
        action = draw_prompt(*prompt);
    } else if (FileBrowser* browser = std::get_if<FileBrowser>(&waiting_.front())) {
        action = draw_browser(*browser);
    } else {
        action = std::get<Custom>(waiting_.front())();
    }
    if (action) {
        ImGui::CloseCurrentPopup();
        waiting_.pop_front();
    }
    ImGui::EndPopup();
    if (action && *action) {
        (*action)();
    }
}

} // namespace reckon::ui
