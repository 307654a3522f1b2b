#include "tuning/spec_edits.hpp"

#include <reckon/internal/source.hpp>

#include "tuning/controls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::ui {
namespace {

constexpr Duration usual_span{10'000};

template <class Item>
std::optional<std::size_t> position_of(const std::vector<Item>& items, std::string Item::*member,
                                       std::string_view name) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.*member == name; });
    return found == items.end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - items.begin())};
}

const std::vector<InputSpec>* target_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    const auto group = position_of(spec.groups, &GroupSpec::name, behavior.targets);
    return group ? &spec.groups[*group].inputs : nullptr;
}

Range time_span(const Gate& gate) {
    Duration longest{};
    for (const auto* bound : {&gate.equals, &gate.above, &gate.below, &gate.at_least, &gate.at_most}) {
        const Duration* duration = *bound ? std::get_if<Duration>(&**bound) : nullptr;
        longest = duration != nullptr ? std::max(longest, *duration) : longest;
    }
    return {0,
            longest == Duration{} ? static_cast<float>(usual_span.count()) : 2 * static_cast<float>(longest.count())};
}

Gate plain_gate(bool history, Range range) {
    const float middle = snapped(range.from / 2 + range.to / 2, step_for(range.to - range.from));
    if (history) {
        return {.at_least = Duration{static_cast<std::int64_t>(middle)}};
    }
    return range == Range{} ? Gate{.is = true} : Gate{.at_least = middle};
}

/// Points that follow the curve.
std::vector<Point> points_on(Curve curve) {
    constexpr std::array xs{0.0F, 0.25F, 0.5F, 0.75F, 1.0F};
    curve.invert = false;
    std::vector<Point> points;
    for (const float y : sample(curve, xs)) {
        points.push_back({xs.at(points.size()), snapped(y, 0.01F)});
    }
    return points;
}

bool falls(const Curve& curve) {
    const std::vector<float> ends = sample(curve, std::array{0.0F, 1.0F});
    return ends[1] < ends[0] - 0.01F;
}

} // namespace

std::optional<std::size_t> find_behavior(const DefinitionSpec& spec, std::string_view name) {
    return position_of(spec.behaviors, &BehaviorSpec::name, name);
}

std::optional<std::size_t> find_shared(const DefinitionSpec& spec, std::string_view key) {
    return position_of(spec.considerations, &SharedConsideration::key, key);
}

std::string unused_behavior_name(const DefinitionSpec& spec, const std::string& stem) {
    std::string name = stem;
    for (int number = 2; find_behavior(spec, name); ++number) {
        name = fmt::format("{}_{}", stem, number);
    }
    return name;
}

void rename_behavior(DefinitionSpec& spec, std::size_t behavior, const std::string& name) {
    const std::string old = spec.behaviors[behavior].name;
    spec.behaviors[behavior].name = name;
    const bool type_is_gone = !position_of(spec.behaviors, &BehaviorSpec::type, old);
    const auto follow = [&](Consideration& consideration) {
        const auto input = detail::parse_input(consideration.input);
        if (consideration.of == old && input && (type_is_gone || !detail::reads_type(input->source))) {
            consideration.of = name;
        }
    };
    for (SharedConsideration& shared : spec.considerations) {
        follow(shared.consideration);
    }
    for (BehaviorSpec& other : spec.behaviors) {
        std::for_each(other.considerations.begin(), other.considerations.end(), follow);
    }
}

std::vector<std::string> required_by(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    if (behavior.priority.empty() && spec.priorities.size() == 1) {
        return spec.priorities.front().required;
    }
    const auto priority = position_of(spec.priorities, &PrioritySpec::name, behavior.priority);
    return priority ? spec.priorities[*priority].required : std::vector<std::string>{};
}

std::vector<std::string> users_of(const DefinitionSpec& spec, std::string_view key) {
    std::vector<std::string> users;
    for (const BehaviorSpec& behavior : spec.behaviors) {
        if (position_of(behavior.considerations, &Consideration::use, key)) {
            users.push_back(behavior.name);
        }
    }
    for (const PrioritySpec& priority : spec.priorities) {
        if (std::count(priority.required.begin(), priority.required.end(), key) > 0) {
            users.push_back("priority " + priority.name);
        }
    }
    return users;
}

