#include "inspector/ui/src/workbench.hpp"

#include "inspector/ui/src/load.hpp"
#include "inspector/ui/src/tuning/tuning_panels.hpp"
#include "inspector/ui/src/widgets.hpp"

#include <reckon/files.hpp>

namespace reckon::ui {

struct Workbench::Parts {
    Session session;
    TuningPanels tuning;
    Panel right = Panel::tuning;
};

Workbench::Workbench() : parts_(std::make_unique<Parts>()) {}
Workbench::~Workbench() = default;

Session& Workbench::session() noexcept {
    return parts_->session;
}

void Workbench::open(const std::filesystem::path& file) {
    Session& session = parts_->session;
    if (std::filesystem::is_directory(file)) {
        session.tests = file;
        ++session.tests_version;
        return;
    }
    const FileKind kind = file_kind(file).value();
    if (kind == FileKind::definition) {
        session.set_document(DefinitionDocument::open(file).value());
        return;
    }
    Progress progress;
    session.set_source((kind == FileKind::recording ? load_recording_source(file, progress)
                        : kind == FileKind::snapshot
                            ? load_snapshot_source(file)
                            : load_scenario_source(file, session.document()->saved(), progress))
                           .value());
    if (session.document() == nullptr) {
        session.set_document(DefinitionDocument{session.recording()->definitions().back()});
    }
}

void Workbench::draw() {
    Session& session = parts_->session;
    session.update(static_cast<double>(ImGui::GetIO().DeltaTime));
    const ThemeScope theme;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({em(29), ImGui::GetIO().DisplaySize.y});
    if (ImGui::Begin("Reckon", nullptr, ImGuiWindowFlags_NoDecoration) && session.document() != nullptr) {
        parts_->tuning.update(session);
        if (button("Tuning") || session.raise == Panel::tuning) {
            parts_->right = Panel::tuning;
        }
        ImGui::SameLine();
        if (button("What if") || session.raise == Panel::what_if) {
            parts_->right = Panel::what_if;
        }
        session.raise.reset();
        if (begin_child("panel")) {
            parts_->right == Panel::tuning ? parts_->tuning.draw_tuning(session) : parts_->tuning.draw_what_if(session);
        }
        ImGui::EndChild();
    }
    ImGui::End();
}

} // namespace reckon::ui
