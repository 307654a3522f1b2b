#include "tuning/inputs.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "tuning/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace reckon::ui {
namespace {

/// A slider's own range is limited, and a typed value is not.
bool slide(std::string_view name, float& value, Range range, bool known, float width) {
    const IdScope id{name};
    const float low = std::max(std::min(range.from, range.to), -FLT_MAX / 4);
    const float high = std::min(std::max(range.from, range.to), FLT_MAX / 4);
    const char* digits = std::abs(value) < 1000 ? "%.4g" : "%.6g";
    const char* format = std::isnan(value) ? "NaN" : digits;
    float edited = std::isnan(value) ? low : value;
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::SliderFloat("##value", &edited, low, high, known ? format : "?", ImGuiSliderFlags_NoRoundToFormat);
    mark(name);
    // A click on the value that an unknown one is drawn at also gives it.
    if (!changed && (known || !ImGui::IsItemActive())) {
        return false;
    }
    value = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? snapped(edited, step_for(high - low)) : edited;
    return !std::isnan(value);
}

void draw_input(Session& session, const InputRef& input) {
    const ThinkView& view = *session.think_view();
    const InputSpec& spec = *input_spec(*view.explanation.definition, input);
    const std::string name = input_label(session, input);
    const IdScope id{name};
    const std::optional<float> shown = input_value(view.shown.senses, input);
    const std::optional<float> recorded = input_value(view.tuned.senses, input);
    const bool replaced = std::any_of(session.what_ifs.begin(), session.what_ifs.end(),
                                      [&](const InputChange& change) { return change.input == input; });
    const float left = ImGui::GetCursorPosX();
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    clipped(spec.name + (shown ? "" : " (not asked)"), replaced ? color::notice : color::text, room * 0.36F);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + room * 0.38F);

    float value = shown.value_or(spec.default_value.value_or(0));
    if (slide(name, value, spec.range, shown.has_value(), room * 0.62F - em(4.4F))) {
        set_what_if(session, input, value);
    }
    tooltip(fmt::format("{}{}Drag, or Ctrl-click to type.", spec.note.empty() ? "" : spec.note + '\n',
                        shown ? "" : "The think did not need it. "));
    if (replaced) {
        ImGui::SameLine();
        if (button("Reset", fmt::format("Back to {}.", recorded ? brief(*recorded) : "not asked"))) {
            set_what_if(session, input, std::nullopt);
        }
    }
}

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

TargetId add_target(Session& session, GroupId group) {
    Snapshot sandbox = session.think_view()->tuned;
    const Definition& definition = *sandbox.senses.definition();
    TargetId id = 100;
    for (const GroupId any : definition.groups()) {
        for (const TargetId other : sandbox.senses.targets(any)) {
            id = std::max(id, other);
        }
    }
    const Senses::Target target = sandbox.senses.add_target(group, ++id);
    for (const TargetInputId input : definition.inputs(group)) {
        target.set(input, input_spec(definition, {.target_input = input})->default_value.value_or(0));
    }
    replace_sandbox(session, std::move(sandbox));
    return id;
}

void remove_target(Session& session, GroupId group, TargetId id) {
    Snapshot sandbox = session.think_view()->tuned;
    const Definition& definition = *sandbox.senses.definition();
    Senses senses{sandbox.senses.definition()};
    for (const GroupId any : definition.groups()) {
        for (const TargetId other : sandbox.senses.targets(any)) {
            if (any != group || other != id) {
                senses.add_target(any, other);
            }
        }
    }
    std::vector<InputChange> values;
    for (const InputRef& input : list_inputs(senses)) {
        if (const std::optional<float> value = input_value(sandbox.senses, input)) {
            values.push_back({input, *value});
        }
    }
    sandbox.senses = what_if(std::move(senses), values).value();
    std::erase_if(session.what_ifs,
                  [&](const InputChange& change) { return change.input.target_input && change.input.target == id; });
    replace_sandbox(session, std::move(sandbox));
}

} // namespace

std::string input_label(const Session& session, const InputRef& input) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (input.input) {
        return std::string{definition.name(input.input)};
    }
    const InputSpec* spec = input_spec(definition, input);
    return fmt::format("{} of {}", spec != nullptr ? spec->name : "?", session.name_of(input.target));
}

void set_what_if(Session& session, const InputRef& input, std::optional<float> value) {
    std::erase_if(session.what_ifs, [&](const InputChange& change) { return change.input == input; });
    if (value) {
        session.what_ifs.push_back({input, *value});
    }
}

void InputSliders::draw_group(Session& session, GroupId group) {
    const Senses& senses = session.think_view()->shown.senses;
    const Definition& definition = *senses.definition();
    const std::string name{definition.name(group)};
    const IdScope id{name};
    const std::span<const TargetId> targets = senses.targets(group);
    const auto is_here = [&](std::optional<TargetId> target) {
        return std::count(targets.begin(), targets.end(), target) > 0;
    };
    open_.resize(std::max<std::size_t>(open_.size(), group.slot + 1));
    std::optional<TargetId>& open = open_[group.slot];
    open = session.selection.target != selected_ && is_here(session.selection.target) ? session.selection.target : open;
    if (!is_here(open)) {
        open = targets.empty() ? std::nullopt : std::optional{targets.front()};
    }
    const std::optional<TargetId> shown = open;

    heading(fmt::format("{}: {}", name, detail::counted(targets.size(), "target")));
    const bool sandbox = session.recording() == nullptr;
    if (shown) {
        const auto picked = combo(name, session.name_of(*shown), ImGui::GetContentRegionAvail().x * 0.36F, [&] {
            std::vector<std::string> names(targets.size());
            std::transform(targets.begin(), targets.end(), names.begin(),
                           [&](TargetId target) { return session.name_of(target); });
            return names;
        });
        open = picked ? targets[*picked] : open;
        if (sandbox) {
            ImGui::SameLine();
        }
    }
    if (sandbox) {
        if (button("Add target", "Add one with default inputs.", targets.size() < limits::targets)) {
            open = add_target(session, group);
        }
        ImGui::SameLine();
        if (button("Remove target", "Remove the one shown.", shown.has_value())) {
            remove_target(session, group, *shown);
        }
    }
    for (const TargetInputId input : shown ? definition.inputs(group) : std::span<const TargetInputId>{}) {
        draw_input(session, {.target_input = input, .target = *shown});
    }
}

void InputSliders::draw(Session& session) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (session.recording() == nullptr) {
        draw_sets(session);
    }
    heading("The bot");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(definition.inputs().size()), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw_input(session, {.input = definition.inputs()[static_cast<std::size_t>(i)]});
        }
    }
    for (const GroupId group : definition.groups()) {
        draw_group(session, group);
    }
    selected_ = session.selection.target;
}

} // namespace reckon::ui
