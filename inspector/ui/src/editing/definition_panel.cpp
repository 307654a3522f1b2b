#include "editing/definition_panel.hpp"

#include "editing/declaration_edits.hpp"
#include "editing/places.hpp"
#include "editing/priority_form.hpp"
#include "editing/references.hpp"
#include "editing/rule_form.hpp"
#include "editing/summary.hpp"
#include "shell/panes.hpp"
#include "tuning/behavior_form.hpp"
#include "tuning/input_form.hpp"
#include "tuning/kind_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

struct DefinitionSection {
    std::string_view title{};
    std::string_view purpose{};
    std::string_view key{}; ///< In the file.
};

/// In the order of `Declared`, and then the keys at the top of the file.
constexpr std::array<DefinitionSection, 9> definition_sections{{
    {"Inputs", "What the game tells a bot about itself, such as its health. Behaviors read these in Tuning.", "inputs"},
    {"Groups", "What a bot can aim at, such as enemies, and the inputs that each target has.", "targets"},
    {"Priorities", "A higher rank goes first, whatever the scores.", "priorities"},
    {"Sets", "Behaviors that the host turns on or off together. A behavior joins one in Tuning.", "sets"},
    {"Kinds", "Sorts of bot, each with its sets, traits and weights.", "kinds"},
    {"Templates", "Keys that several behaviors share. A behavior extends one in Tuning.", "templates"},
    {"Shared", "Considerations that several behaviors use, or that a priority requires.", "considerations"},
    {"Rules", "What must never or always happen. A rule changes no decision.", "rule"},
    {"Settings", "The keys that apply to all behaviors."},
}};

const DefinitionSection& section_of(std::optional<Declared> sort) {
    return sort ? definition_sections.at(static_cast<std::size_t>(*sort)) : definition_sections.back();
}

SpecPath table_path(const Declaration& declaration, std::size_t index) {
    if (!declaration.group.empty()) {
        return {"targets", declaration.group, declaration.name};
    }
    const std::string key{section_of(declaration.sort).key};
    const bool is_listed = declaration.sort == Declared::set || declaration.sort == Declared::rule;
    return is_listed ? SpecPath{key, index} : SpecPath{key, declaration.name};
}

float width_of_button(std::string_view name) {
    return text_width(name) + 2 * ImGui::GetStyle().FramePadding.x + ImGui::GetStyle().ItemSpacing.x + 1;
}

} // namespace

bool DefinitionPanel::shows(const DefinitionSpec& spec, const SpecPath& path) {
    const std::optional<Declaration> owner = declaration_at(spec, path);
    if (!owner) {
        return path.front() != SpecPath::value_type{"behavior"};
    }
    if (owner->sort != Declared::behavior_template && owner->sort != Declared::shared) {
        return owner->sort != Declared::behavior;
    }
    return replace_references(spec, *owner, owner->name).users.empty();
}

void DefinitionPanel::open(const std::optional<Declaration>& declaration) {
    open_ = declaration && declaration->sort < Declared::behavior ? declaration : std::nullopt;
    section_ = open_ ? std::optional{open_->group.empty() ? open_->sort : Declared::group} : std::nullopt;
}

void DefinitionPanel::draw_sections() {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ImGui::Spacing();
    for (std::size_t i = 0; i < definition_sections.size(); ++i) {
        const DefinitionSection& section = definition_sections.at(i);
        if (i > 0 && last_item().high.x + width_of_button(section.title) < right) {
            ImGui::SameLine();
        }
        if (tab(section.title, &section == &section_of(section_), {})) {
            section_ = section.key.empty() ? std::nullopt : std::optional{static_cast<Declared>(i)};
            focused_ = Declaration{static_cast<Declared>(i)};
        }
        mark(fmt::format("section {}", section.title));
    }
    ImGui::Separator();
}

