#include "score_plan.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "formula/formula_gates.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace reckon::detail {
namespace {

/// Compiles the considerations of one plan.
class ConsiderationCompiler {
public:
    ConsiderationCompiler(PlanOf owner, std::optional<std::size_t> group, float compensation, Program& program,
                          FormulaCompiler& formulas)
        : owner_(owner), group_(group), compensation_(compensation), program_(program), formulas_(formulas) {}

    CompiledConsideration compile(const Consideration& spec) {
        CompiledConsideration compiled;
        compiled.spec = &spec;
        find_subject(compiled);
        if (can_be_filled(compiled)) {
            compiled.is_filled = true;
            compiled.is_computed = false;
            if (std::ranges::count(program_.filled_inputs, compiled.input, &FilledInput::input) == 0) {
                program_.filled_inputs.push_back(filled_input(compiled));
            }
        }
        compiled.horizon = is_history(compiled.source) ? horizon(spec) : Duration{};
        if (const auto* gate = std::get_if<Gate>(&spec.rule)) {
            compile_gate(compiled, *gate);
        } else {
            compile_curve(compiled, std::get<Curve>(spec.rule));
        }
        if (compiled.is_computed && compiled.subject != nullptr) {
            compiled.lazy = node(compiled.computed).lazy;
        }
        return compiled;
    }

private:
    [[nodiscard]] const FormulaNode& node(NodeId id) const { return program_.formulas.nodes[id]; }
    [[nodiscard]] std::uint32_t own_input(const std::string& name) const {
        return program_.names<InputKind>().at(name);
    }

    void find_subject(CompiledConsideration& compiled) {
        const Consideration& spec = *compiled.spec;
        const InputName input = parse_input(spec.input).value_or(InputName{});
        compiled.source = input.source;
        compiled.subject = formulas_.subject(spec, group_);
        if (compiled.subject == nullptr) {
            if (!spec.of.empty()) {
                compiled.of = reads_type(compiled.source) ? program_.names<TypeKind>().at(spec.of)
                                                          : program_.names<BehaviorKind>().at(spec.of);
            }
            return;
        }
        compiled.computed = compiled.subject->root.node;
        const FormulaNode& root = node(compiled.computed);
        compiled.lazy = root.lazy;
        compiled.is_computed = spec.input.empty() || root.operation == Operation::derived ||
                               compiled.subject->root.type == FormulaType::id;
        if (spec.input.empty()) {
            compiled.source = root.reads_target ? Source::target : Source::own;
        } else {
            compiled.input = static_cast<std::uint32_t>(
                *formulas_.find_input(input.source == Source::target ? group_ : std::nullopt, input.name));
        }
    }

    /// Whether it only compares or shapes one of the bot's own derived inputs that is known before any scoring. One
    /// that reads a group is worked out only when it can matter, unless a whole priority depends on it.
    [[nodiscard]] bool can_be_filled(const CompiledConsideration& compiled) {
        if (!compiled.is_computed || compiled.source != Source::own || compiled.spec->input.empty() || compiled.lazy ||
            node(compiled.computed).priorities != 0 || compiled.subject->root.type == FormulaType::id ||
            (owner_ == PlanOf::behavior && node(compiled.computed).reads_group)) {
            return false;
        }
        const auto* gate = std::get_if<Gate>(&compiled.spec->rule);
        if (gate == nullptr) {
            return true;
        }
        const Gate numeric = with_numbers(*gate, compiled.subject->root);
        const auto names_input = [](const auto& comparison) {
            return comparison.bound && std::holds_alternative<std::string>(*comparison.bound);
        };
        return !gate->factor && !gate->grace && std::ranges::none_of(comparisons(numeric), names_input) &&
               !implied_gates(formulas_.test(compiled.subject->root, *gate), program_.formulas).is_whole;
    }

