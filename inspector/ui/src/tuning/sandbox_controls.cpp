#include "tuning/sandbox_controls.hpp"

#include <reckon/internal/target_text.hpp>

#include "panels/wording.hpp"
#include "think_view.hpp"
#include "tuning/controls.hpp"

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// Shows a changed sandbox, with the what-if values that there are.
void replace_sandbox(Session& session, Snapshot sandbox) {
    Workspace workspace;
    sandbox.thought = sandbox.before.decide(sandbox.now, sandbox.senses, workspace);
    std::vector<InputChange> what_ifs = session.what_ifs;
    session.visit(std::move(sandbox), "your own sandbox");
    session.what_ifs = std::move(what_ifs);
}

void draw_sets(Session& session) {
    const Snapshot& sandbox = session.think_view()->tuned;
    const Definition& definition = *sandbox.before.definition();
    if (definition.sets().empty()) {
        return;
    }
    heading("Sets");
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (const SetId set : definition.sets()) {
        const std::string_view name = definition.name(set);
        if (set != definition.sets().front() && last_item().high.x + text_width(name) + em(3) < right) {
            ImGui::SameLine();
        }
        bool on = sandbox.before.is_enabled(set);
        if (checkbox(name, on)) {
            Snapshot changed = sandbox;
            changed.before.set_enabled(set, on).value();
            replace_sandbox(session, std::move(changed));
        }
        ImGui::SameLine();
        text(name);
    }
}

/// The bot's own inputs from `own`, and the targets of `others` but one.
Senses rebuilt(const Senses& own, const Senses& others, GroupId group = {}, TargetId left_out = 0) {
    const Definition& definition = *own.definition();
    Senses senses{own.definition()};
    for (const InputId input : definition.inputs()) {
        if (const std::optional<Value> value = own.value(input)) {
            senses.set(input, *value);
        }
    }
    const auto copy_target = [&](GroupId any, std::size_t position) {
        const Senses::Target target = senses.add_target(any, others.targets(any)[position]);
        for (const TargetInputId input : definition.inputs(any)) {
            if (const std::optional<Value> value = others.value(input, position)) {
                target.set(input, *value);
            }
        }
    };
    for (const GroupId any : definition.groups()) {
        for (std::size_t position = 0; position < others.targets(any).size(); ++position) {
            if (any != group || others.targets(any)[position] != left_out) {
                copy_target(any, position);
            }
        }
    }
    return senses;
}

void draw_kind(Session& session) {
    const Snapshot& old = session.think_view()->tuned;
    const DefinitionPtr& definition = old.before.definition();
    const std::span<const KindId> kinds = definition->kinds();
    if (kinds.empty()) {
        return;
    }
    constexpr std::string_view none = "(no kind)";
    heading("Kind");
    const auto picked =
        combo("bot's kind", old.before.kind() ? kind_name(old.before) : none, ImGui::GetContentRegionAvail().x, [&] {
            std::vector<std::string> names{std::string{none}};
            for (const KindId kind : kinds) {
                names.emplace_back(definition->name(kind));
            }
            return names;
        });
    if (picked) {
        Workspace workspace;
        Snapshot changed =
            sandbox(definition, workspace, *picked > 0 ? std::optional{kinds[*picked - 1]} : std::nullopt);
        changed.senses = rebuilt(changed.senses, old.senses);
        replace_sandbox(session, std::move(changed));
    }
}

} // namespace

void draw_kind_and_sets(Session& session) {
    draw_kind(session);
    draw_sets(session);
}

TargetId add_sandbox_target(Session& session, GroupId group) {
    Snapshot changed = session.think_view()->tuned;
    const Definition& definition = *changed.senses.definition();
    TargetId id = 100;
    for (const GroupId any : definition.groups()) {
        for (const TargetId other : changed.senses.targets(any)) {
            id = detail::has_positions(definition, any) ? id : std::max(id, other);
        }
    }
    add_plain_target(changed.senses, group, ++id);
    replace_sandbox(session, std::move(changed));
    return id;
}

void remove_sandbox_target(Session& session, GroupId group, TargetId id) {
    Snapshot changed = session.think_view()->tuned;
    changed.senses = rebuilt(changed.senses, changed.senses, group, id);
    std::erase_if(session.what_ifs,
                  [&](const InputChange& change) { return change.input.target_input && change.input.target == id; });
    replace_sandbox(session, std::move(changed));
}

} // namespace reckon::ui
