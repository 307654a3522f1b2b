#include <reckon/definition_file.hpp>
#include <reckon/internal/typed_input.hpp>

#include "definition/read_spec.hpp"
#include "definition/toml_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace reckon {
namespace {

using detail::toml_key;
using detail::toml_text;

/// The `key = value` pairs of one table, in the order that they are added.
class Pairs {
public:
    void add_text(std::string_view key, const std::string& text) {
        pairs_.push_back(fmt::format("{} = {}", toml_key(key), text));
    }

    template <class T> void add(std::string_view key, const T& value) { add_text(key, toml_text(value)); }

    template <class T> void add(std::string_view key, const std::optional<T>& value) {
        if (value) {
            add(key, *value);
        }
    }

    void add(std::string_view key, const Bound& bound) {
        std::visit([&](const auto& value) { this->add(key, value); }, bound);
    }

    void add(std::string_view, std::monostate) {}

    /// One name stands alone.
    void add(std::string_view key, const NameList& names) {
        add_text(key, names.size() == 1 ? toml_text(names.front()) : toml_text(names));
    }

    void add(std::string_view key, const ParamValue& param) {
        std::visit([&](const auto& value) { this->add(key, value); }, param);
    }

    /// With a point, so that it is not read as an integer.
    void add(std::string_view key, double number) {
        const std::string text = detail::decimal_text(number);
        add_text(key, text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text);
    }

    template <class T> void add_table(std::string_view key, const std::map<std::string, T>& entries) {
        Pairs table;
        for (const auto& [name, value] : entries) {
            table.add(name, value);
        }
        if (!table.empty()) {
            add_text(key, table.inline_table());
        }
    }

    /// Compares the texts, because -0 is equal to 0 but has other bits.
    template <class T> void add_unless_default(std::string_view key, const T& value, const T& default_value = {}) {
        if (const std::string text = toml_text(value); text != toml_text(default_value)) {
            add_text(key, text);
        }
    }

    bool empty() const { return pairs_.empty(); }
    std::string lines() const { return empty() ? "" : fmt::format("{}\n", fmt::join(pairs_, "\n")); }
    std::string inline_table() const { return empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(pairs_, ", ")); }

private:
    std::vector<std::string> pairs_;
};

void add_gate(Pairs& pairs, const Gate& gate) {
    pairs.add_unless_default("if", gate.condition);
    pairs.add("is", gate.is);
    pairs.add("equals", gate.equals);
    pairs.add("above", gate.above);
    pairs.add("at_least", gate.at_least);
    pairs.add("below", gate.below);
    pairs.add("at_most", gate.at_most);
    pairs.add_unless_default("when", gate.when);
    pairs.add("factor", gate.factor);
    pairs.add("grace", gate.grace);
}

void add_curve(Pairs& pairs, const Curve& curve) {
    std::visit([&](const auto& range) { pairs.add("range", range); }, curve.range);
    pairs.add("curve", curve.kind);
    pairs.add("slope", curve.slope);
    pairs.add("exponent", curve.exponent);
    pairs.add("x_shift", curve.x_shift);
    pairs.add("y_shift", curve.y_shift);
    pairs.add_unless_default("points", curve.points);
    pairs.add_unless_default("invert", curve.invert);
}

std::string consideration_text(const Consideration& consideration) {
    Pairs pairs;
    pairs.add_unless_default("use", consideration.use);
    pairs.add_unless_default("name", consideration.name);
    pairs.add_unless_default("input", consideration.input);
    pairs.add_unless_default("value", consideration.value);
    pairs.add_unless_default("of", consideration.of);
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        add_gate(pairs, *gate);
    } else if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        add_curve(pairs, *curve);
    }
    pairs.add_unless_default("note", consideration.note);
    return pairs.inline_table();
}

void add_range_and_default(Pairs& pairs, const InputSpec& input) {
    const float initial = input.default_value.value_or(0);
    const bool is_duration = input.type == InputType::duration;
    if (is_duration && !input.range.empty()) {
        pairs.add("range", TimeRange{Value{input.range.from}.duration(), Value{input.range.to}.duration()});
    } else {
        pairs.add_unless_default("range", input.range, no_range);
    }
    if (input.default_value && is_duration) {
        pairs.add("default", Value{initial}.duration());
    } else if (input.default_value && !input.values.empty() && detail::accepts(input, initial)) {
        pairs.add("default", input.values[static_cast<std::size_t>(initial)]);
    } else {
        pairs.add("default", input.default_value);
    }
}

