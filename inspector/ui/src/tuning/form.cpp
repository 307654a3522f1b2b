#include "tuning/form.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

float half_of(float width) {
    return (width - ImGui::GetStyle().ItemSpacing.x) / 2;
}

} // namespace

void show_problem(const Problem& problem) {
    wrapped((problem.error ? "Error: " : "Warning: ") + problem.message, problem.error ? color::bad : color::notice);
}

std::string take_duration(const std::string& text, Duration& value) {
    const Result<Duration> parsed = detail::parse_duration(text.empty() ? "0" : text);
    value = parsed ? parsed.value() : value;
    return parsed ? "" : parsed.errors().front().message;
}

Form& Form::wide() {
    end_row();
    wide_ = true;
    return *this;
}

void Form::end_row() {
    second_column_ = 0;
    std::for_each(row_problems_.begin(), row_problems_.end(), show_problem);
    row_problems_.clear();
}

std::optional<std::string_view> Form::key_of(const Problem& problem) const {
    if (problem.path.size() < path_.size() || !std::equal(path_.begin(), path_.end(), problem.path.begin())) {
        return std::nullopt;
    }
    const auto* key =
        problem.path.size() > path_.size() ? std::get_if<std::string>(&problem.path[path_.size()]) : nullptr;
    return key != nullptr ? std::string_view{*key} : std::string_view{};
}

void Form::finish(std::string_view except) {
    end_row();
    for (const Problem& problem : context_.problems) {
        const auto key = key_of(problem);
        if (key && (key->empty() || *key != except) && std::count(shown_keys_.begin(), shown_keys_.end(), *key) == 0) {
            show_problem(problem);
        }
    }
}

float Form::label(Key key) {
    const bool second = second_column_ > 0;
    if (second) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::exchange(second_column_, 0));
    } else {
        end_row();
    }
    const float left = ImGui::GetCursorPosX();
    float room = ImGui::GetContentRegionAvail().x;
    if (!std::exchange(wide_, false) && !second && room > em(22)) {
        second_column_ = left + room - half_of(room);
        room = half_of(room);
    }
    ImU32 tint = color::dim;
    for (const Problem& problem : context_.problems) {
        if (key_of(problem) == key.name) {
            row_problems_.push_back(problem);
            tint = problem.error ? color::bad : color::notice;
        }
    }
    shown_keys_.push_back(key.name);
    ImGui::AlignTextToFramePadding();
    text(key.name, tint);
    tooltip(key.tip);
    ImGui::SameLine();
    const float taken = std::max(em(5.4F), ImGui::GetCursorPosX() - left);
    ImGui::SetCursorPosX(left + taken);
    return std::max(room - taken, em(2));
}

bool Form::note(Key key, bool changed) {
    if (changed) {
        context_.changed = key.name;
    }
    return changed;
}

bool Form::number(Key key, float& value, Limits limits) {
    const bool changed = drag_number(key.name, value, limits, label(key));
    tooltip(std::string{key.tip} + "\nDrag, or click to type.");
    return note(key, changed);
}

bool Form::number(Key key, std::optional<float>& value, float usual, Limits limits) {
    float edited = value.value_or(usual);
    if (!number(key, edited, limits)) {
        return false;
    }
    value = edited == usual ? std::nullopt : std::optional{edited};
    return true;
}

bool Form::integer(Key key, std::int64_t& value, Limits limits) {
    const float width = label(key);
    const IdScope id{key.name};
    const std::int64_t step = 1;
    std::int64_t edited = value;
    const bool room_for_buttons = width > em(6);
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::InputScalar("##integer", ImGuiDataType_S64, &edited, room_for_buttons ? &step : nullptr);
    mark(key.name);
    tooltip(key.tip);
    if (changed) {
        value = std::clamp(edited, static_cast<std::int64_t>(limits.low), static_cast<std::int64_t>(limits.high));
    }
    return note(key, changed);
}

bool Form::flag(Key key, bool& value) {
    label(key);
    const bool changed = checkbox(key.name, value);
    tooltip(key.tip);
    return note(key, changed);
}

bool Form::flag(Key key, std::optional<bool>& value, bool usual) {
    bool edited = value.value_or(usual);
    if (!flag(key, edited)) {
        return false;
    }
    value = edited == usual ? std::nullopt : std::optional{edited};
    return true;
}

bool Form::typed(std::string_view name, std::string shown, const char* hint, float width, const Taker& take) {
    Typing& typing = context_.typing;
    const ImGuiID field = ImGui::GetID(name.data(), name.data() + name.size());
    ImGui::SetNextItemWidth(width);
    if (input_text(name, shown, hint, ImGuiInputTextFlags_AutoSelectAll)) {
        typing = {field, std::move(shown)};
    }
    if (typing.field != field) {
        return false;
    }
    const bool left = ImGui::IsItemDeactivatedAfterEdit();
    if (left) {
        typing.refusal = take(typing.text);
    }
    if (!typing.refusal.empty()) {
        row_problems_.push_back({{}, typing.refusal, true});
    }
    return left && typing.refusal.empty();
}

bool Form::typed_duration(std::string_view name, Duration& value, float width) {
    return typed(name, value == Duration{} ? "" : detail::duration_text(value), "0", width,
                 [&](const std::string& text) { return take_duration(text, value); });
}

bool Form::duration(Key key, Duration& value) {
    const bool changed = typed_duration(key.name, value, label(key));
    tooltip(std::string{key.tip} + "\nSuch as 250ms, 1.5s or 2m.");
    return note(key, changed);
}

bool Form::range(Key key, Range& value) {
    const float width = half_of(label(key));
    const Limits limits{-FLT_MAX, FLT_MAX, step_for(std::max(std::abs(value.from), std::abs(value.to)))};
    const bool from = drag_number(std::string{key.name} + " from", value.from, limits, width);
    tooltip(key.tip);
    ImGui::SameLine();
    const bool to = drag_number(std::string{key.name} + " to", value.to, limits, width);
    tooltip(key.tip);
    return note(key, from || to);
}

bool Form::range(Key key, TimeRange& value) {
    const float width = half_of(label(key));
    const bool from = typed_duration(std::string{key.name} + " from", value.from, width);
    tooltip(key.tip);
    ImGui::SameLine();
    const bool to = typed_duration(std::string{key.name} + " to", value.to, width);
    tooltip(key.tip);
    return note(key, from || to);
}

bool Form::words(Key key, std::string shown, const char* hint, const Taker& take) {
    const bool changed = typed(key.name, std::move(shown), hint, label(key), take);
    tooltip(key.tip);
    return note(key, changed);
}

bool Form::words(Key key, std::string& value, const char* hint) {
    return words(key, value, hint, [&](const std::string& text) {
        value = text;
        return std::string{};
    });
}

bool Form::name(Key key, std::string& value, std::string_view none, const Options& options) {
    std::vector<std::string> names;
    const auto picked = combo(key.name, value.empty() ? none : value, label(key), [&] {
        names = options();
        std::vector<std::string> shown = names;
        std::replace(shown.begin(), shown.end(), std::string{}, std::string{none});
        return shown;
    });
    return note(key, picked && std::exchange(value, names[*picked]) != names[*picked]);
}

} // namespace reckon::ui
