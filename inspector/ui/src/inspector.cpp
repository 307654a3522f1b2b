#include <reckon/inspector.hpp>

#include "shell/shell.hpp"
#include "workbench.hpp"

#include <fmt/format.h>

namespace reckon {

Inspector::Inspector() : workbench_(std::make_unique<ui::Workbench>()) {
    ui::check_imgui().value();
    set_draft_folder(ui::user_draft_folder());
}

Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

void Inspector::open(const std::filesystem::path& file) {
    workbench_->open(file);
}

void Inspector::set_draft_folder(std::filesystem::path folder) {
    workbench_->shell().layout.timeline.set_bookmark_folder(folder.empty() ? folder : folder / "bookmarks");
    workbench_->shell().drafts.folder = std::move(folder);
}

void Inspector::begin_stream(std::string name) {
    workbench_->shell().opener.close_source();
    workbench_->session().begin_stream(std::move(name));
}

void Inspector::append(std::string_view bytes) {
    workbench_->session().append(bytes);
}

void Inspector::draw() {
    workbench_->draw_embedded();
}

void Inspector::draw_full_screen() {
    workbench_->draw();
}

DefinitionPtr Inspector::definition() const {
    const DefinitionDocument* document = workbench_->session().document();
    return document != nullptr ? document->definition() : nullptr;
}

Result<> Inspector::go_to(std::optional<BotId> bot, std::optional<Time> time) {
    ui::Session& session = workbench_->session();
    if (!session.bot()) {
        return Error{"there is no think to go to: open a recording, a scenario or a snapshot"};
    }
    const Recording& recording = *session.recording();
    const BotId id = bot.value_or(*session.bot());
    const std::string who = "bot " + std::to_string(id);
    if (recording.times(id).empty()) {
        return Error{fmt::format("{} has no think; the ids run from {} to {}", who, recording.bots().front(),
                                 recording.bots().back()),
                     session.source_name()};
    }
    const std::optional<std::size_t> index = time ? recording.find(id, *time) : recording.times(id).size() - 1;
    if (!index) {
        return Error{fmt::format("{} first thinks at {}", who, ui::time_text(recording.times(id).front())),
                     session.source_name()};
    }
    session.go_to(id, *index);
    session.selection = {};
    return {};
}

void Inspector::show(InspectorPanel panel) {
    workbench_->session().raise = panel;
}

bool Inspector::busy() const {
    return workbench_->shell().opener.busy() || !workbench_->session().jobs().idle();
}

bool Inspector::animating() const {
    return busy() || workbench_->session().playing || workbench_->session().is_live();
}

std::vector<std::string> Inspector::problems() const {
    return workbench_->session().problems();
}

std::string Inspector::title() const {
    ui::Session& session = workbench_->session();
    std::string words = session.source_name().empty() ? "" : session.source_name() + " - ";
    if (const DefinitionDocument* document = session.document(); document != nullptr) {
        words += document->file().empty() ? "" : ui::document_name(*document) + " - ";
        words.insert(0, document->dirty() ? "* " : "");
    }
    const ui::Remote* server = workbench_->shell().server();
    return fmt::format("{}{}Reckon", words, server != nullptr ? server->summary() + " - " : "");
}

float Inspector::font_scale() const noexcept {
    return workbench_->shell().font_scale;
}

void Inspector::request_close() {
    workbench_->shell().request_close();
}

bool Inspector::may_close() const noexcept {
    return workbench_->shell().closed;
}

} // namespace reckon