void add_inputs(Pairs& table, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        Pairs pairs;
        pairs.add_unless_default("type", input.type);
        pairs.add_unless_default("values", input.values);
        pairs.add_unless_default("value", input.value);
        add_range_and_default(pairs, input);
        pairs.add_unless_default("lazy", input.lazy);
        pairs.add_unless_default("note", input.note);
        table.add_text(input.name, pairs.inline_table());
    }
}

Pairs group_pairs(const GroupSpec& group) {
    Pairs pairs;
    pairs.add_unless_default("note", group.note);
    if (group.positions) {
        Pairs positions;
        positions.add("shape", group.positions->shape);
        positions.add("radius", group.positions->radius);
        positions.add("inner_radius", group.positions->inner_radius);
        positions.add("spacing", group.positions->spacing);
        pairs.add_text("positions", positions.inline_table());
    }
    add_inputs(pairs, group.inputs);
    return pairs;
}

Pairs kind_pairs(const KindSpec& kind) {
    Pairs pairs;
    if (!kind.extends.empty()) {
        pairs.add("extends", kind.extends);
    }
    pairs.add_unless_default("note", kind.note);
    pairs.add_unless_default("sets", kind.sets);
    pairs.add_table("inputs", kind.inputs);
    pairs.add_table("weights", kind.weights);
    return pairs;
}

std::string priority_text(const PrioritySpec& priority) {
    Pairs pairs;
    pairs.add("rank", priority.rank);
    pairs.add("exclusive", priority.exclusive);
    pairs.add_unless_default("excludes", priority.excludes);
    pairs.add_unless_default("allows", priority.allows);
    if (priority.overrides_all) {
        pairs.add("overrides", std::string_view{"all"});
    } else {
        pairs.add("overrides", priority.overrides);
    }
    pairs.add_unless_default("requires", priority.required);
    pairs.add_unless_default("pick", priority.pick);
    pairs.add("cutoff", priority.cutoff);
    pairs.add_unless_default("note", priority.note);
    return pairs.inline_table();
}

/// Adds a key that is not at its default, or that the behavior `resets`.
template <class T>
void add_own(Pairs& pairs, const std::string& key, const BehaviorSpec& behavior, T BehaviorSpec::*member) {
    if (behavior.resets.contains(key) || toml_text(behavior.*member) != toml_text(BehaviorSpec{}.*member)) {
        pairs.add(key, behavior.*member);
    }
}

/// Both ends are one timing, but for the delay.
void add_timing(Pairs& pairs, const BehaviorSpec& behavior, Timing first, Timing last) {
    const auto text_of = [&](Timing timing) {
        const auto input = behavior.duration_inputs.find(timing);
        return input != behavior.duration_inputs.end() ? toml_text(input->second)
                                                       : toml_text(behavior.duration(timing));
    };
    const std::string key{to_string(first)};
    if (text_of(first) != text_of(last)) {
        pairs.add_text(key, fmt::format("[{}, {}]", text_of(first), text_of(last)));
    } else if (text_of(first) != toml_text(Duration{}) || behavior.resets.contains(key)) {
        pairs.add_text(key, text_of(first));
    }
}

void add_timings(Pairs& pairs, const BehaviorSpec& behavior) {
    for (const Timing timing : {Timing::cooldown, Timing::target_cooldown, Timing::retry_after}) {
        add_timing(pairs, behavior, timing, timing);
    }
    add_own(pairs, "retry_scope", behavior, &BehaviorSpec::retry_scope);
    pairs.add("backoff", behavior.backoff);
    add_timing(pairs, behavior, Timing::commit, Timing::commit);
    pairs.add("refund_cooldown", behavior.refund_cooldown);
    add_timing(pairs, behavior, Timing::max_run, Timing::max_run);
    add_timing(pairs, behavior, Timing::shortest_delay, Timing::longest_delay);
}

std::string claim_text(const ClaimSpec& claim) {
    const ClaimSpec defaults;
    Pairs pairs;
    pairs.add_unless_default("name", claim.name);
    pairs.add_unless_default("limit", claim.limit, defaults.limit);
    pairs.add_unless_default("lease", claim.lease, defaults.lease);
    return pairs.inline_table();
}

