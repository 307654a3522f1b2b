#include "formula.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <numeric>

namespace reckon::detail {
namespace {

void find_input(CompiledConsideration& compiled, std::optional<std::size_t> group, const Program& program) {
    const Consideration& spec = *compiled.spec;
    const InputName input = parse_input(spec.input).value_or(InputName{});
    compiled.source = input.source;
    if (input.source == Source::own) {
        compiled.input = program.names<InputKind>().at(input.name);
        compiled.lazy = program.resolved.inputs[compiled.input].lazy;
    } else if (input.source == Source::target && group) {
        compiled.input = program.names<TargetInputKind>().at(input.name, program.names<GroupKind>().handles()[*group]);
        compiled.lazy = program.resolved.groups[*group].inputs[compiled.input].lazy;
    } else if (!spec.of.empty()) {
        compiled.of = reads_type(input.source) ? program.names<TypeKind>().at(spec.of)
                                               : program.names<BehaviorKind>().at(spec.of);
    }
}

void compile_gate(CompiledConsideration& compiled, const Gate& gate, const Program& program) {
    compiled.is_gate = true;
    compiled.when = gate.when;
    if (is_history(compiled.source)) {
        compiled.durations = gate_durations(gate);
        return;
    }
    compiled.terms = gate_terms(gate, compiled.input, [&](const std::string& name) {
        const std::uint32_t bound = program.names<InputKind>().at(name);
        compiled.lazy = compiled.lazy || program.resolved.inputs[bound].lazy;
        return bound;
    });
}

/// Notes the inputs on both sides of an `equals`.
void mark_exact(const CompiledConsideration& compiled, const Bound& equals, std::optional<std::size_t> group,
                Program& program) {
    if (compiled.source == Source::own) {
        program.rules.is_exact[compiled.input] = true;
    } else if (compiled.source == Source::target && group) {
        program.groups[*group].rules.is_exact[compiled.input] = true;
    }
    if (const auto* name = std::get_if<std::string>(&equals)) {
        program.rules.is_exact[program.names<InputKind>().at(*name)] = true;
    }
}

void compile_curve(CompiledConsideration& compiled, const Curve& curve, float compensation, Program& program) {
    Range range;
    if (is_history(compiled.source)) {
        compiled.durations = std::get<TimeRange>(curve.range);
    } else {
        range = std::get<Range>(curve.range);
    }
    compiled.terms = {curve_term(curve, range, compiled.input, compensation, program.segments)};
}

void append(TermList& list, const CompiledConsideration& next) {
    list.terms.insert(list.terms.end(), next.terms.begin(), next.terms.end());
    list.own_terms += next.source == Source::own ? static_cast<std::uint32_t>(next.terms.size()) : 0;
}

/// Gives each consideration the earliest stage that keeps the order of multiplication.
void assign_stages(Formula& formula, FormulaOf owner) {
    const auto& considerations = formula.considerations;
    std::vector<std::uint8_t> order(considerations.size());
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    const auto stage = [&](std::uint8_t position) {
        return std::min(considerations[position].source, Source::runtime);
    };
    std::stable_sort(order.begin(), order.end(), [&](std::uint8_t a, std::uint8_t b) { return stage(a) < stage(b); });

    bool after_lazy_curve = false;
    bool has_when = false;
    TermList running;
    for (const std::uint8_t position : order) {
        const CompiledConsideration& next = considerations[position];
        formula.lazy = formula.lazy || next.lazy;
        after_lazy_curve = after_lazy_curve || (next.lazy && !next.is_gate);
        const bool is_step = next.lazy || is_history(next.source) || (after_lazy_curve && !next.is_gate) ||
                             (next.when != When::always && owner == FormulaOf::priority);
        if (is_step) {
            formula.steps.push_back(position);
            continue;
        }
        has_when = has_when || next.when != When::always;
        if (next.when != When::running) {
            append(formula.starting, next);
        }
        if (next.when != When::starting) {
            append(running, next);
        }
    }
    if (has_when) {
        formula.running = std::move(running);
    }
}

} // namespace

Formula compile_formula(std::span<const Consideration* const> considerations, FormulaOf owner,
                        std::optional<std::size_t> group, Program& program) {
    const auto curves = std::count_if(considerations.begin(), considerations.end(), [](const Consideration* spec) {
        return std::holds_alternative<Curve>(spec->rule);
    });
    const float compensation = program.resolved.compensation ? compensation_for(static_cast<std::size_t>(curves)) : 0;

    Formula formula;
    formula.considerations.reserve(considerations.size());
    for (const Consideration* spec : considerations) {
        CompiledConsideration& compiled = formula.considerations.emplace_back();
        compiled.spec = spec;
        find_input(compiled, group, program);
        if (const auto* gate = std::get_if<Gate>(&spec->rule)) {
            compile_gate(compiled, *gate, program);
            if (gate->equals) {
                mark_exact(compiled, *gate->equals, group, program);
            }
        } else {
            compile_curve(compiled, std::get<Curve>(spec->rule), compensation, program);
        }
        compiled.horizon = is_history(compiled.source) ? horizon(*spec) : Duration{};
    }
    assign_stages(formula, owner);
    return formula;
}

} // namespace reckon::detail
