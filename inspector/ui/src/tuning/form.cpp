#include "tuning/form.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "editing/declaration_edits.hpp"
#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <iterator>
#include <utility>

namespace reckon::ui {
namespace {

float half_of(float width) {
    return (width - ImGui::GetStyle().ItemSpacing.x) / 2;
}

/// The key of a table that a path is under; empty for the table itself, and none if it is elsewhere.
std::optional<std::string_view> key_of(const SpecPath& path, const SpecPath& table) {
    if (path.size() < table.size() || !std::equal(table.begin(), table.end(), path.begin())) {
        return std::nullopt;
    }
    const auto* key = path.size() > table.size() ? std::get_if<std::string>(&path[table.size()]) : nullptr;
    return key != nullptr ? std::string_view{*key} : std::string_view{};
}

ImGuiID field_id(std::string_view name) {
    const IdScope id{name};
    return ImGui::GetID("typed");
}

} // namespace

bool typed_field(Typing& typing, std::string_view name, std::string shown, const char* hint, float width,
                 const Form::Taker& take) {
    const ImGuiID field = field_id(name);
    ImGui::SetNextItemWidth(width);
    if (input_text(name, shown, hint, ImGuiInputTextFlags_AutoSelectAll)) {
        typing = {field, std::move(shown)};
    }
    if (typing.field != field || !ImGui::IsItemDeactivatedAfterEdit()) {
        return false;
    }
    typing.refusal = take(typing.text);
    return typing.refusal.empty();
}

void show_problem(const Problem& problem) {
    const std::string column = problem.offset ? fmt::format(" at column {}", *problem.offset + 1) : "";
    wrapped(fmt::format("{}{}: {}", problem.error ? "Error" : "Warning", column, problem.message),
            problem.error ? color::bad : color::notice);
}

std::string duration_field(Duration value) {
    return value == Duration{} ? "" : detail::duration_text(value);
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

Form& Form::from(SpecPath table, std::string remark) {
    next_table_ = std::move(table);
    next_remark_ = std::move(remark);
    return *this;
}

void Form::changed(std::string_view what, std::function<void(DefinitionSpec&)> edit) {
    changed(what);
    context_.edits.push_back(std::move(edit));
}

void Form::finish(std::string_view except) {
    end_row();
    for (const Problem& problem : context_.problems) {
        const auto key = key_of(problem.path, path_);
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
    const SpecPath table = std::exchange(next_table_, std::nullopt).value_or(path_);
    const std::string remark = std::exchange(next_remark_, {});
    ImU32 tint = color::dim;
    for (const Problem& problem : context_.problems) {
        if (key_of(problem.path, table) == key.name) {
            row_problems_.push_back(problem);
            tint = problem.error ? color::bad : color::notice;
        }
    }
    if (const SpecPath& sought = context_.sought;
        !sought.empty() && (key_of(sought, table) == key.name || (sought == path_ && shown_keys_.empty()))) {
        ImGui::SetScrollFromPosY(ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y, 0.2F);
    }
    shown_keys_.emplace_back(key.name);
    ImGui::AlignTextToFramePadding();
    clipped(fmt::format("{}{}", key.name, remark.empty() ? "" : "*"), tint, std::max(room - em(3), em(2)));
    tooltip(fmt::format("{}{}{}", key.tip, remark.empty() ? "" : "\n", remark));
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

bool Form::optional_number(Key key, std::optional<float>& value, float first, Limits limits) {
    const float width = label(key) - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
    bool is_set = value.has_value();
    bool changed = checkbox(fmt::format("has {}", key.name), is_set);
    tooltip(key.tip);
    if (changed) {
        value = is_set ? std::optional{first} : std::nullopt;
    }
    if (value) {
        ImGui::SameLine();
        changed |= drag_number(key.name, *value, limits, std::max(width, em(2)));
        tooltip(key.tip);
    }
    return note(key, changed);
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
    const bool taken = typed_field(typing, name, std::move(shown), hint, width, take);
    if (typing.field == field_id(name) && !typing.refusal.empty()) {
        row_problems_.push_back({{}, typing.refusal, true});
    }
    return taken;
}

bool Form::duration(Key key, Duration& value) {
    const bool changed = typed(key.name, duration_field(value), "0", label(key),
                               [&](const std::string& text) { return take_duration(text, value); });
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
    return pair(key, duration_field(value.from), duration_field(value.to), [&](const std::string& text, bool is_to) {
        return take_duration(text, is_to ? value.to : value.from);
    });
}

bool Form::pair(Key key, std::string from, std::string to,
                const std::function<std::string(const std::string&, bool)>& take) {
    const float width = half_of(label(key));
    const bool first = typed(std::string{key.name} + " from", std::move(from), "0", width,
                             [&](const std::string& text) { return take(text, false); });
    tooltip(key.tip);
    ImGui::SameLine();
    const bool second = typed(std::string{key.name} + " to", std::move(to), "0", width,
                              [&](const std::string& text) { return take(text, true); });
    tooltip(key.tip);
    return note(key, first || second);
}

bool Form::formula(Key key, std::string& value, const char* hint) {
    std::string line = value;
    std::ranges::replace_if(
        line, [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    const float width = wide().label(key);
    Typing& typing = context_.typing;
    if (std::exchange(typing.focuses_formula, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width);
    bool changed = input_text(key.name, line, hint != nullptr ? hint : "", ImGuiInputTextFlags_AutoSelectAll);
    if (changed) {
        changed = !line.empty() || hint != nullptr;
        typing = {field_id(key.name), line, changed ? "" : "a formula cannot be empty"};
        value = changed ? line : value;
    }
    tooltip(key.tip);
    if (typing.field == field_id(key.name) && !typing.refusal.empty()) {
        row_problems_ = {{{}, typing.refusal, true}};
    }
    if (text_width(line) > width - 2 * ImGui::GetStyle().FramePadding.x) {
        wrapped(line, color::dim);
    }
    end_row();
    return note(key, changed);
}

void Form::bare_name(std::string_view id, float width, const DefinitionSpec& spec, const Declaration& declaration,
                     bool removes) {
    typed(id, declaration.name, "", width, [&](const std::string& text) -> std::string {
        if (text.empty() && removes) {
            context_.removal = declaration;
        } else if (text != declaration.name) {
            if (const Result<DefinitionSpec> renamed = with_renamed(spec, {declaration, text}); !renamed) {
                return renamed.errors().front().message;
            }
            context_.rename = {declaration, text};
        }
        return {};
    });
}

void Form::declared_name(Key key, const DefinitionSpec& spec, const Declaration& declaration, bool removes) {
    bare_name(key.name, label(key), spec, declaration, removes);
    tooltip(key.tip);
}

bool Form::remark(std::string& value) {
    return wide().words({"note", "Free text for people."}, value, "(none)");
}

bool Form::names(Key key, std::vector<std::string>& values, std::string_view none,
                 const std::vector<std::string>& all) {
    // One that is no longer declared can still be removed.
    std::vector<std::string> known = all;
    std::ranges::copy_if(values, std::back_inserter(known),
                         [&](const std::string& name) { return std::ranges::count(all, name) == 0; });
    const auto picked =
        checklist(key.name, values.empty() ? std::string{none} : joined(values), label(key), known, values);
    tooltip(key.tip);
    if (picked && std::erase(values, known[*picked]) == 0) {
        values.push_back(known[*picked]);
    }
    return note(key, picked.has_value());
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
