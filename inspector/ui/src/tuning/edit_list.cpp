#include "tuning/edit_list.hpp"

#include "tuning/list_rows.hpp"

#include <fmt/format.h>

#include <utility>

namespace reckon::ui {
namespace {

std::string unsaved_edit_text(const detail::SpecChange& edit) {
    if (edit.before.empty() && edit.after.starts_with('{')) {
        return edit.name + ": added";
    }
    if (edit.after.empty() && edit.before.starts_with('{')) {
        return edit.name + ": removed";
    }
    return fmt::format("{}: {} → {}", edit.name, edit.before.empty() ? "not set" : edit.before,
                       edit.after.empty() ? "not set" : edit.after);
}

void revert_edit(Session& session, const detail::SpecChange& edit) {
    DefinitionDocument& document = *session.document();
    Result<DefinitionSpec> spec = detail::without_change(document.saved()->spec(), document.spec(), edit);
    session.report(spec.errors());
    if (spec) {
        document.edit(std::move(spec).value(), "Revert " + edit.name);
    }
}

} // namespace

void list_edits(Session& session, const std::vector<detail::SpecChange>& edits) {
    draw_rows(edits, [&](const detail::SpecChange& edit) {
        const RowClick click = row_with_button("edit " + edit.name, unsaved_edit_text(edit), "Revert",
                                               "Put the saved value back, and keep the other edits.");
        if (click == RowClick::row) {
            go_to_graph(session, edit.path);
        } else if (click == RowClick::button) {
            revert_edit(session, edit);
        }
    });
    if (!session.document()->dirty()) {
        wrapped("There are no unsaved edits.", color::dim);
    }
}

} // namespace reckon::ui