    [[nodiscard]] FilledInput filled_input(const CompiledConsideration& compiled) const {
        FilledInput filled{compiled.input, node(compiled.subject->root.node).operand_ids[0]};
        const FormulaNode& call = node(filled.formula);
        const auto is_one = [&](NodeId id) {
            return node(id).operation == Operation::constant && node(id).number == 1;
        };
        if ((call.operation == Operation::any_of || call.operation == Operation::sum_of) &&
            std::ranges::all_of(call.operands(), is_one)) {
            filled.group = call.group;
            filled.most = call.operation == Operation::any_of ? 1 : limits::targets;
        }
        return filled;
    }

    void compile_gate(CompiledConsideration& compiled, const Gate& gate) {
        compiled.is_gate = true;
        compiled.when = gate.when;
        compiled.factor = gate.factor ? std::optional{snap_to_zero(*gate.factor)} : std::nullopt;
        compiled.is_computed = compiled.is_computed || gate.factor || gate.grace;
        if (gate.grace) {
            compile_grace(compiled, *gate.grace);
        }
        if (compiled.subject == nullptr) {
            compile_history_gate(compiled, gate);
            return;
        }
        const Gate numeric = with_numbers(gate, compiled.subject->root);
        for (const GateComparison& comparison : comparisons(numeric)) {
            if (const auto* name = comparison.bound ? std::get_if<std::string>(&*comparison.bound) : nullptr) {
                const InputSpec& bound = program_.resolved.inputs[own_input(*name)];
                compiled.lazy = compiled.lazy || bound.lazy;
                compiled.is_computed = compiled.is_computed || is_derived(bound);
            }
        }
        if (numeric.equals && compiled.subject->root.type == FormulaType::number) {
            mark_exact(compiled, *numeric.equals);
        }
        if (compiled.is_computed || compiled.is_filled) {
            compiled.computed = formulas_.test(compiled.subject->root, gate);
        }
        if (!compiled.is_computed) {
            compiled.terms =
                gate_terms(numeric, compiled.input, [&](const std::string& name) { return own_input(name); });
        }
    }

    /// The gate's comparisons, with its durations and named values as the numbers that the senses hold.
    static Gate with_numbers(const Gate& gate, const TypedNode& subject) {
        const std::vector<std::string> unnamed;
        const auto numeric = [&](const std::optional<Bound>& bound) {
            const auto number =
                bound ? constant_of(*bound, subject.values != nullptr ? *subject.values : unnamed) : std::nullopt;
            return number ? std::optional<Bound>{*number} : bound;
        };
        return {gate.is,
                numeric(gate.equals),
                numeric(gate.above),
                numeric(gate.below),
                numeric(gate.at_least),
                numeric(gate.at_most)};
    }

    /// Notes the inputs on both sides of an `equals`.
    void mark_exact(const CompiledConsideration& compiled, const Bound& equals) {
        const FormulaNode& root = node(compiled.subject->root.node);
        if (root.operation == Operation::own_input) {
            program_.rules.is_exact[root.index] = true;
        } else if (root.operation == Operation::target_input) {
            program_.groups[root.group].rules.is_exact[root.index] = true;
        }
        if (const auto* name = std::get_if<std::string>(&equals)) {
            program_.rules.is_exact[own_input(*name)] = true;
        }
    }

    [[nodiscard]] NodeId own_node(const std::string& name) const {
        return program_.formulas.input(std::nullopt, own_input(name)).root.node;
    }

    void compile_grace(CompiledConsideration& compiled, const Bound& grace) const {
        const auto* name = std::get_if<std::string>(&grace);
        compiled.grace = name != nullptr ? DurationSource{limits::duration, own_node(*name)}
                                         : DurationSource{std::get<Duration>(grace)};
    }

