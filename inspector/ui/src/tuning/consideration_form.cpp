#include "tuning/consideration_form.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "panels/wording.hpp"
#include "tuning/input_form.hpp"
#include "tuning/spec_edits.hpp"
#include "tuning/subject.hpp"

#include <algorithm>
#include <set>

namespace reckon::ui {
namespace {

void choose_of(Form& form, Consideration& consideration, const Definition& compiled) {
    const bool type = detail::reads_type(detail::parse_input(consideration.input)->source);
    form.wide().name({"of", "Whose history it reads."}, consideration.of, "(not set)", [&] {
        std::set<std::string> names{""};
        const auto add = [&](const auto handles) {
            for (const auto handle : handles) {
                names.emplace(compiled.name(handle));
            }
        };
        type ? add(compiled.types()) : add(compiled.behaviors());
        return std::vector<std::string>{names.begin(), names.end()};
    });
}

void choose_input(Form& form, Consideration& consideration, const ConsiderationContext& setting) {
    const auto subject = [&](std::string_view input) {
        return subject_of(setting.spec, setting.behavior.targets, input);
    };
    std::string input = consideration.input;
    if (form.wide().name({"input", "What this consideration reads."}, input, "",
                         [&] { return readable_inputs(setting.spec, setting.behavior); })) {
        set_input(consideration, input, subject(consideration.input), subject(input));
    }
    if (const Subject read = subject(input); read.is_history) {
        choose_of(form, consideration, setting.compiled);
    } else if (read.input != nullptr && detail::is_derived(*read.input)) {
        const IdScope id{"derived"};
        edit_derived(form, read.group, *read.input);
    }
}

/// Always one line, so that nothing under it moves while the timeline plays.
void show_values(Form& form, const Reading* reading) {
    const float width = form.wide().label({"now", "With the values of the think on screen."});
    std::string values = "unknown";
    if (reading != nullptr) {
        const std::string formula = with_short_numbers(formula_text(*reading));
        values = formula + (formula.empty() ? "" : " → ") + detail::short_value_text(*reading);
    }
    clipped(values, reading != nullptr ? color::notice : color::dim, width);
}

void choose_kind(Form& form, Consideration& consideration, const Subject& subject) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    const std::string_view current = curve != nullptr ? to_string(curve->kind) : "gate";
    const Form::Key key{"curve", "A curve scales the score. A gate passes or vetoes."};
    const auto picked = combo(key.name, current, form.label(key), [&] {
        std::vector<std::string> kinds{"gate"};
        for (int kind = 0; subject.is_amount() && kind <= static_cast<int>(CurveKind::points); ++kind) {
            kinds.emplace_back(to_string(static_cast<CurveKind>(kind)));
        }
        return kinds;
    });
    if (picked && *picked != (curve != nullptr ? static_cast<std::size_t>(curve->kind) + 1 : 0)) {
        set_kind(consideration, *picked == 0 ? std::nullopt : std::optional{static_cast<CurveKind>(*picked - 1)},
                 subject);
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

void edit_range(Form& form, Curve& curve, Range range, const Subject& subject) {
    const Form::Key key{"range", "The raw values at the graph's left and right edge."};
    auto shown = curve_range(subject, range);
    auto* times = std::get_if<TimeRange>(&shown);
    const bool is_unset = std::holds_alternative<std::monostate>(curve.range);
    if (times != nullptr ? form.wide().range(key, *times) : form.wide().range(key, std::get<Range>(shown))) {
        curve.range = shown;
        if (!subject.range.empty() && shown == curve_range(subject, subject.range)) {
            curve.range = {};
        }
    } else if (is_unset ? subject.range.empty() : curve.range != shown) {
        form.end_row();
        if (button("Use this range", "The curve needs a range of its own, in the unit of what it reads.")) {
            curve.range = shown;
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

/// What is no constant of the type is taken for an input's name, which validation then checks.
std::string take_bound(const std::string& text, InputType type, const DefinitionSpec& spec,
                       std::optional<Bound>& bound) {
    if (text.empty()) {
        bound.reset();
        return {};
    }
    if (type == InputType::duration && !is_duration_input(spec, text)) {
        Duration duration{};
        std::string refusal = take_duration(text, duration);
        bound = refusal.empty() ? duration : bound;
        return refusal;
    }
    const std::optional<float> number = parse_number<float>(text);
    bound = number ? Bound{*number} : Bound{text};
    return {};
}

void type_bound(Form& form, Form::Key key, std::optional<Bound>& bound, InputType type, const DefinitionSpec& spec) {
    form.words(key, bound ? bound_text(*bound) : "", "",
               [&](const std::string& text) { return take_bound(text, type, spec, bound); });
}

/// One of the subject's named values, or of the bot's inputs of its type.
void choose_bound(Form& form, Form::Key key, std::optional<Bound>& bound, const Subject& subject,
                  const DefinitionSpec& spec) {
    std::string name = bound ? bound_text(*bound) : "";
    const bool changed = form.name(key, name, "(not set)", [&] {
        std::vector<std::string> names{""};
        names.insert(names.end(), subject.values.begin(), subject.values.end());
        for (const InputSpec& input : spec.inputs) {
            if (input.type == subject.type && input.values == subject.values && &input != subject.input) {
                names.push_back(input.name);
            }
        }
        return names;
    });
    if (changed) {
        bound = name.empty() ? std::nullopt : std::optional<Bound>{name};
    }
}

void edit_comparisons(Form& form, Gate& gate, const Subject& subject, const DefinitionSpec& spec) {
    const std::string tip = "Every bound that is set must hold: " + detail::type_text(subject.type, subject.values) +
                            ", or one of the bot's inputs.";
    const auto bound = [&](std::string_view key, std::optional<Bound>& value) {
        if (subject.is_amount()) {
            type_bound(form, {key, tip}, value, subject.type, spec);
        } else if (value || key == "equals") {
            choose_bound(form, {key, tip}, value, subject, spec);
        }
    };
    bound("above", gate.above);
    bound("below", gate.below);
    bound("at_least", gate.at_least);
    bound("at_most", gate.at_most);
    bound("equals", gate.equals);
    const bool takes_is = gate.is || (subject.type != InputType::duration && subject.values.empty());
    std::string is = !gate.is ? "" : std::string{*gate.is ? "true" : "false"};
    if (takes_is && form.name({"is", "True passes any value but 0, and any id but none."}, is, "(not set)", [] {
            return std::vector<std::string>{"", "true", "false"};
        })) {
        gate.is = is.empty() ? std::nullopt : std::optional{is == "true"};
    }
}

void edit_gate(Form& form, Graph& graph, Gate& gate, const Subject& subject, const Backdrop& backdrop,
               const ConsiderationContext& setting) {
    form.word({"when", "Whether it guards starting, running on, or both."}, gate.when, When::running);
    form.end_row();
    if (!gate.condition.empty()) {
        draw_condition(gate, backdrop);
    } else {
        if ((subject.is_amount() || gate.is) && graph.edit(gate, backdrop, setting.graph_height * 0.6F)) {
            form.changed("gate");
        }
        edit_comparisons(form, gate, subject, setting.spec);
        form.end_row();
    }
    form.optional_number({"factor", "Multiplies the score if the gate holds. The gate then never vetoes."}, gate.factor,
                         2, {0, limits::weight});
    type_bound(form,
               {"grace", "A running decision outlasts a failure this short. A duration, or a duration input's name."},
               gate.grace, InputType::duration, setting.spec);
}

void edit_curve(Form& form, Graph& graph, Curve& curve, const Subject& subject, const Backdrop& backdrop,
                float height) {
    form.flag({"invert", "Turns the response upside down."}, curve.invert);
    choose_preset(form, curve);
    form.end_row();
    if (graph.edit(curve, backdrop, height)) {
        form.changed("curve");
    }
    edit_parameters(form, curve, graph.handle());
    edit_range(form, curve, backdrop.range, subject);
}

} // namespace

void edit_consideration(Form& form, Graph& graph, Consideration& consideration, const ConsiderationContext& setting) {
    auto* gate = std::get_if<Gate>(&consideration.rule);
    const bool is_condition = gate != nullptr && !gate->condition.empty();
    if (is_condition) {
        form.formula({"if", "The gate holds while this formula is true."}, gate->condition);
    } else if (!consideration.value.empty()) {
        form.formula({"value", "The formula that this consideration judges."}, consideration.value);
    } else {
        choose_input(form, consideration, setting);
    }
    const Subject subject = subject_of(setting.spec, setting.compiled, setting.behavior.targets, consideration);
    if (consideration.input.empty() || !subject.is_amount()) {
        show_values(form, setting.reading);
    }
    if (!is_condition) {
        choose_kind(form, consideration, subject);
    }
    const Backdrop backdrop{raw_range(subject, consideration), subject.type == InputType::duration, setting.recorded,
                            setting.reading};
    if (auto* curve = std::get_if<Curve>(&consideration.rule)) {
        edit_curve(form, graph, *curve, subject, backdrop, setting.graph_height);
    } else if (gate = std::get_if<Gate>(&consideration.rule); gate != nullptr) {
        edit_gate(form, graph, *gate, subject, backdrop, setting);
    }
    form.end_row();
    form.words({"label", "The consideration's name, which explanations show."}, consideration.name, "(none)");
    form.words({"note", "Free text for people."}, consideration.note, "(none)");
    form.finish();
}

} // namespace reckon::ui