void DefinitionPanel::draw_adder(Frame& frame, const Declaration& sort) {
    const IdScope id{"adder"};
    const std::string what = fmt::format("new {}{}", noun_of(sort.sort), sort.group.empty() ? "" : " of " + sort.group);
    std::string name = typed_.called({}) == sort ? typed_.name : "";
    const std::string before = name;
    if (focused_ == sort) {
        focused_.reset();
        if (sibling_names(draft_, sort).empty()) {
            ImGui::SetKeyboardFocusHere();
        }
    }
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - width_of_button("Add"), em(4)));
    input_text(what, name, ("Name a " + what).c_str());
    const bool entered = ImGui::IsItemDeactivated() && pressed(Key::enter) && !name.empty();
    if (name != before) {
        typed_ = sort.called(name);
        refusal_.clear();
    }
    ImGui::SameLine();
    const bool clicked = button("Add");
    mark("add " + what);
    if (entered || clicked) {
        const std::string stem =
            sort.sort == Declared::shared ? "new_shared" : fmt::format("new_{}", noun_of(sort.sort));
        typed_ = sort.called(name);
        frame.added = sort.called(name.empty() ? unused_name(draft_, sort.called(stem)) : name);
    }
    if (!refusal_.empty() && typed_.called({}) == sort) {
        show_problem({{}, refusal_, true});
    }
}

void DefinitionPanel::draw_keys(Frame& frame, Form& form, const Declaration& declaration, std::size_t index) {
    switch (declaration.sort) {
    case Declared::input: {
        const auto group = std::ranges::find(draft_.groups, declaration.group, &GroupSpec::name);
        return edit_input(form, draft_, declaration,
                          (declaration.group.empty() ? draft_.inputs : group->inputs)[index]);
    }
    case Declared::group:
        return edit_group(frame.context, form, draft_.groups[index]);
    case Declared::priority:
        return edit_priority(form, draft_, declaration.name);
    case Declared::kind:
        return edit_kind(form, draft_, draft_.kinds[index]);
    case Declared::behavior_template:
        return templates_.edit_template(frame.context, form, frame.document, draft_, index);
    case Declared::shared:
        return templates_.edit_shared(form, frame.document, draft_.considerations[index]);
    case Declared::rule:
        return edit_rule(form, draft_, draft_.rules[index]);
    default:
        return form.finish();
    }
}

void DefinitionPanel::draw_form(Frame& frame, const Declaration& declaration, std::size_t index) {
    const DefinitionSpec& spec = frame.document.spec();
    if (std::exchange(counted_, declaration) != declaration) {
        users_ = users_text(spec, replace_references(spec, declaration, declaration.name).users);
    }
    const ImVec2 top = ImGui::GetCursorScreenPos();
    ImGui::Indent(em(0.6F));
    Form form{frame.context, table_path(declaration, index)};
    const float width = form.wide().label({"name", "All that names it follows, in formulas too."});
    form.bare_name("name", std::max(width - width_of_button("Delete"), em(2)), spec, declaration, false);
    ImGui::SameLine();
    const bool is_written = declaration.sort != Declared::priority ||
                            std::ranges::count(spec.priorities, declaration.name, &PrioritySpec::name) > 0;
    const bool resets = is_of_preset(spec, declaration);
    if (button(resets ? "Reset" : "Delete", resets ? "Go back to the preset's keys." : "Undo brings it back.",
               is_written)) {
        frame.context.removal = declaration;
    }
    form.end_row();
    draw_keys(frame, form, declaration, index);
    if (!users_.empty()) {
        wrapped(fmt::format("Used by {}.", users_), color::dim);
    }
    ImGui::Unindent(em(0.6F));
    line(top, {top.x, ImGui::GetCursorScreenPos().y - em(0.3F)}, color::grid, 2);
}