    void compile_history_gate(CompiledConsideration& compiled, const Gate& gate) const {
        compiled.durations = gate_durations(gate);
        for (const GateComparison& comparison : comparisons(gate)) {
            if (const auto* name = comparison.bound ? std::get_if<std::string>(&*comparison.bound) : nullptr) {
                const Duration longest =
                    compiled.source == Source::runtime
                        ? limits::duration
                        : longest_of(program_.resolved.inputs[own_input(*name)], program_.resolved);
                compiled.time_bounds.push_back(
                    {{longest, own_node(*name)}, comparison.below, comparison.equal, comparison.above});
                compiled.horizon = std::max(compiled.horizon, longest);
                compiled.is_computed = true;
            }
        }
    }

    void compile_curve(CompiledConsideration& compiled, const Curve& curve) const {
        Range range;
        const auto* times = std::get_if<TimeRange>(&curve.range);
        if (is_history(compiled.source)) {
            compiled.durations = std::get<TimeRange>(curve.range);
        } else {
            range = times != nullptr ? Range{Value{times->from}.number(), Value{times->to}.number()}
                                     : std::get<Range>(curve.range);
        }
        compiled.terms = {curve_term(curve, range, compiled.input, compensation_, program_.segments)};
        if (is_history(compiled.source)) {
            const auto factor_at = [&](bool is_to) {
                return baseline::kernel.factor(compiled.terms.front(), program_.segments.data(), is_to ? 1 : 0);
            };
            const bool rises = compiled.durations.from < compiled.durations.to;
            compiled.end_factors = {factor_at(!rises), factor_at(rises)};
        }
    }

    PlanOf owner_;
    std::optional<std::size_t> group_;
    float compensation_;
    Program& program_;
    FormulaCompiler& formulas_;
};

void append(TermList& list, const ImpliedGates& terms) {
    list.terms.insert(list.terms.begin() + list.own_terms, terms.own.begin(), terms.own.end());
    list.own_terms += static_cast<std::uint32_t>(terms.own.size());
    list.terms.insert(list.terms.end(), terms.of_target.begin(), terms.of_target.end());
}

/// What the kernel can do for a consideration. If that is not whole, the second stage takes it.
ImpliedGates first_stage_of(const CompiledConsideration& next, PlanOf owner, const Program& program) {
    if (next.lazy || next.grace || is_history(next.source) || (next.is_computed && !next.is_gate) ||
        (next.when != When::always && owner == PlanOf::priority)) {
        return {.own = {}, .of_target = {}, .is_whole = false};
    }
    if (next.is_computed) {
        return implied_gates(next.computed, program.formulas);
    }
    return next.source == Source::own ? ImpliedGates{next.terms, {}} : ImpliedGates{{}, next.terms};
}

/// Positions in the order of multiplication. Gates go first, as theirs does not matter.
std::vector<std::uint8_t> in_order(const std::vector<CompiledConsideration>& considerations) {
    std::vector<std::uint8_t> order(considerations.size());
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    const auto rank = [&](std::uint8_t position) {
        const CompiledConsideration& consideration = considerations[position];
        return std::pair{!consideration.is_gate, std::min(consideration.source, Source::runtime)};
    };
    std::stable_sort(order.begin(), order.end(), [&](std::uint8_t a, std::uint8_t b) { return rank(a) < rank(b); });
    return order;
}

void assign_stages(ScorePlan& plan, PlanOf owner, const Program& program) {
    bool has_when = false;
    bool is_reordered = false;
    TermList running;
    for (const std::uint8_t position : in_order(plan.considerations)) {
        const CompiledConsideration& next = plan.considerations[position];
        if (next.factor) {
            continue;
        }
        const ImpliedGates terms = first_stage_of(next, owner, program);
        if (!next.is_gate) {
            plan.all_curves.push_back(position);
            is_reordered = is_reordered || (terms.is_whole && !plan.curves.empty());
        }
        if (owner == PlanOf::behavior && next.lazy && !next.is_computed && next.terms.size() == 1 &&
            next.terms.front().shape == Shape::interval) {
            plan.lazy_gates.push_back({next.terms.front(), next.source == Source::target, next.when});
        } else if (!terms.is_whole) {
            (next.is_gate ? plan.gates : plan.curves).push_back(position);
        }
        has_when = has_when || (next.when != When::always && !(terms.own.empty() && terms.of_target.empty()));
        if (next.when != When::running) {
            append(plan.starting, terms);
        }
        if (next.when != When::starting) {
            append(running, terms);
        }
    }
    if (has_when) {
        plan.running = std::move(running);
    }
    if (!is_reordered) {
        plan.all_curves.clear();
    }
}

/// How many lazy inputs it may read for one candidate: 2 stands for any more than one.
std::size_t lazy_reads(const CompiledConsideration& consideration, const Program& program) {
    if (!consideration.lazy) {
        return 0;
    }
    if (consideration.is_computed) {
        return program.formulas.nodes[consideration.computed].lazy_reads;
    }
    const auto is_comparison = [](const Term& term) { return term.shape == Shape::comparison; };
    return std::ranges::any_of(consideration.terms, is_comparison) ? 2 : 1;
}

} // namespace

