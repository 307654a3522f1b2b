#include "score_plan.hpp"

#include <reckon/internal/terms.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace reckon::detail {
namespace {

/// Compiles the considerations of one plan.
class ConsiderationCompiler {
public:
    ConsiderationCompiler(std::optional<std::size_t> group, float compensation, Program& program,
                          FormulaCompiler& formulas)
        : group_(group), compensation_(compensation), program_(program), formulas_(formulas) {}

    CompiledConsideration compile(const Consideration& spec) {
        CompiledConsideration compiled;
        compiled.spec = &spec;
        find_subject(compiled);
        if (can_be_filled(compiled)) {
            compiled.is_filled = program_.needs_evaluator = true;
            compiled.is_computed = false;
            if (std::ranges::count(program_.filled_inputs, compiled.input) == 0) {
                program_.filled_inputs.push_back(compiled.input);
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

    /// Whether it only compares or shapes one of the bot's own derived inputs that is known before any scoring.
    [[nodiscard]] bool can_be_filled(const CompiledConsideration& compiled) const {
        if (!compiled.is_computed || compiled.source != Source::own || compiled.spec->input.empty() || compiled.lazy ||
            node(compiled.computed).priorities != 0 || compiled.subject->root.type == FormulaType::id) {
            return false;
        }
        const auto* gate = std::get_if<Gate>(&compiled.spec->rule);
        if (gate == nullptr) {
            return true;
        }
        const Gate numeric = with_numbers(*gate, compiled.subject->root);
        return !gate->factor && !gate->grace && std::ranges::none_of(comparisons(numeric), [](const auto& comparison) {
            return comparison.bound && std::holds_alternative<std::string>(*comparison.bound);
        });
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
    }

    std::optional<std::size_t> group_;
    float compensation_;
    Program& program_;
    FormulaCompiler& formulas_;
};

void append(TermList& list, const CompiledConsideration& next) {
    list.terms.insert(list.terms.end(), next.terms.begin(), next.terms.end());
    list.own_terms += next.source == Source::own ? static_cast<std::uint32_t>(next.terms.size()) : 0;
}

/// Gives each consideration the earliest stage that keeps the order of multiplication.
void assign_stages(ScorePlan& plan, PlanOf owner) {
    const auto& considerations = plan.considerations;
    std::vector<std::uint8_t> order(considerations.size());
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    const auto stage = [&](std::uint8_t position) {
        return std::min(considerations[position].source, Source::runtime);
    };
    std::stable_sort(order.begin(), order.end(), [&](std::uint8_t a, std::uint8_t b) { return stage(a) < stage(b); });

    bool after_late_curve = false;
    bool has_when = false;
    TermList running;
    for (const std::uint8_t position : order) {
        const CompiledConsideration& next = considerations[position];
        plan.lazy = plan.lazy || next.lazy;
        if (next.factor) {
            continue;
        }
        const bool is_late = next.lazy || next.is_computed;
        after_late_curve = after_late_curve || (is_late && !next.is_gate);
        const bool is_step = is_late || is_history(next.source) || (after_late_curve && !next.is_gate) ||
                             (next.when != When::always && owner == PlanOf::priority);
        if (is_step) {
            plan.steps.push_back(position);
            continue;
        }
        has_when = has_when || next.when != When::always;
        if (next.when != When::running) {
            append(plan.starting, next);
        }
        if (next.when != When::starting) {
            append(running, next);
        }
    }
    if (has_when) {
        plan.running = std::move(running);
    }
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
    ConsiderationCompiler compiler{group, compensation, program, formulas};
    const std::vector<std::string> keys = grace_keys(considerations, owner);
    const std::vector<std::string>& all_keys = program.grace_subjects;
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
        program.needs_evaluator = program.needs_evaluator || compiled.is_computed;
    }
    assign_stages(plan, owner);
    plan.is_staged = !plan.steps.empty() || !plan.factors.empty();
    program.has_graces = program.has_graces || plan.has_grace;
    program.reads_chosen = program.reads_chosen || plan.reads_chosen;
    return plan;
}

} // namespace reckon::detail
