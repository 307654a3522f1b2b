#include "tests/bench/same_rules/rules.hpp"

#include <reckon/internal/defaults.hpp>
#include <reckon/internal/hash.hpp>

#include "tests/bench/real_game.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <stdexcept>
#include <string>

namespace reckon::bench::same_rules {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

void require(bool is_supported, std::string_view what) {
    if (!is_supported) {
        throw std::runtime_error{"the loop with the same rules lacks what this needs: " + std::string{what}};
    }
}

Milliseconds in_ms(Duration duration) {
    return static_cast<Milliseconds>(duration.count());
}

float number_of(const Bound& bound) {
    const auto* time = std::get_if<Duration>(&bound);
    return time != nullptr ? static_cast<float>(time->count()) : std::get<float>(bound);
}

/// Finds where the host keeps what a name stands for.
class Names {
public:
    explicit Names(const Definition& definition) : definition_(definition), layout_(definition) {}

    template <class Kind> [[nodiscard]] std::uint8_t index(const Result<Handle<Kind>>& handle) const {
        return static_cast<std::uint8_t>(definition_.index(handle.value()).value());
    }

    [[nodiscard]] std::uint8_t behavior(std::string_view name) const { return index(definition_.behavior(name)); }
    [[nodiscard]] std::uint8_t type(std::string_view name) const { return index(definition_.type(name)); }
    [[nodiscard]] std::uint8_t group(std::string_view name) const { return index(definition_.group(name)); }
    [[nodiscard]] std::uint8_t priority(std::string_view name) const { return index(definition_.priority(name)); }
    [[nodiscard]] std::uint8_t set(std::string_view name) const { return index(definition_.set(name)); }

    [[nodiscard]] Axis own(std::string_view name) const {
        if (name == "dead") {
            return {.source = Source::dead, .input = find(layout_.own, "health")};
        }
        if (name == "in_combat") {
            return {.source = Source::in_combat, .subject = group("enemies")};
        }
        if (name == "party_readiness") {
            const std::uint8_t allies = group("allies");
            return {.source = Source::party_readiness,
                    .input = find(layout_.groups[allies], "health"),
                    .second = find(layout_.groups[allies], "mana"),
                    .subject = allies};
        }
        const std::uint8_t input = find(layout_.own, name);
        return {.source = input < layout_.own.given ? Source::own : Source::lazy_own, .input = input};
    }

    [[nodiscard]] Axis theirs(std::uint8_t group, std::string_view name) const {
        const HostInputs<TargetInputId>& inputs = layout_.groups[group];
        if (name == "dead") {
            return {.source = Source::target_dead, .input = find(inputs, "health")};
        }
        const std::uint8_t input = find(inputs, name);
        return {.source = input < inputs.given ? Source::target : Source::lazy_target, .input = input};
    }

    [[nodiscard]] const HostLayout& layout() const { return layout_; }

private:
    template <class Input>
    [[nodiscard]] std::uint8_t find(const HostInputs<Input>& inputs, std::string_view name) const {
        const auto found =
            std::ranges::find_if(inputs.handles, [&](Input input) { return definition_.name(input) == name; });
        require(found != inputs.handles.end(), name);
        return static_cast<std::uint8_t>(found - inputs.handles.begin());
    }

