#include "tuning/inputs.hpp"

#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/think_values.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "panels/wording.hpp"
#include "tuning/controls.hpp"
#include "tuning/sandbox_controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <utility>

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

template <class Kind> std::string name_in(const Session& session, Handle<Kind> owner, TargetId target) {
    return detail::has_positions(*session.think_view()->explanation.definition, owner)
               ? detail::position_text(position_of(target))
               : session.name_of(target);
}

/// One input of the think on screen.
struct InputRow {
    InputRef input;
    const InputSpec& spec;
    std::string name;
    std::optional<Value> shown; ///< None if it was not asked.
    float width = 0;            ///< Of its field.
};

std::string row_text(const Session& session, const InputSpec& spec, std::optional<Value> value) {
    if (!value) {
        return "not asked";
    }
    if (spec.type != InputType::id) {
        return brief(value->number(), spec);
    }
    const std::string id = detail::value_text(*value, spec);
    const std::string name = value->id() ? session.name_of(*value->id()) : id;
    return name == id || name.ends_with('#' + id) ? name : fmt::format("{} #{}", name, id);
}

/// The bot, and every target that is no position.
std::vector<Value> ids_in_sight(const Snapshot& think) {
    constexpr std::size_t most = 1000;
    const Definition& definition = *think.senses.definition();
    std::vector<Value> ids{std::nullopt, think.before.bot()};
    for (const GroupId group : definition.groups()) {
        for (const TargetId target : think.senses.targets(group)) {
            if (ids.size() < most && !detail::has_positions(definition, group) &&
                std::ranges::count(ids, target) == 0) {
                ids.emplace_back(target);
            }
        }
    }
    return ids;
}

std::string take_id(const std::string& text, std::optional<Value>& taken) {
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    if (text.empty() || text == "none") {
        taken = Value{std::nullopt};
    } else if (error == std::errc{} && end == text.data() + text.size()) {
        taken = Value{id};
    }
    return taken ? "" : detail::quote(text) + " is no id: type a whole number of up to 64 bits, or none";
}

std::optional<Value> edit_id(const Session& session, const InputRow& row, Typing& typing) {
    std::optional<Value> edited;
    const float list = (row.width - ImGui::GetStyle().ItemSpacing.x) / 2;
    typed_field(typing, row.name, row.shown && row.shown->id() ? detail::value_text(*row.shown, row.spec) : "",
                row.shown ? "none" : "?", list, [&](const std::string& text) { return take_id(text, edited); });
    ImGui::SameLine();
    std::vector<Value> ids;
    const auto picked = combo("pick " + row.name, row_text(session, row.spec, row.shown), list, [&] {
        ids = ids_in_sight(session.think_view()->shown);
        std::vector<std::string> names(ids.size());
        std::ranges::transform(ids, names.begin(), [&](Value id) { return row_text(session, row.spec, id); });
        return names;
    });
    return picked ? ids[*picked] : edited;
}

/// The value that the user gave in this frame, if any.
std::optional<Value> edit_value(const Session& session, const InputRow& row, Typing& typing) {
    const InputSpec& spec = row.spec;
    if (spec.type == InputType::id) {
        return edit_id(session, row, typing);
    }
    const std::string shown = row.shown ? detail::value_text(*row.shown, spec) : "";
    if (!spec.values.empty()) {
        const auto picked = combo(row.name, row.shown ? shown : "?", row.width, [&] { return spec.values; });
        return picked ? std::optional<Value>{*picked} : std::nullopt;
    }
    if (spec.type == InputType::duration) {
        Duration duration = forever;
        const bool typed = typed_field(typing, row.name, shown, "?", row.width, [&](const std::string& text) {
            return text == detail::duration_text(forever) ? "" : take_duration(text, duration);
        });
        tooltip(fmt::format("{}Such as 250ms, 1.5s, 2m or never.", spec.note.empty() ? "" : spec.note + '\n'));
        return typed ? std::optional<Value>{duration} : std::nullopt;
    }
    float value = row.shown ? row.shown->number() : spec.default_value.value_or(0);
    const bool moved =
        slide(row.name, value, span_of(session.think_view()->tuned, row.input), row.shown.has_value(), row.width);
    tooltip(fmt::format("{}{}Drag, or Ctrl-click to type.", spec.note.empty() ? "" : spec.note + '\n',
                        row.shown ? "" : "The think did not need it. "));
    return moved ? std::optional<Value>{value} : std::nullopt;
}

void draw_reset(Session& session, const InputRef& input, const InputSpec& spec) {
    ImGui::SameLine();
    if (button("Reset")) {
        std::erase_if(session.what_ifs, [&](const InputChange& change) { return change.input == input; });
    }
    if (ImGui::IsItemHovered()) {
        const Snapshot& tuned = session.think_view()->tuned;
        tooltip(fmt::format("Back to {}.", row_text(session, spec, input_value(tuned.before, tuned.senses, input))));
    }
}

} // namespace

std::string input_label(const Session& session, const InputRef& input) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (input.input) {
        return std::string{definition.name(input.input)};
    }
    const InputSpec* spec = input_spec(definition, input);
    return fmt::format("{} of {}", spec != nullptr ? spec->name : "?",
                       name_in(session, input.target_input, input.target));
}