/// Adds all but the name to `pairs`.
Pairs behavior_pairs(const BehaviorSpec& behavior, Pairs pairs = {}) {
    add_own(pairs, "extends", behavior, &BehaviorSpec::extends);
    add_own(pairs, "note", behavior, &BehaviorSpec::note);
    pairs.add_unless_default("type", behavior.type);
    add_own(pairs, "steps", behavior, &BehaviorSpec::steps);
    pairs.add_unless_default("priority", behavior.priority);
    add_own(pairs, "tier", behavior, &BehaviorSpec::tier);
    add_own(pairs, "set", behavior, &BehaviorSpec::set);
    pairs.add_unless_default("targets", behavior.targets);
    add_own(pairs, "weight", behavior, &BehaviorSpec::weight);
    pairs.add("momentum", behavior.momentum);
    pairs.add("min_score", behavior.min_score);
    add_timings(pairs, behavior);
    if (behavior.claim) {
        pairs.add_text("claim", claim_text(*behavior.claim));
    }
    pairs.add("history_on", behavior.history_on);
    pairs.add_table("params", behavior.params);
    if (!behavior.considerations.empty()) {
        std::string list = "[\n";
        for (const Consideration& consideration : behavior.considerations) {
            list += fmt::format("  {},\n", consideration_text(consideration));
        }
        pairs.add_text("considerations", list + ']');
    }
    return pairs;
}

Pairs rule_pairs(const RuleSpec& rule) {
    Pairs pairs;
    pairs.add("name", rule.name);
    pairs.add_unless_default("note", rule.note);
    if (!rule.never.empty()) {
        pairs.add("never", rule.never);
    }
    if (!rule.always.empty()) {
        pairs.add("always", rule.always);
    }
    pairs.add_unless_default("if", rule.condition);
    return pairs;
}

Pairs top_pairs(const DefinitionSpec& spec) {
    const DefinitionSpec defaults;
    Pairs pairs;
    pairs.add("format", detail::definition_format);
    pairs.add_unless_default("preset", spec.preset);
    pairs.add_unless_default("sets", spec.sets);
    pairs.add_unless_default("max_active", spec.max_active, defaults.max_active);
    pairs.add_unless_default("compensation", spec.compensation, defaults.compensation);
    pairs.add("momentum", spec.momentum);
    pairs.add("min_score", spec.min_score);
    pairs.add_unless_default("backoff", spec.backoff, defaults.backoff);
    pairs.add_unless_default("refund_cooldown", spec.refund_cooldown, defaults.refund_cooldown);
    pairs.add_unless_default("history_expiry", spec.history_expiry, defaults.history_expiry);
    return pairs;
}

std::string section(const std::string& header, const Pairs& pairs) {
    return fmt::format("\n[{}]\n{}", header, pairs.lines());
}

std::string section_if_any(const std::string& header, const Pairs& pairs) {
    return pairs.empty() ? "" : section(header, pairs);
}

} // namespace

std::string to_toml(const DefinitionSpec& spec) {
    std::string text = top_pairs(spec).lines();

    Pairs inputs;
    add_inputs(inputs, spec.inputs);
    text += section_if_any("inputs", inputs);

    for (const GroupSpec& group : spec.groups) {
        text += section("targets." + toml_key(group.name), group_pairs(group));
    }

    Pairs considerations;
    for (const SharedConsideration& shared : spec.considerations) {
        considerations.add_text(shared.key, consideration_text(shared.consideration));
    }
    text += section_if_any("considerations", considerations);

    Pairs priorities;
    for (const PrioritySpec& priority : spec.priorities) {
        priorities.add_text(priority.name, priority_text(priority));
    }
    text += section_if_any("priorities", priorities);

    for (const KindSpec& kind : spec.kinds) {
        text += section("kinds." + toml_key(kind.name), kind_pairs(kind));
    }
    for (const BehaviorSpec& shared : spec.templates) {
        text += section("templates." + toml_key(shared.name), behavior_pairs(shared));
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        Pairs name;
        name.add("name", behavior.name);
        text += section("[behavior]", behavior_pairs(behavior, std::move(name)));
    }
    for (const RuleSpec& rule : spec.rules) {
        text += section("[rule]", rule_pairs(rule));
    }
    return text;
}

} // namespace reckon