    const Definition& definition_;
    HostLayout layout_;
};

Axis source_of(const Consideration& consideration, const Row& row, const Names& names) {
    const std::string_view input = consideration.input;
    const std::string& of = consideration.of;
    require(!input.empty(), "a formula");
    if (input == "history.runtime") {
        require(!of.empty(), input);
        return {.source = Source::runtime, .subject = names.behavior(of)};
    }
    if (input == "history.since_target") {
        return {.source = Source::since_target, .subject = of.empty() ? none : names.type(of)};
    }
    require(of.empty(), input);
    if (input == "history.since_type") {
        return {.source = Source::since_type, .subject = row.type};
    }
    if (input.starts_with("history.")) {
        return {.source = input == "history.since_context" ? Source::since_context : Source::since_behavior,
                .subject = row.index};
    }
    return input.starts_with("target.") ? names.theirs(row.group, input.substr(input.find('.') + 1)) : names.own(input);
}

void set_gate(Axis& axis, const Gate& gate, const Names& names) {
    require(!gate.factor && !gate.grace, "a factor or a grace");
    const std::optional<Bound>& upper = gate.below ? gate.below : gate.at_most;
    if (const auto* name = upper ? std::get_if<std::string>(&*upper) : nullptr) {
        axis.response = gate.below ? Response::below_input : Response::at_most_input;
        axis.second = names.own(*name).input;
        return;
    }
    axis.invert = gate.is == true;
    axis.low = gate.is ? 0 : -endless;
    axis.high = gate.is ? 0 : endless;
    const auto bind = [&](const std::optional<Bound>& bound, float& end, std::optional<float> toward) {
        if (bound) {
            end = std::nextafter(number_of(*bound), toward.value_or(number_of(*bound)));
            axis.reach = std::max(axis.reach, static_cast<Milliseconds>(number_of(*bound)));
        }
    };
    bind(gate.at_least ? gate.at_least : gate.equals, axis.low, {});
    bind(gate.at_most ? gate.at_most : gate.equals, axis.high, {});
    bind(gate.above, axis.low, endless);
    bind(gate.below, axis.high, -endless);
}

Response response_of(const Curve& curve) {
    switch (curve.kind) {
    case CurveKind::linear:
        return Response::linear;
    case CurveKind::polynomial:
        if (curve.exponent == 2.0F || curve.exponent == 3.0F) {
            return curve.exponent == 2.0F ? Response::square : Response::cube;
        }
        return curve.exponent == 0.5F ? Response::root : Response::power;
    case CurveKind::logistic:
        return Response::logistic;
    case CurveKind::logit:
        return Response::logit;
    case CurveKind::normal:
        return Response::normal;
    default:
        require(curve.kind == CurveKind::points, to_string(curve.kind));
        return Response::points;
    }
}

void set_curve(Axis& axis, const Curve& curve) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    const Range range =
        times != nullptr ? Range{number_of(times->from), number_of(times->to)} : std::get<Range>(curve.range);
    axis.response = response_of(curve);
    axis.invert = curve.invert;
    axis.reach = static_cast<Milliseconds>(std::max(range.from, range.to));
    axis.low = range.from;
    axis.high = 1 / (range.to - range.from);
    axis.slope = curve.slope.value_or(1);
    axis.exponent = curve.exponent.value_or(1);
    axis.x_shift = curve.x_shift.value_or(0);
    axis.y_shift = curve.y_shift.value_or(0);
    axis.points = curve.points;
}

Axis axis_of(const Consideration& consideration, const Row& row, const Names& names) {
    Axis axis = source_of(consideration, row, names);
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        set_gate(axis, *gate, names);
    } else {
        set_curve(axis, std::get<Curve>(consideration.rule));
    }
    return axis;
}

bool is_gate(const Axis& axis) {
    return axis.response < Response::linear;
}

bool acts_as_cooldown(const Axis& axis, const Row& row) {
    const bool is_own = axis.source != Source::since_target || axis.subject == none || axis.subject == row.type;
    return axis.source >= Source::since_behavior && is_own && (!is_gate(axis) || axis.high == endless);
}

std::vector<Axis>& list_for(Plan& plan, const Axis& axis, const Row& row) {
    if (row.has_delay && acts_as_cooldown(axis, row)) {
        return plan.cooldowns;
    }
    if (axis.source == Source::lazy_own || axis.source == Source::lazy_target) {
        return plan.lazy;
    }
    const bool reads_target =
        axis.source == Source::target || axis.source == Source::target_dead || axis.source >= Source::since_context;
    return reads_target ? plan.theirs : plan.own;
}

