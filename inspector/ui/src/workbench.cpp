#include "workbench.hpp"

#include "shell/panes.hpp"
#include "shell/shell.hpp"
#include "teach/teach_commands.hpp"
#include "widgets.hpp"

#include <utility>

namespace reckon::ui {
namespace {

constexpr ImGuiWindowFlags frame_flags =
    ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void update(Shell& shell) {
    const auto seconds = static_cast<double>(ImGui::GetIO().DeltaTime);
    // What is being typed must be an edit before a file that is opening asks about edits.
    if (shell.session.editing_field && shell.opener.busy()) {
        leave_field();
    }
    shell.saver.watch(seconds);
    if (shell.remote) {
        shell.remote->update(seconds);
    }
    shell.session.update(seconds);
    if (!shell.dialogs.is_open()) {
        shell.opener.update();
    }
    // Not in mid-drag, which would write each step of the way.
    if (!ImGui::IsAnyMouseDown()) {
        shell.drafts.update();
    }
    shell.busy_for = shell.session.jobs().idle() ? 0 : shell.busy_for + seconds;
}

} // namespace

Workbench::Workbench() : shell_(std::make_unique<Shell>()) {
    shell_->layout.report.ask_for_other = [&shell = *shell_] { shell.browse_to_compare(); };
}

Workbench::~Workbench() = default;

Workbench& Workbench::of(Inspector& inspector) noexcept {
    return *inspector.workbench_;
}

Session& Workbench::session() noexcept {
    return shell_->session;
}

void Workbench::open(const std::filesystem::path& file) {
    shell_->opener.open(file);
}

void Workbench::draw() {
    shell_->owns_window = true;
    const ThemeScope theme;
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->Pos);
    ImGui::SetNextWindowSize(ImGui::GetMainViewport()->Size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em(0.4F)});
    ImGui::Begin("Reckon inspector", nullptr,
                 frame_flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    draw_inside();
    ImGui::End();
    session().jobs().start_waiting();
}

void Workbench::draw_embedded() {
    shell_->owns_window = false;
    const ThemeScope theme;
    fill(rest_of_window(), color::window);
    if (begin_child("Reckon inspector", {}, true, frame_flags)) {
        draw_inside();
    } else {
        update(*shell_);
    }
    ImGui::EndChild();
    session().jobs().start_waiting();
}

void Workbench::draw_inside() {
    Shell& shell = *shell_;
    update(shell);

    const std::vector<Command> commands = list_commands(shell);
    const bool has_keys = (shell.owns_window || ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows)) &&
                          !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId | ImGuiPopupFlags_AnyPopupLevel);
    const Command* command = has_keys ? pressed_command(commands) : nullptr;
    const bool closes = std::exchange(shell.closes_after_typing, false);
    if (shell.typing && (command != nullptr || closes)) {
        leave_field();
    }
    shell.typing = has_keys && !closes && ImGui::GetIO().WantTextInput;
    if (ImGui::BeginMenuBar()) {
        // ImGui 1.86 would clip to a bar of the usual height.
        ImGui::PushClipRect(ImGui::GetWindowPos(), plus(ImGui::GetWindowPos(), ImGui::GetWindowSize()), false);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (shell.owns_window ? em(0.14F) : 0));
        const Command* clicked = draw_menus(commands);
        command = clicked != nullptr ? clicked : command;
        draw_toolbar(shell);
        ImGui::PopClipRect();
        ImGui::EndMenuBar();
    }
    draw_banners(shell);

    Box panels = rest_of_window();
    const ImVec2 status{panels.low.x + em(0.2F), panels.high.y - em(0.9F)};
    panels.high.y = status.y - em(0.35F);
    if (shell.session.document() != nullptr) {
        shell.layout.bots.set_server(shell.server());
        shell.layout.draw(shell.session, panels);
    } else {
        if (begin_pane("welcome", panels)) {
            draw_welcome(shell);
        }
        ImGui::EndChild();
    }
    ImGui::SetCursorScreenPos(status);
    draw_status_bar(shell);

    // Last, because these may replace what the panels were drawing.
    if (command != nullptr) {
        command->action();
    }
    if (closes) {
        shell.request_close();
    }
    ask_for_tests_folder(shell.session, shell.dialogs);
    shell.dialogs.draw();
    close_popup_on_escape();
}

} // namespace reckon::ui
