#include "tuning/consideration_form.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include "tuning/spec_edits.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <set>
#include <sstream>

namespace reckon::ui {
namespace {

void choose_input(Form& form, Consideration& consideration, const ConsiderationContext& setting) {
    std::string input = consideration.input;
    if (form.wide().name({"input", "What this consideration reads."}, input, "",
                         [&] { return readable_inputs(setting.spec, setting.behavior); })) {
        set_input(consideration, input);
    }
    if (!reads_history(consideration)) {
        return;
    }
    const bool type = detail::reads_type(detail::parse_input(consideration.input)->source);
    form.wide().name({"of", "Whose history it reads."}, consideration.of, "(not set)", [&] {
        std::set<std::string> names{""};
        for (const BehaviorSpec& behavior : setting.spec.behaviors) {
            names.insert(type && !behavior.type.empty() ? behavior.type : behavior.name);
        }
        return std::vector<std::string>{names.begin(), names.end()};
    });
}

void choose_kind(Form& form, Consideration& consideration, Range range) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    const std::string_view current = curve != nullptr ? to_string(curve->kind) : "gate";
    const Form::Key key{"curve", "A curve scales the score. A gate passes or vetoes."};
    const auto picked = combo(key.name, current, form.label(key), [] {
        std::vector<std::string> kinds{"gate"};
        for (int kind = 0; kind <= static_cast<int>(CurveKind::points); ++kind) {
            kinds.emplace_back(to_string(static_cast<CurveKind>(kind)));
        }
        return kinds;
    });
    if (picked && *picked != (curve != nullptr ? static_cast<std::size_t>(curve->kind) + 1 : 0)) {
        set_kind(consideration, *picked == 0 ? std::nullopt : std::optional{static_cast<CurveKind>(*picked - 1)},
                 range);
        form.changed("curve");
    }
}

void choose_preset(Form& form, Curve& curve) {
    ImGui::SameLine(0, em(1.5F));
    if (button("Presets", "Start from a ready-made shape. The range stays.")) {
        ImGui::OpenPopup("presets");
    }
    if (!ImGui::BeginPopup("presets")) {
        return;
    }
    for (CurvePreset& preset : curve_presets()) {
        const bool picked = blank_row(preset.name, false, em(1.7F));
        const ImVec2 corner = plus(last_item().at(0, 0.5F), {em(0.3F), -em(0.8F)});
        const Box picture{corner, plus(corner, {em(3), em(1.6F)})};
        fill(picture, color::well);
        draw_response(picture.inset(2), preset.curve, 1.5F);
        text_at(plus(corner, {em(3.6F), em(0.3F)}), preset.name);
        if (picked) {
            preset.curve.range = curve.range;
            curve = std::move(preset.curve);
            form.changed("curve");
        }
    }
    ImGui::Dummy({em(12), 0});
    ImGui::EndPopup();
}

void edit_range(Form& form, Curve& curve, Range range, Range inputs_own) {
    const Form::Key key{"range", "The raw values at the graph's left and right edge."};
    if (auto* times = std::get_if<TimeRange>(&curve.range)) {
        form.wide().range(key, *times);
    } else if (form.wide().range(key, range)) {
        curve.range = range;
        if (range == inputs_own) {
            curve.range = {};
        }
    } else if (inputs_own.empty() && std::holds_alternative<std::monostate>(curve.range)) {
        form.end_row();
        if (button("Use this range", "The input declares no range, so the curve needs its own.")) {
            curve.range = range;
            form.changed("range");
        }
    }
}

void edit_parameters(Form& form, Curve& curve, std::size_t handle) {
    if (curve.kind == CurveKind::points) {
        if (!curve.points.empty()) {
            Point& point = curve.points[std::min(handle, curve.points.size() - 1)];
            form.number({"point x", "Of the point that you last clicked, 0 to 1."}, point.x, {});
            form.number({"point y", "Of the point that you last clicked, before invert."}, point.y, {});
        }
        return;
    }
    form.number({"slope", "Scales the curve. Below 0 it turns over."}, curve.slope, 1, {-1000, 1000});
    if (curve.kind == CurveKind::polynomial || curve.kind == CurveKind::logistic || curve.kind == CurveKind::normal) {
        form.number({"exponent", "Higher is sharper."}, curve.exponent, 1, {0.01F, 100});
    }
    form.end_row();
    form.number({"x_shift", "Moves the curve right, in widths of the graph."}, curve.x_shift, 0, {-10, 10});
    form.number({"y_shift", "Moves the curve up, before invert."}, curve.y_shift, 0, {-10, 10});
}

std::string bound_text(const Bound& bound) {
    if (const auto* number = std::get_if<float>(&bound)) {
        return detail::number_text(*number);
    }
    const auto* duration = std::get_if<Duration>(&bound);
    return duration != nullptr ? detail::duration_text(*duration) : std::get<std::string>(bound);
}

/// What is not a number is taken for an input's name, which validation then checks.
std::string take_bound(const std::string& text, bool history, std::optional<Bound>& bound) {
    if (text.empty()) {
        bound.reset();
        return {};
    }
    if (history) {
        Duration duration{};
        std::string refusal = take_duration(text, duration);
        bound = refusal.empty() ? duration : bound;
        return refusal;
    }
    std::istringstream stream{text};
    stream.imbue(std::locale::classic());
    float number = 0;
    bound = stream >> number && (stream >> std::ws).eof() ? Bound{number} : Bound{text};
    return {};
}

void edit_comparisons(Form& form, Gate& gate, bool history) {
    const std::string_view tip =
        history ? "A duration, or nothing. Every bound that is set must hold."
                : "A number, one of the bot's inputs, or nothing. Every bound that is set must hold.";
    const auto bound = [&](std::string_view key, std::optional<Bound>& value) {
        form.words({key, tip}, value ? bound_text(*value) : "", "",
                   [&](const std::string& text) { return take_bound(text, history, value); });
    };
    bound("above", gate.above);
    bound("below", gate.below);
    bound("at_least", gate.at_least);
    bound("at_most", gate.at_most);
    bound("equals", gate.equals);
    std::string is = !gate.is ? "" : std::string{*gate.is ? "true" : "false"};
    if (!history && form.name({"is", "True passes any value but 0."}, is, "(not set)", [] {
            return std::vector<std::string>{"", "true", "false"};
        })) {
        gate.is = is.empty() ? std::nullopt : std::optional{is == "true"};
    }
}

} // namespace