void add_axis(Plan& plan, Axis axis, const Row& row, bool is_running) {
    std::vector<Axis>& list = list_for(plan, axis, row);
    if (is_running && axis.source >= Source::since_behavior && axis.source != Source::since_target) {
        axis.source = Source::never;
    }
    const auto cost = [](const Axis& one) { return std::pair{!is_gate(one), one.source > Source::target}; };
    list.insert(std::ranges::upper_bound(list, cost(axis), {}, cost), axis);
}

void set_times(Row& row, const BehaviorSpec& behavior) {
    const TimeRange retries = detail::retry_waits(behavior.retry_after, behavior.backoff.value());
    row.cooldown = in_ms(behavior.cooldown);
    row.commit = in_ms(behavior.commit);
    row.max_run = in_ms(behavior.max_run);
    row.shortest_delay = in_ms(behavior.delay.from);
    row.longest_delay = in_ms(behavior.delay.to);
    row.has_delay = row.longest_delay > 0;
    row.first_retry = in_ms(retries.from);
    row.last_retry = in_ms(retries.to);
    row.keep_failure = in_ms(retries.to + behavior.max_run + detail::failure_memory);
    row.keep_pause = in_ms(std::max(behavior.max_run, detail::shortest_pause_memory));
}

Row row_of(const BehaviorSpec& behavior, const Definition& definition, const Names& names) {
    require(behavior.steps.empty() && behavior.duration_inputs.empty() && behavior.target_cooldown == Duration{} &&
                behavior.retry_scope == RetryScope::target && behavior.history_on.value().size() == 5,
            behavior.name);
    const auto curves = std::ranges::count_if(
        behavior.considerations, [](const Consideration& one) { return std::holds_alternative<Curve>(one.rule); });
    Row row{.weight = behavior.weight,
            .min_score = behavior.min_score.value(),
            .compensation = definition.resolved().compensation && curves > 0 ? 1 - 1 / static_cast<float>(curves) : 0,
            .index = names.behavior(behavior.name),
            .type = names.type(behavior.type),
            .priority = names.priority(behavior.priority),
            .group = behavior.targets.empty() ? none : names.group(behavior.targets),
            .has_claim = behavior.claim.has_value(),
            .refunds_cooldown = behavior.refund_cooldown.value(),
            .caps_momentum = !behavior.momentum,
            .momentum = behavior.momentum.value_or(1.25F),
            .slot = definition.behavior(behavior.name).value().slot,
            .salt = detail::hash_name(behavior.name)};
    set_times(row, behavior);
    for (const std::string& set : behavior.set) {
        row.sets |= std::uint64_t{1} << names.set(set);
    }
    return row;
}

/// Has bots remember the stops that the history inputs and the cooldowns read, and no others.
class Remembering {
public:
    explicit Remembering(std::vector<Row>& rows) : rows_(rows) {}

    std::uint8_t timer_of(Row& row) { return row.timer = row.timer != 0 ? row.timer : new_timer(); }

    void serve(Axis& axis, Row& reader) {
        if (axis.source == Source::since_behavior) {
            axis.input = timer_of(reader);
        } else if (axis.source == Source::since_type) {
            axis.input = reader.type_timer != 0 ? reader.type_timer : new_timer();
        }
        for (Row& row : rows_) {
            if (axis.source == Source::since_type && row.type == axis.subject) {
                row.type_timer = axis.input;
            }
            if (reads_contexts_of(axis, row)) {
                row.keep_context = std::max(row.keep_context, axis.reach);
            }
        }
    }

private:
    static bool reads_contexts_of(const Axis& axis, const Row& row) {
        if (axis.source == Source::since_target) {
            return row.group != none && (axis.subject == none || axis.subject == row.type);
        }
        return axis.source == Source::since_context && axis.subject == row.index;
    }

    std::uint8_t new_timer() {
        require(timers_ < most_timers, "more cooldowns");
        return timers_++;
    }

    std::vector<Row>& rows_;
    std::uint8_t timers_ = 1;
};

