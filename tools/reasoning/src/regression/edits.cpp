#include "regression/edits.hpp"

#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

namespace reckon::detail {
namespace {

/// Values as a definition file spells them.
struct SpecValueText {
    std::string operator()(std::monostate /*nothing*/) const { return "none"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(float number) const { return number_text(number); }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(Duration duration) const { return duration_text(duration); }
    std::string operator()(const std::string& name) const { return name.empty() ? "none" : printable(name); }
    std::string operator()(Range range) const { return (*this)(std::vector{range.from, range.to}); }
    std::string operator()(TimeRange range) const { return (*this)(std::vector{range.from, range.to}); }
    std::string operator()(Point point) const { return (*this)(std::vector{point.x, point.y}); }

    std::string operator()(const ClaimSpec& claim) const {
        return fmt::format("{}limit {} for {}", claim.name.empty() ? "" : printable(claim.name) + " with ",
                           (*this)(claim.limit), (*this)(claim.lease));
    }

    std::string operator()(const NameList& names) const {
        return names.size() > 1 ? (*this)(static_cast<const std::vector<std::string>&>(names))
                                : (*this)(names.empty() ? "" : names[0]);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    std::string operator()(Enum word) const {
        return std::string{to_string(word)};
    }

    template <class T> std::string operator()(const std::optional<T>& maybe) const {
        return maybe ? (*this)(*maybe) : "none";
    }

    template <class... T> std::string operator()(const std::variant<T...>& any) const { return std::visit(*this, any); }

    template <class T> std::string operator()(const std::vector<T>& items) const {
        std::string text;
        for (const T& item : items) {
            text += (text.empty() ? "" : ", ") + (*this)(item);
        }
        return fmt::format("[{}]", text);
    }
};

class Edits {
public:
    explicit Edits(Keys keys = {}) : keys_(keys) {}

    template <class T> Edits& add(std::string_view key, const T& before, const T& after) {
        if (before != after) {
            append(key, "", SpecValueText{}(before).append(arrow).append(SpecValueText{}(after)));
        }
        return *this;
    }

    Edits& add_formula(std::string_view key, const std::string& before, const std::string& after) {
        const auto in_quotes = [](const std::string& formula) {
            return formula.empty() ? formula : '"' + formula + '"';
        };
        return add(key, in_quotes(before), in_quotes(after));
    }

    /// A priority's lists are long, so this names only what came or went.
    void add_names(std::string_view key, const std::vector<std::string>& before,
                   const std::vector<std::string>& after) {
        const auto add_missing = [&](const auto& names, const auto& others, std::string_view words) {
            for (const std::string& name : names) {
                if (std::find(others.begin(), others.end(), name) == others.end()) {
                    append(key, words, printable(name));
                }
            }
        };
        add_missing(after, before, "now ");
        add_missing(before, after, "no longer ");
    }

    std::string text;

private:
    void append(std::string_view key, std::string_view lead, std::string_view rest) {
        if (keys_.empty() || std::find(keys_.begin(), keys_.end(), key) != keys_.end()) {
            text.append(text.empty() ? "" : ", ").append(lead).append(key).append(" ").append(rest);
        }
    }

    Keys keys_;
};

void add_points(Edits& edits, const std::vector<Point>& a, const std::vector<Point>& b) {
    if (a.size() != b.size()) {
        edits.add("points", static_cast<std::int64_t>(a.size()), static_cast<std::int64_t>(b.size()));
        return;
    }
    for (std::size_t i = 0; i < a.size(); ++i) {
        edits.add("point", a[i], b[i]);
    }
}

void add_curve(Edits& edits, const Curve& a, const Curve& b) {
    edits.add("curve", a.kind, b.kind).add("range", a.range, b.range);
    edits.add("slope", a.slope.value_or(1), b.slope.value_or(1));
    edits.add("exponent", a.exponent.value_or(1), b.exponent.value_or(1));
    edits.add("x_shift", a.x_shift.value_or(0), b.x_shift.value_or(0));
    edits.add("y_shift", a.y_shift.value_or(0), b.y_shift.value_or(0));
    edits.add("invert", a.invert, b.invert);
    add_points(edits, a.points, b.points);
}

void add_gate(Edits& edits, const Gate& a, const Gate& b) {
    edits.add("is", a.is, b.is).add("equals", a.equals, b.equals);
    edits.add("above", a.above, b.above).add("below", a.below, b.below);
    edits.add("at_least", a.at_least, b.at_least).add("at_most", a.at_most, b.at_most);
    edits.add_formula("if", a.condition, b.condition);
    edits.add("when", a.when, b.when).add("factor", a.factor, b.factor).add("grace", a.grace, b.grace);
}

/// The duration, or the name of the input that gives it.
Bound timing_of(const BehaviorSpec& behavior, Timing timing) {
    const auto input = behavior.duration_inputs.find(timing);
    return input != behavior.duration_inputs.end() ? Bound{input->second} : Bound{behavior.duration(timing)};
}

std::string momentum_text(const BehaviorSpec& behavior) {
    return behavior.momentum ? number_text(*behavior.momentum) : "default";
}

} // namespace

std::string edit_text(const Consideration& before, const Consideration& after) {
    Edits edits;
    edits.add("input", before.input, after.input).add("of", before.of, after.of);
    edits.add_formula("value", before.value, after.value);
    if (before.rule.index() != after.rule.index()) {
        const auto word = [](const Consideration& one) {
            return std::string{std::holds_alternative<Gate>(one.rule) ? "gate" : "curve"};
        };
        edits.add("kind", word(before), word(after));
    } else if (const auto* curve = std::get_if<Curve>(&before.rule)) {
        add_curve(edits, *curve, std::get<Curve>(after.rule));
    } else if (const auto* gate = std::get_if<Gate>(&before.rule)) {
        add_gate(edits, *gate, std::get<Gate>(after.rule));
    }
    return edits.text;
}

std::string edit_text(const InputSpec& before, const InputSpec& after) {
    Edits edits;
    edits.add_formula("value", before.value, after.value).add("type", before.type, after.type);
    if (std::ranges::mismatch(before.values, after.values).in1 != before.values.end()) {
        edits.add("values", before.values, after.values);
    }
    return edits.text;
}

std::string edit_text(const BehaviorSpec& before, const BehaviorSpec& after, Keys keys) {
    Edits edits{keys};
    const auto add = [&](std::string_view key, auto field) { edits.add(key, before.*field, after.*field); };
    const auto add_timing = [&](Timing timing) {
        edits.add(to_string(timing), timing_of(before, timing), timing_of(after, timing));
    };
    const auto delay_of = [](const BehaviorSpec& behavior) {
        return std::vector{timing_of(behavior, Timing::shortest_delay), timing_of(behavior, Timing::longest_delay)};
    };
    add("type", &BehaviorSpec::type);
    add("steps", &BehaviorSpec::steps);
    add("priority", &BehaviorSpec::priority);
    add("tier", &BehaviorSpec::tier);
    add("set", &BehaviorSpec::set);
    add("targets", &BehaviorSpec::targets);
    add("weight", &BehaviorSpec::weight);
    edits.add("momentum", momentum_text(before), momentum_text(after));
    add("min_score", &BehaviorSpec::min_score);
    add_timing(Timing::cooldown);
    add_timing(Timing::target_cooldown);
    add_timing(Timing::retry_after);
    add("backoff", &BehaviorSpec::backoff);
    add("refund_cooldown", &BehaviorSpec::refund_cooldown);
    add("retry_scope", &BehaviorSpec::retry_scope);
    add_timing(Timing::commit);
    add_timing(Timing::max_run);
    edits.add("delay", delay_of(before), delay_of(after));
    add("claim", &BehaviorSpec::claim);
    add("history_on", &BehaviorSpec::history_on);
    return edits.text;
}

std::string edit_text(const PrioritySpec& before, const PrioritySpec& after, Keys keys) {
    Edits edits{keys};
    const std::vector<std::string> none;
    edits.add("rank", before.rank, after.rank).add("exclusive", before.exclusive, after.exclusive);
    edits.add_names("excludes", before.excludes, after.excludes);
    edits.add_names("overrides", before.overrides.value_or(none), after.overrides.value_or(none));
    edits.add_names("requires", before.required, after.required);
    return edits.add("pick", before.pick, after.pick).add("cutoff", before.cutoff, after.cutoff).text;
}

std::string edit_text(const DefinitionSpec& before, const DefinitionSpec& after, Keys keys) {
    return Edits{keys}
        .add("max_active", before.max_active, after.max_active)
        .add("compensation", before.compensation, after.compensation)
        .add("history_expiry", before.history_expiry, after.history_expiry)
        .text;
}

} // namespace reckon::detail