std::string brief(float value, const InputSpec& input) {
    return input.type == InputType::number && input.values.empty() ? brief(value) : detail::value_text(value, input);
}

Range span_of(const Snapshot& think, const InputRef& input) {
    const Definition& definition = *think.before.definition();
    const InputSpec& spec = *input_spec(definition, input);
    // A resolved input that was given no range has this one.
    if (spec.range != Range{}) {
        return spec.range;
    }
    constexpr float farthest = 1e15F;
    const float usual = think.before.trait(input.input).value_or(spec.default_value.value_or(0)).number();
    const float given = input_value(think.senses, input).value_or(usual);
    float value = std::abs(given) < farthest ? given : usual;
    if (spec.type == InputType::duration) {
        value = std::max({value, Value{detail::longest_of(spec, definition.resolved())}.number(), 500.0F});
    }
    if (value >= 0 && value <= 1) {
        return spec.range;
    }
    const float twice = 2 * std::min(std::abs(value), farthest);
    const float end = snapped(twice, 10 * step_for(twice));
    return {value < 0 ? -end : 0, end};
}

void set_what_if(Session& session, const InputChange& change) {
    std::erase_if(session.what_ifs, [&](const InputChange& other) { return other.input == change.input; });
    session.what_ifs.push_back(change);
}

void InputSliders::draw_input(Session& session, InputValues& values, const InputRef& input, std::size_t position) {
    const ThinkView& view = *session.think_view();
    const InputSpec& spec = *input_spec(*view.explanation.definition, input);
    const float left = ImGui::GetCursorPosX();
    const float room = ImGui::GetContentRegionAvail().x;
    const InputRow row{input, spec, input_label(session, input),
                       input.input ? values.get(input.input) : values.get(input.target_input, position),
                       room * 0.62F - em(4.4F)};
    const IdScope id{row.name};
    const bool replaced = std::ranges::count(session.what_ifs, input, &InputChange::input) > 0;
    ImGui::AlignTextToFramePadding();
    clipped(spec.name + (row.shown || detail::is_derived(spec) ? "" : " (not asked)"),
            replaced ? color::notice : color::text, room * 0.36F);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + room * 0.38F);
    if (detail::is_derived(spec)) {
        const auto flag =
            row.shown ? flag_text(*view.explanation.definition, input, row.shown->number()) : std::nullopt;
        clipped(fmt::format("{} = {}", flag.value_or(row_text(session, spec, row.shown)), spec.value), color::dim);
        return;
    }
    if (const std::optional<Value> value = edit_value(session, row, typing_)) {
        set_what_if(session, {input, *value});
    }
    if (replaced) {
        draw_reset(session, input, spec);
    } else if (const KindSpec* kind =
                   input.input ? detail::kind_giving(view.shown.senses, view.explanation.kind, input.input) : nullptr) {
        ImGui::SameLine();
        clipped(kind->name + "'s", color::dim);
        tooltip(fmt::format("A trait of the kind {}. Tuning changes it for every bot of that kind.", kind->name));
    }
}

void InputSliders::draw_group(Session& session, InputValues& values, GroupId group) {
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
    const bool sandbox = session.recording() == nullptr && !detail::has_positions(definition, group);
    if (shown) {
        const auto picked = combo(name, name_in(session, group, *shown), ImGui::GetContentRegionAvail().x * 0.36F, [&] {
            std::vector<std::string> names(targets.size());
            std::transform(targets.begin(), targets.end(), names.begin(),
                           [&](TargetId target) { return name_in(session, group, target); });
            return names;
        });
        open = picked ? targets[*picked] : open;
        if (sandbox) {
            ImGui::SameLine();
        }
    }
    if (sandbox) {
        if (button("Add target", "Add one with default inputs.", targets.size() < limits::targets)) {
            open = add_sandbox_target(session, group);
        }
        ImGui::SameLine();
        if (button("Remove target", "Remove the one shown.", shown.has_value())) {
            remove_sandbox_target(session, group, *shown);
        }
    }
    for (const TargetInputId input : shown ? definition.inputs(group) : std::span<const TargetInputId>{}) {
        draw_input(session, values, {.target_input = input, .target = *shown},
                   static_cast<std::size_t>(std::ranges::find(targets, *shown) - targets.begin()));
    }
}

void InputSliders::draw(Session& session) {
    const Definition& definition = *session.think_view()->explanation.definition;
    if (session.recording() == nullptr) {
        draw_kind_and_sets(session);
    }
    const Snapshot& shown = session.think_view()->shown;
    InputValues values{shown.before, shown.senses, shown.thought};
    heading(shown.before.kind() ? fmt::format("The bot, of the kind {}", kind_name(shown.before)) : "The bot");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(definition.inputs().size()), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw_input(session, values, {.input = definition.inputs()[static_cast<std::size_t>(i)]});
        }
    }
    for (const GroupId group : definition.groups()) {
        draw_group(session, values, group);
    }
    selected_ = session.selection.target;
    if (!typing_.refusal.empty()) {
        session.report({{std::exchange(typing_.refusal, {})}});
    }
}

} // namespace reckon::ui