void edit_consideration(Form& form, Graph& graph, Consideration& consideration, const ConsiderationContext& setting) {
    choose_input(form, consideration, setting);
    choose_kind(form, consideration, raw_range(setting.spec, setting.behavior, consideration));
    const Backdrop backdrop{raw_range(setting.spec, setting.behavior, consideration), reads_history(consideration),
                            setting.recorded, setting.reading};
    if (auto* curve = std::get_if<Curve>(&consideration.rule)) {
        form.flag({"invert", "Turns the response upside down."}, curve->invert);
        choose_preset(form, *curve);
        form.end_row();
        if (graph.edit(*curve, backdrop, setting.graph_height)) {
            form.changed("curve");
        }
        edit_parameters(form, *curve, graph.handle());
        edit_range(form, *curve, backdrop.range, input_range(setting.spec, setting.behavior, consideration.input));
    } else if (auto* gate = std::get_if<Gate>(&consideration.rule)) {
        form.word({"when", "Whether it guards starting, running on, or both."}, gate->when, When::running);
        form.end_row();
        if (graph.edit(*gate, backdrop, setting.graph_height * 0.6F)) {
            form.changed("gate");
        }
        edit_comparisons(form, *gate, backdrop.times);
    }
    form.wide().words({"label", "The consideration's name, which explanations show."}, consideration.name, "(none)");
    form.finish();
}

} // namespace reckon::ui