std::vector<std::string> grace_keys(std::span<const Consideration* const> considerations, PlanOf owner) {
    std::vector<std::string> keys(considerations.size());
    std::map<std::string_view, int> counts;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const auto* gate = std::get_if<Gate>(&considerations[i]->rule); gate != nullptr && gate->grace) {
            const std::string& subject = subject_text(*considerations[i]);
            const int count = ++counts[subject];
            keys[i] = subject + (owner == PlanOf::priority ? " (required)" : "") +
                      (count > 1 ? " (" + std::to_string(count) + ')' : "");
        }
    }
    return keys;
}

ScorePlan compile_plan(std::span<const Consideration* const> considerations, PlanOf owner,
                       std::optional<std::size_t> group, Program& program, FormulaCompiler& formulas) {
    const auto curves = std::count_if(considerations.begin(), considerations.end(), [](const Consideration* spec) {
        return std::holds_alternative<Curve>(spec->rule);
    });
    const float compensation = program.resolved.compensation ? compensation_for(static_cast<std::size_t>(curves)) : 0;

    ScorePlan plan;
    plan.considerations.reserve(considerations.size());
    ConsiderationCompiler compiler{owner, group, compensation, program, formulas};
    const std::vector<std::string> keys = grace_keys(considerations, owner);
    const std::vector<std::string>& all_keys = program.grace_subjects;
    std::size_t lazy_inputs = 0;
    for (const Consideration* spec : considerations) {
        const auto key = std::lower_bound(all_keys.begin(), all_keys.end(), keys[plan.considerations.size()]);
        CompiledConsideration& compiled = plan.considerations.emplace_back(compiler.compile(*spec));
        compiled.grace_subject = static_cast<std::uint32_t>(key - all_keys.begin());
        if (compiled.factor) {
            plan.factors.push_back(static_cast<std::uint8_t>(plan.considerations.size() - 1));
            plan.boost *= std::max(*compiled.factor, 1.0F);
        }
        plan.has_grace = plan.has_grace || compiled.grace;
        plan.reads_chosen = plan.reads_chosen ||
                            (compiled.subject != nullptr && program.formulas.nodes[compiled.computed].priorities != 0);
        if (compiled.lazy) {
            plan.lazy_ones.push_back(static_cast<std::uint8_t>(plan.considerations.size() - 1));
        }
        program.needs_evaluator = program.needs_evaluator || compiled.is_computed || compiled.is_filled;
        lazy_inputs += lazy_reads(compiled, program);
    }
    assign_stages(plan, owner, program);
    plan.lazy = lazy_inputs != 0;
    plan.asks_once = lazy_inputs == 1;
    plan.is_staged = !plan.gates.empty() || !plan.curves.empty() || !plan.factors.empty();
    program.has_graces = program.has_graces || plan.has_grace;
    program.reads_chosen = program.reads_chosen || plan.reads_chosen;
    return plan;
}

} // namespace reckon::detail
