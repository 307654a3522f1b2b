#include <reckon/definition_file.hpp>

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
    pairs.add("is", gate.is);
    pairs.add("equals", gate.equals);
    pairs.add("above", gate.above);
    pairs.add("at_least", gate.at_least);
    pairs.add("below", gate.below);
    pairs.add("at_most", gate.at_most);
    pairs.add_unless_default("when", gate.when);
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
    pairs.add_unless_default("of", consideration.of);
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        add_gate(pairs, *gate);
    } else if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        add_curve(pairs, *curve);
    }
    pairs.add_unless_default("note", consideration.note);
    return pairs.inline_table();
}

void add_inputs(Pairs& table, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        Pairs pairs;
        pairs.add_unless_default("range", input.range, no_range);
        pairs.add("default", input.default_value);
        pairs.add_unless_default("lazy", input.lazy);
        pairs.add_unless_default("note", input.note);
        table.add_text(input.name, pairs.inline_table());
    }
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

void add_timings(Pairs& pairs, const BehaviorSpec& behavior) {
    pairs.add_unless_default("cooldown", behavior.cooldown);
    pairs.add_unless_default("target_cooldown", behavior.target_cooldown);
    pairs.add_unless_default("retry_after", behavior.retry_after);
    pairs.add_unless_default("retry_scope", behavior.retry_scope);
    pairs.add("backoff", behavior.backoff);
    pairs.add_unless_default("commit", behavior.commit);
    pairs.add("refund_cooldown", behavior.refund_cooldown);
    pairs.add_unless_default("max_run", behavior.max_run);
    if (behavior.delay.from == behavior.delay.to) {
        pairs.add_unless_default("delay", behavior.delay.from);
    } else {
        pairs.add("delay", behavior.delay);
    }
}

std::string claim_text(const ClaimSpec& claim) {
    const ClaimSpec defaults;
    Pairs pairs;
    pairs.add_unless_default("limit", claim.limit, defaults.limit);
    pairs.add_unless_default("lease", claim.lease, defaults.lease);
    return pairs.inline_table();
}

Pairs behavior_pairs(const BehaviorSpec& behavior) {
    Pairs pairs;
    pairs.add("name", behavior.name);
    pairs.add_unless_default("note", behavior.note);
    pairs.add_unless_default("type", behavior.type);
    pairs.add_unless_default("priority", behavior.priority);
    pairs.add_unless_default("tier", behavior.tier);
    pairs.add_unless_default("set", behavior.set);
    pairs.add_unless_default("targets", behavior.targets);
    pairs.add_unless_default("weight", behavior.weight, BehaviorSpec{}.weight);
    pairs.add("momentum", behavior.momentum);
    pairs.add("min_score", behavior.min_score);
    add_timings(pairs, behavior);
    if (behavior.claim) {
        pairs.add_text("claim", claim_text(*behavior.claim));
    }
    pairs.add("history_on", behavior.history_on);
    if (!behavior.considerations.empty()) {
        std::string list = "[\n";
        for (const Consideration& consideration : behavior.considerations) {
            list += fmt::format("  {},\n", consideration_text(consideration));
        }
        pairs.add_text("considerations", list + ']');
    }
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
        Pairs pairs;
        pairs.add_unless_default("note", group.note);
        add_inputs(pairs, group.inputs);
        text += section("targets." + toml_key(group.name), pairs);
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

    for (const BehaviorSpec& behavior : spec.behaviors) {
        text += section("[behavior]", behavior_pairs(behavior));
    }
    return text;
}

} // namespace reckon
