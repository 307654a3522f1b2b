#include "load.hpp"
#include "panels/wording.hpp"
#include "shell/panes.hpp"
#include "shell/shell.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

std::string size_text(std::size_t bytes) {
    return bytes >> 20U > 0 ? std::to_string(bytes >> 20U) + " MiB" : std::to_string(bytes >> 10U) + " KiB";
}

std::string source_text(const Session& session) {
    const Recording* recording = session.recording();
    if (recording == nullptr) {
        return "Sandbox: set inputs in What if, or open a recording or a scenario (Ctrl+O) to see real thinks.";
    }
    const std::optional<std::size_t> limit = session.trimmed_to();
    const std::string trimmed =
        limit ? fmt::format(" (older ones were dropped, to stay under {})", size_text(*limit)) : "";
    return fmt::format("{}{}: {}, {}, {} to {}{}", session.source_name(), session.is_live() ? " (live)" : "",
                       count_text(recording->bots().size(), "bot"), count_text(recording->thinks(), "think"),
                       time_text(recording->first_time()), time_text(recording->last_time()), trimmed);
}

void draw_progress(const Jobs::Status& job) {
    const Box box = canvas("Progress", {em(7), em()});
    bar({plus(box.low, {0, em(0.25F)}), minus(box.high, {0, em(0.2F)})}, job.share, color::good);
    ImGui::SameLine();
    text(job.name);
}

void draw_problems(Session& session) {
    const std::vector<std::string>& problems = session.problems();
    const float width = ImGui::GetContentRegionAvail().x - em(8);
    float height = 0;
    for (const std::string& problem : problems) {
        height += ImGui::CalcTextSize(problem.c_str(), nullptr, false, width).y + ImGui::GetStyle().ItemSpacing.y;
    }
    Box box = rest_of_window();
    box.high.y = box.low.y + std::min(height, em(7)) + em(0.7F);
    fill(box, faded(color::bad, 0.16F), em(0.27F));
    bool dismissed = false;
    if (begin_child("problems", {0, box.height()}, true)) {
        dismissed = small_button("Dismiss");
        ImGui::SameLine();
        ImGui::BeginGroup();
        for (const std::string& problem : problems) {
            wrapped(problem, color::bad);
        }
        ImGui::EndGroup();
    }
    ImGui::EndChild();
    if (dismissed) {
        session.dismiss_problems();
    }
}

void draw_offer(Shell& shell) {
    const DefinitionDocument& draft = *shell.drafts.offer();
    const std::string name = draft.file().empty() ? document_name(draft) : path_text(draft.file());
    const bool restores = button("Restore them", "Nothing is written until you save");
    ImGui::SameLine();
    const bool deletes = button("Delete them");
    ImGui::SameLine();
    clipped(fmt::format("The inspector ended with unsaved edits to {}.", name), color::notice);
    if (restores) {
        shell.restore_draft();
    } else if (deletes) {
        shell.drafts.decline_offer();
    }
}

} // namespace

void draw_toolbar(Shell& shell) {
    DefinitionDocument* document = shell.session.document();
    if (document == nullptr) {
        return;
    }
    const std::string name = document_name(*document) + (document->dirty() ? " (edited)" : "");
    const float buttons = text_width("UndoRedoSaveSave as test") + em(5.6F);
    const float room = ImGui::GetContentRegionAvail().x - buttons;
    if (room < em(6)) {
        return;
    }
    const float name_width = std::min(text_width(name), room - em(1));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room - name_width - em(0.3F));
    clipped(name, document->dirty() ? color::notice : color::dim, name_width);
    tooltip(document->file().empty() ? "Open the definition's file too, and Save will change just what you edit in it."
                                     : path_text(document->file()));
    if (button("Undo", fmt::format("Undo {} (Ctrl+Z)", document->undo_label()), document->can_undo())) {
        document->undo();
    }
    if (button("Redo", fmt::format("Redo {} (Ctrl+Y)", document->redo_label()), document->can_redo())) {
        document->redo();
    }
    if (button("Save", "Write your edits, and leave the rest of the file as it is (Ctrl+S)", document->dirty())) {
        shell.saver.save();
    }
    if (button("Save as test", "Keep this think and its decision as a regression test (Ctrl+T)",
               shell.session.think_view() != nullptr)) {
        shell.saver.save_as_test();
    }
}

void draw_banners(Shell& shell) {
    if (Remote* server = shell.server()) {
        server->draw_bar();
    }
    if (!shell.session.problems().empty()) {
        draw_problems(shell.session);
    }
    if (const std::size_t collisions = shell.saver.collisions(); collisions > 0) {
        if (button("Choose...", "Your value or the file's, for each place")) {
            shell.saver.reload();
        }
        ImGui::SameLine();
        clipped(fmt::format("{} has changed on disk, and collides with your edits in {}.", shell.saver.changed_names(),
                            count_text(collisions, "place")),
                color::notice);
    }
    if (shell.drafts.offer() != nullptr && !shell.opener.busy()) {
        draw_offer(shell);
    }
}

void draw_status_bar(Shell& shell) {
    // A job that is over in a blink would only flicker.
    constexpr double blink = 0.3;
    Session& session = shell.session;
    const Box box = rest_of_window();
    if (session.document() != nullptr) {
        const std::string tests = session.tests.empty() ? "" : "     tests: " + path_text(session.tests);
        const bool alone = shell.saver.news().empty() && shell.busy_for <= blink;
        clipped(source_text(session) + tests, color::dim, box.width() * (alone ? 0.99F : 0.66F));
    }
    const std::vector<Jobs::Status> jobs = session.jobs().statuses();
    if (!jobs.empty() && shell.busy_for > blink) {
        ImGui::SetCursorScreenPos({box.high.x - text_width(jobs.front().name) - em(7.8F), box.low.y});
        draw_progress(jobs.front());
    } else {
        const float width = std::min(text_width(shell.saver.news()), box.width() * 0.32F);
        ImGui::SetCursorScreenPos({box.high.x - width - em(0.3F), box.low.y});
        clipped(shell.saver.news(), color::good, width);
    }
}

void draw_welcome(Shell& shell) {
    if (shell.opener.busy()) {
        empty_state("Opening...", {});
    } else if (shell.server() != nullptr) {
        empty_state("No bots yet.", "The bar above says how the connection stands.");
    } else if (shell.session.is_live()) {
        empty_state("Waiting for the first think.", "The panels appear as soon as a bot thinks.");
    } else {
        empty_state("Open a file, or drop one on this window.",
                    "\nA recording, a scenario or a snapshot shows why each bot chose what it did.\n"
                    "A definition is yours to tune. Open both to see which decisions your edits flip.\n"
                    "A folder of regression tests shows which of them your edits break.\n");
        ImGui::SetCursorScreenPos({last_item().low.x, ImGui::GetCursorScreenPos().y});
        if (button("Open...", "Ctrl+O")) {
            shell.browse_to_open();
        }
        ImGui::SameLine();
        if (button("New definition", "Write a bot from nothing (Ctrl+N)")) {
            shell.new_definition();
        }
        if (shell.remote) {
            ImGui::SameLine();
            if (button("Connect to a server...", "Watch and tune a running server (Ctrl+K)")) {
                shell.remote->ask_for_address();
            }
        }
    }
}

} // namespace reckon::ui
