#include <reckon/definition_file.hpp>

#include "definition/read_spec.hpp"
#include "definition/toml_text.hpp"

namespace reckon {
namespace {

using detail::toml_key;
using detail::toml_text;

/// The `key = value` pairs of one table, in the order that they are added.
class Pairs {
public:
    void add_text(std::string_view key, const std::string& text) { pairs_.push_back(toml_key(key) + " = " + text); }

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
    template <class T> void add_unless(std::string_view key, const T& value, const T& usual = {}) {
        if (const std::string text = toml_text(value); text != toml_text(usual)) {
            add_text(key, text);
        }
    }

    bool empty() const { return pairs_.empty(); }
    std::string lines() const { return empty() ? "" : joined("\n") + '\n'; }
    std::string inline_table() const { return empty() ? "{}" : "{ " + joined(", ") + " }"; }

private:
    std::string joined(std::string_view separator) const {
        std::string text;
        for (const std::string& pair : pairs_) {
            text += text.empty() ? "" : separator;
            text += pair;
        }
        return text;
    }

    std::vector<std::string> pairs_;
};

void add_gate(Pairs& pairs, const Gate& gate) {
    pairs.add("is", gate.is);
    pairs.add("equals", gate.equals);
    pairs.add("above", gate.above);
    pairs.add("at_least", gate.at_least);
    pairs.add("below", gate.below);
    pairs.add("at_most", gate.at_most);
    pairs.add_unless("when", gate.when);
}

void add_curve(Pairs& pairs, const Curve& curve) {
    std::visit([&](const auto& range) { pairs.add("range", range); }, curve.range);
    pairs.add("curve", curve.kind);
    pairs.add("slope", curve.slope);
    pairs.add("exponent", curve.exponent);
    pairs.add("x_shift", curve.x_shift);
    pairs.add("y_shift", curve.y_shift);
    pairs.add_unless("points", curve.points);
    pairs.add_unless("invert", curve.invert);
}

std::string consideration_text(const Consideration& consideration) {
    Pairs pairs;
    pairs.add_unless("use", consideration.use);
    pairs.add_unless("name", consideration.name);
    pairs.add_unless("input", consideration.input);
    pairs.add_unless("of", consideration.of);
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        add_gate(pairs, *gate);
    } else if (const auto* curve = std::get_if<Curve>(&consideration.rule)) {
        add_curve(pairs, *curve);
    }
    pairs.add_unless("note", consideration.note);
    return pairs.inline_table();
}

void add_inputs(Pairs& table, const std::vector<InputSpec>& inputs) {
    for (const InputSpec& input : inputs) {
        Pairs pairs;
        pairs.add_unless("range", input.range, no_range);
        pairs.add("default", input.default_value);
        pairs.add_unless("lazy", input.lazy);
        pairs.add_unless("note", input.note);
        table.add_text(input.name, pairs.inline_table());
    }
}

std::string priority_text(const PrioritySpec& priority) {
    Pairs pairs;
    pairs.add("rank", priority.rank);
    pairs.add("exclusive", priority.exclusive);
    pairs.add_unless("excludes", priority.excludes);
    pairs.add_unless("allows", priority.allows);
    if (priority.overrides_all) {
        pairs.add("overrides", std::string_view{"all"});
    } else {
        pairs.add("overrides", priority.overrides);
    }
    pairs.add_unless("requires", priority.required);
    pairs.add_unless("pick", priority.pick);
    pairs.add("cutoff", priority.cutoff);
    pairs.add_unless("note", priority.note);
    return pairs.inline_table();
}

void add_timings(Pairs& pairs, const BehaviorSpec& behavior) {
    pairs.add_unless("cooldown", behavior.cooldown);
    pairs.add_unless("target_cooldown", behavior.target_cooldown);
    pairs.add_unless("retry_after", behavior.retry_after);
    pairs.add_unless("retry_scope", behavior.retry_scope);
    pairs.add("backoff", behavior.backoff);
    pairs.add_unless("commit", behavior.commit);
    pairs.add("refund_cooldown", behavior.refund_cooldown);
    pairs.add_unless("max_run", behavior.max_run);
    if (behavior.delay.from == behavior.delay.to) {
        pairs.add_unless("delay", behavior.delay.from);
    } else {
        pairs.add("delay", behavior.delay);
    }
}

std::string claim_text(const ClaimSpec& claim) {
    const ClaimSpec usual;
    Pairs pairs;
    pairs.add_unless("limit", claim.limit, usual.limit);
    pairs.add_unless("lease", claim.lease, usual.lease);
    return pairs.inline_table();
}

Pairs behavior_pairs(const BehaviorSpec& behavior) {
    Pairs pairs;
    pairs.add("name", behavior.name);
    pairs.add_unless("note", behavior.note);
    pairs.add_unless("type", behavior.type);
    pairs.add_unless("priority", behavior.priority);
    pairs.add_unless("tier", behavior.tier);
    pairs.add_unless("set", behavior.set);
    pairs.add_unless("targets", behavior.targets);
    pairs.add_unless("weight", behavior.weight, BehaviorSpec{}.weight);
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
            list += "  " + consideration_text(consideration) + ",\n";
        }
        pairs.add_text("considerations", list + ']');
    }
    return pairs;
}

Pairs top_pairs(const DefinitionSpec& spec) {
    const DefinitionSpec usual;
    Pairs pairs;
    pairs.add("format", detail::definition_format);
    pairs.add_unless("preset", spec.preset);
    pairs.add_unless("sets", spec.sets);
    pairs.add_unless("max_active", spec.max_active, usual.max_active);
    pairs.add_unless("compensation", spec.compensation, usual.compensation);
    pairs.add("momentum", spec.momentum);
    pairs.add("min_score", spec.min_score);
    pairs.add_unless("backoff", spec.backoff, usual.backoff);
    pairs.add_unless("refund_cooldown", spec.refund_cooldown, usual.refund_cooldown);
    pairs.add_unless("history_expiry", spec.history_expiry, usual.history_expiry);
    return pairs;
}

std::string section(const std::string& header, const Pairs& pairs) {
    return "\n[" + header + "]\n" + pairs.lines();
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
        pairs.add_unless("note", group.note);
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