void DefinitionPanel::draw_row(Frame& frame, const Declaration& declaration, std::size_t index) {
    const bool is_open = open_ == declaration;
    const float left = ImGui::GetCursorScreenPos().x;
    if (blank_row(fmt::format("{} {}", noun_of(declaration.sort), declaration.name), is_open)) {
        open_ = is_open ? std::nullopt : std::optional{declaration};
    }
    if (is_open && std::exchange(scrolls_to_open_, false)) {
        ImGui::SetScrollHereY(0.2F);
    }
    if (ImGui::IsItemVisible()) {
        const Box box = last_item();
        const float top = box.center().y - em(0.5F);
        const float middle =
            std::min(left + std::max(em(10), text_width(declaration.name) + em(1.5F)), box.high.x - em(8));
        const bool troubled = std::ranges::count(frame.troubled, declaration) > 0;
        text_at({left, top}, (troubled ? "! " : "") + declaration.name, troubled ? color::notice : color::text,
                std::max(middle - left, 1.0F));
        const std::string summary = summary_of(frame.document.spec(), declaration, index);
        if (!text_at({middle, top}, summary, color::dim, box.high.x - middle)) {
            tooltip(declaration.name + '\n' + summary);
        }
    }
    if (is_open) {
        draw_form(frame, declaration, index);
    }
}

void DefinitionPanel::draw_list(Frame& frame, const Declaration& sort) {
    const std::vector<std::string> names = sibling_names(frame.document.spec(), sort);
    if (sort.group.empty()) {
        draw_adder(frame, sort);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const IdScope id{i};
        draw_row(frame, sort.called(names[i]), i);
        if (sort.sort == Declared::group) {
            const IdScope inputs{"inputs"};
            ImGui::Indent(em());
            draw_list(frame, {Declared::input, {}, names[i]});
            ImGui::Unindent(em());
            ImGui::Spacing();
        }
    }
    if (!sort.group.empty()) {
        draw_adder(frame, sort);
    }
}

void DefinitionPanel::finish(Session& session, Editing& editing, Frame& frame) {
    const FormContext& context = frame.context;
    if (!context.changed.empty() || context.rename) {
        drafted_.reset();
        editing.commit(session, context, std::move(draft_),
                       open_ && section_ && context.edits.empty() ? open_->name : "");
    }
    if (context.rename && open_ == context.rename->from) {
        open_->name = context.rename->to;
    }
    if (context.removal) {
        editing.remove(session, *context.removal);
    }
    if (frame.added) {
        Result<DefinitionSpec> edited = with_added(session.document()->spec(), *frame.added);
        refusal_ = edited ? "" : edited.errors().front().message;
        if (edited) {
            session.document()->edit(std::move(edited).value(), "Add " + frame.added->name);
            open(frame.added);
            scrolls_to_open_ = true;
            focused_ = frame.added->sort == Declared::group
                           ? std::optional{Declaration{Declared::input, {}, frame.added->name}}
                           : std::nullopt;
            typed_.name.clear();
        }
    }
    editing.draw_question(session);
}

void DefinitionPanel::draw(Session& session, Editing& editing, std::span<const Problem> problems) {
    const DefinitionDocument& document = *session.document();
    if (std::exchange(document_, session.document_version()) != session.document_version()) {
        drafted_.reset();
        open_.reset();
        section_ = Declared::input;
        focused_ = Declaration{Declared::input};
    }
    if (std::exchange(drafted_, document.revision()) != document.revision()) {
        draft_ = document.spec();
        counted_.reset();
    }
    Frame frame{document, {editing.typing(), problems, std::exchange(session.sought, {})}};
    if (!frame.context.sought.empty()) {
        open(declaration_at(draft_, frame.context.sought));
    }
    for (const Problem& problem : problems.first(std::min<std::size_t>(problems.size(), 100))) {
        if (std::optional<Declaration> owner = declaration_at(draft_, problem.path)) {
            frame.troubled.push_back(*std::move(owner));
        }
    }
    draw_sections();
    const DefinitionSection& section = section_of(section_);
    if (begin_child(std::string{section.title}.c_str())) {
        wrapped(section.purpose, color::dim);
        if (section_) {
            draw_list(frame, {*section_});
        } else {
            Form form{frame.context, {}};
            edit_top(form, draft_);
        }
        session.editing_field = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && ImGui::IsAnyItemActive();
    }
    ImGui::EndChild();
    finish(session, editing, frame);
}

} // namespace reckon::ui