std::vector<std::string> readable_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    std::vector<std::string> names;
    const auto add = [&](const std::vector<InputSpec>& inputs, const std::string& prefix) {
        for (const InputSpec& input : inputs) {
            names.push_back(prefix + input.name);
        }
    };
    add(spec.inputs, "");
    if (const auto* inputs = target_inputs(spec, behavior)) {
        add(*inputs, "target.");
    }
    // The last of them reads a target.
    names.insert(names.end(), detail::history_inputs.begin(),
                 detail::history_inputs.end() - (behavior.targets.empty() ? 1 : 0));
    return names;
}

bool reads_history(const Consideration& consideration) {
    const auto input = detail::parse_input(consideration.input);
    return input && detail::is_history(input->source);
}

Range input_range(const DefinitionSpec& spec, const BehaviorSpec& behavior, std::string_view name) {
    const detail::InputName input = detail::parse_input(name).value_or(detail::InputName{});
    const auto* inputs = input.source == detail::Source::own ? &spec.inputs : target_inputs(spec, behavior);
    const auto found = inputs != nullptr ? position_of(*inputs, &InputSpec::name, input.name) : std::nullopt;
    return found ? (*inputs)[*found].range : no_range;
}

Range raw_range(const DefinitionSpec& spec, const BehaviorSpec& behavior, const Consideration& consideration) {
    const auto* curve = std::get_if<Curve>(&consideration.rule);
    if (const Range* own = curve != nullptr ? std::get_if<Range>(&curve->range) : nullptr) {
        return *own;
    }
    if (const TimeRange* own = curve != nullptr ? std::get_if<TimeRange>(&curve->range) : nullptr) {
        return {static_cast<float>(own->from.count()), static_cast<float>(own->to.count())};
    }
    if (reads_history(consideration)) {
        const auto* gate = std::get_if<Gate>(&consideration.rule);
        return time_span(gate != nullptr ? *gate : Gate{});
    }
    const Range declared = input_range(spec, behavior, consideration.input);
    return declared.empty() ? Range{} : declared;
}

void set_input(Consideration& consideration, std::string input) {
    const bool was_history = reads_history(consideration);
    consideration.input = std::move(input);
    consideration.of.clear();
    const bool history = reads_history(consideration);
    if (auto* curve = std::get_if<Curve>(&consideration.rule); curve != nullptr && !(history && was_history)) {
        curve->range = {};
        if (history) {
            curve->range = TimeRange{{}, usual_span};
        }
    } else if (history != was_history) {
        consideration.rule = plain_gate(history, history ? time_span({}) : Range{});
    }
}

void set_kind(Consideration& consideration, std::optional<CurveKind> kind, Range range) {
    const bool history = reads_history(consideration);
    if (!kind) {
        consideration.rule = plain_gate(history, range);
        return;
    }
    Curve old{};
    if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        old = *curve;
    } else if (history) {
        old.range = TimeRange{{}, Duration{static_cast<std::int64_t>(range.to)}};
    }
    Curve curve{.kind = *kind, .range = old.range, .invert = falls(old)};
    if (kind == CurveKind::points) {
        curve.points = points_on(old);
        curve.invert = old.invert;
    } else if (kind == CurveKind::polynomial) {
        curve.exponent = 2.0F;
    }
    consideration.rule = std::move(curve);
}

std::vector<CurvePreset> curve_presets() {
    using Kind = CurveKind;
    return {
        {"Rising", {}},
        {"Falling", {.invert = true}},
        {"Slow start", {.kind = Kind::polynomial, .exponent = 2.0F}},
        {"Late drop", {.kind = Kind::polynomial, .exponent = 3.0F, .invert = true}},
        {"Quick start", {.kind = Kind::polynomial, .exponent = 0.5F}},
        {"Early drop", {.kind = Kind::polynomial, .exponent = 0.5F, .invert = true}},
        {"Soft step up", {.kind = Kind::logistic}},
        {"Soft step down", {.kind = Kind::logistic, .invert = true}},
        {"Only when high", {.kind = Kind::logistic, .exponent = 3.0F, .x_shift = 0.25F}},
        {"Only when low", {.kind = Kind::logistic, .exponent = 3.0F, .x_shift = -0.25F, .invert = true}},
        {"Nudge up", {.slope = 0.5F, .y_shift = 0.5F}},
        {"Nudge down", {.slope = -0.5F, .y_shift = 1.0F}},
        {"Sweet spot", {.kind = Kind::normal}},
        {"Plateau", {.kind = Kind::points, .points = {{0, 0}, {0.25F, 1}, {0.75F, 1}, {1, 0}}}},
    };
}

} // namespace reckon::ui