void add_plans(Row& row, const BehaviorSpec& behavior, const Names& names, Remembering& remembering) {
    if (row.cooldown > 0) {
        remembering.timer_of(row);
    }
    for (const Consideration& consideration : behavior.considerations) {
        Axis axis = axis_of(consideration, row, names);
        remembering.serve(axis, row);
        const auto* gate = std::get_if<Gate>(&consideration.rule);
        if (gate == nullptr || gate->when != When::running) {
            add_axis(row.starting, axis, row, false);
        }
        if (gate == nullptr || gate->when != When::starting) {
            add_axis(row.running, axis, row, true);
        }
    }
}

std::vector<Priority> priorities_of(const DefinitionSpec& spec, const Names& names) {
    std::vector<Priority> priorities(spec.priorities.size());
    for (const PrioritySpec& declared : spec.priorities) {
        Priority& priority = priorities[names.priority(declared.name)];
        priority.exclusive = declared.exclusive.value();
        priority.is_weighted = declared.pick == Pick::weighted;
        priority.cutoff = priority.is_weighted ? declared.cutoff.value_or(0.5F) : 1;
        priority.salt = detail::hash_name(declared.name);
        for (const std::string& other : declared.excludes) {
            priority.excludes |= 1U << names.priority(other);
        }
        for (const std::string& other : declared.overrides.value()) {
            priorities[names.priority(other)].overridden_by |= 1U << names.priority(declared.name);
        }
    }
    return priorities;
}

std::vector<Requirement> requirements_of(const DefinitionSpec& spec, const Names& names) {
    std::vector<Requirement> requirements;
    for (const SharedConsideration& shared : spec.considerations) {
        std::uint32_t priorities = 0;
        for (const PrioritySpec& priority : spec.priorities) {
            priorities |=
                std::ranges::count(priority.required, shared.key) != 0 ? 1U << names.priority(priority.name) : 0;
        }
        if (priorities != 0) {
            requirements.push_back({axis_of(shared.consideration, {}, names), priorities});
        }
    }
    return requirements;
}

std::uint8_t count_higher_tiers(const DefinitionSpec& spec, const BehaviorSpec& behavior) {
    std::set<std::int64_t> higher;
    for (const BehaviorSpec& other : spec.behaviors) {
        if (other.priority == behavior.priority && other.tier > behavior.tier) {
            higher.insert(other.tier);
        }
    }
    return static_cast<std::uint8_t>(higher.size());
}

} // namespace

Milliseconds Row::retry_wait(int repeats) const {
    return in_ms(detail::retry_wait({Duration{first_retry}, Duration{last_retry}}, static_cast<std::uint8_t>(repeats)));
}

Rules::Rules(const Definition& definition) : max_active(static_cast<std::size_t>(definition.resolved().max_active)) {
    const DefinitionSpec& spec = definition.resolved();
    require(spec.kinds.empty() && max_active <= most_runs && spec.priorities.size() <= most_priorities &&
                spec.behaviors.size() < none,
            "kinds, or a larger definition");
    const Names names{definition};
    priorities = priorities_of(spec, names);
    requirements = requirements_of(spec, names);
    for (const HostInputs<TargetInputId>& inputs : names.layout().groups) {
        strides.push_back(inputs.handles.size());
    }
    for (const BehaviorSpec& behavior : spec.behaviors) {
        rows.push_back(row_of(behavior, definition, names));
    }
    Remembering remembering{rows};
    for (Row& row : rows) {
        add_plans(row, spec.behaviors[row.index], names, remembering);
        claiming_priorities |= row.has_claim ? 1U << row.priority : 0;
        row.tier = count_higher_tiers(spec, spec.behaviors[row.index]);
        auto& tiers = priorities[row.priority].tiers;
        tiers.resize(std::max(tiers.size(), std::size_t{row.tier} + 1));
        std::vector<std::uint8_t>& list = row.has_delay ? delayed : tiers[row.tier];
        const auto weight_of = [&](std::uint8_t index) { return rows[index].weight; };
        list.insert(std::ranges::upper_bound(list, row.weight, std::greater{}, weight_of), row.index);
    }
}

} // namespace reckon::bench::same_rules
