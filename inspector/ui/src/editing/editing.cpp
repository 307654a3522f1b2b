#include "editing/editing.hpp"

#include <reckon/internal/text.hpp>

#include "editing/declaration_edits.hpp"
#include "editing/places.hpp"
#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

void remove_now(DefinitionDocument& document, const Declaration& declaration) {
    document.edit(without_declared(document.spec(), declaration).spec, "Delete " + declaration.name);
}

/// A kind's weight for a behavior goes with that behavior, and needs no question.
bool is_part_of(const Declaration& declaration, const SpecPath& user) {
    return declaration.sort == Declared::behavior && user.front() == SpecPath::value_type{"kinds"};
}

} // namespace

std::string users_text(const DefinitionSpec& spec, const std::vector<SpecPath>& users) {
    constexpr std::size_t most = 6;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(users.size(), most); ++i) {
        const std::optional<Declaration> user = declaration_at(spec, users[i]);
        names.push_back(user && user->sort == Declared::behavior ? user->name : place_text(spec, users[i]));
    }
    return joined(names) + (users.size() > most ? fmt::format(" and {} more", users.size() - most) : "");
}

bool Editing::update() {
    const bool begins = !ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left) || pressed(Key::tab);
    gesture_ += begins ? 1U : 0U;
    return begins;
}

void Editing::commit(Session& session, const FormContext& context, DefinitionSpec spec,
                     const std::string& table) const {
    for (const auto& edit : context.edits) {
        edit(spec);
    }
    if (!context.changed.empty()) {
        session.document()->edit(std::move(spec),
                                 fmt::format("Change {}{}", context.changed, table.empty() ? "" : " of " + table),
                                 gesture_);
    }
    if (!context.rename) {
        return;
    }
    const Rename& rename = *context.rename;
    if (Result<DefinitionSpec> renamed = with_renamed(session.document()->spec(), rename)) {
        session.note_rename(rename);
        session.document()->edit(std::move(renamed).value(),
                                 fmt::format("Rename {} to {}", rename.from.name, rename.to));
    }
}

void Editing::remove(Session& session, const Declaration& declaration) {
    DefinitionDocument& document = *session.document();
    Removal removal = without_declared(document.spec(), declaration);
    std::erase_if(removal.users, [&](const SpecPath& user) { return is_part_of(declaration, user); });
    if (removal.users.empty()) {
        remove_now(document, declaration);
        return;
    }
    Question question{declaration, users_text(document.spec(), removal.users), {}, document.revision()};
    for (const Error& error : validate(removal.spec)) {
        if (std::ranges::count(document.errors(), error.message, &Error::message) == 0) {
            question.errors.push_back(place_text(removal.spec, error.path) + ": " + error.message);
        }
    }
    question_ = std::move(question);
}

void Editing::draw_question(Session& session) {
    constexpr const char* id = "remove";
    if (!question_) {
        return;
    }
    Question& question = *question_;
    if (!std::exchange(question.is_shown, true)) {
        ImGui::OpenPopup(id);
    }
    const float width = std::min(em(27), ImGui::GetIO().DisplaySize.x);
    ImGui::SetNextWindowPos(plus(ImGui::GetWindowPos(), {ImGui::GetWindowWidth() - width, em(5)}));
    ImGui::SetNextWindowSize({width, 0});
    if (!ImGui::BeginPopup(id)) {
        question_.reset();
        return;
    }
    wrapped(fmt::format("Delete the {}?", declaration_text(question.removed)), color::notice);
    wrapped(fmt::format("It is used by {}.", question.users));
    const std::vector<std::string>& errors = question.errors;
    wrapped(errors.empty() ? "Its name is taken out there too."
                           : fmt::format("That leaves {} to fix:", detail::counted(errors.size(), "error")));
    for (std::size_t i = 0; i < std::min<std::size_t>(errors.size(), 3); ++i) {
        wrapped(errors[i], color::bad);
    }
    const bool is_stale = session.document()->revision() != question.revision ||
                          !is_declared(session.document()->spec(), question.removed);
    const bool agreed = button("Delete it", "Undo brings it back.") && !is_stale;
    ImGui::SameLine();
    if (button("Cancel") || agreed || is_stale || pressed(Key::escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (agreed) {
        remove_now(*session.document(), question.removed);
    }
}

} // namespace reckon::ui
