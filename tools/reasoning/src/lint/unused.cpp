#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>
#include <reckon/internal/text.hpp>

#include "for_each_bound.hpp"
#include "formula_reads.hpp"
#include "lint/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <unordered_set>

namespace reckon::detail {
namespace {

using NameSet = std::unordered_set<std::string>;

/// What is unused gets its own warning, so whatever only it names counts as used.
struct Uses {
    std::set<NodeId> read; ///< The inputs that behaviors, priorities, rules and derived inputs read, among other nodes.
    NameSet inputs;        ///< More of the bot's own.
    NameSet any_group;     ///< Target inputs that an unused shared consideration or template reads.
    NameSet groups;
    NameSet shared;
    NameSet sets;
    NameSet templates;
};

void note_names(const FormulaSyntax& syntax, Uses& uses) {
    if (syntax.kind == Syntax::name && syntax.owner.empty()) {
        uses.inputs.insert(syntax.word);
        uses.groups.insert(syntax.word);
    } else if (syntax.kind == Syntax::name) {
        uses.any_group.insert(syntax.word);
    }
    for (const FormulaSyntax& operand : syntax.operands) {
        note_names(operand, uses);
    }
}

/// For a consideration that no behavior has, and that was therefore not compiled.
void note_names(const Consideration& consideration, Uses& uses) {
    const auto input = parse_input(consideration.input);
    if (consideration.input.empty()) {
        if (const Result<FormulaSyntax> syntax = parse_formula(subject_text(consideration))) {
            note_names(syntax.value(), uses);
        }
    } else if (input && !is_history(input->source)) {
        (input->source == Source::own ? uses.inputs : uses.any_group).emplace(input->name);
    }
    for_each_bound<std::string>(consideration, [&](const std::string& name) { uses.inputs.insert(name); });
    if (const auto* gate = std::get_if<Gate>(&consideration.rule);
        gate != nullptr && gate->grace && std::holds_alternative<std::string>(*gate->grace)) {
        uses.inputs.insert(std::get<std::string>(*gate->grace));
    }
}

void note_keys(const BehaviorSpec& behavior, Uses& uses) {
    uses.templates.insert(behavior.extends.begin(), behavior.extends.end());
    uses.sets.insert(behavior.set.begin(), behavior.set.end());
    uses.groups.insert(behavior.targets);
    for (const auto& [timing, input] : behavior.duration_inputs) {
        uses.inputs.insert(input);
    }
    for (const Consideration& consideration : behavior.considerations) {
        uses.shared.insert(consideration.use);
    }
}

void note_compiled_reads(const Program& program, Uses& uses) {
    for (const FormulaNode& node : program.formulas.nodes) {
        uses.read.insert(node.operands().begin(), node.operands().end());
        if (node.is_over_group()) {
            uses.groups.insert(program.resolved.groups[node.group].name);
        }
    }
    for (const CompiledConsideration* consideration : all_considerations(program)) {
        const std::vector<NodeId> roots = roots_of(program, *consideration);
        uses.read.insert(roots.begin(), roots.end());
    }
}

/// The rules are not among the program's formulas, so they are compiled apart.
void note_rule_reads(const Program& program, Uses& uses) {
    const DefinitionSpec& spec = program.resolved;
    FormulaCode code;
    FormulaCompiler compiler{spec, names_of(spec.priorities), code};
    const BehaviorsByName named{spec};
    std::set<NodeId> read;
    for (const RuleSpec& rule : program.spec.rules) {
        std::set<std::optional<std::size_t>> groups;
        for (const NamedBehavior& behavior : named.find_all(names_in(rule))) {
            groups.emplace(program.behaviors[behavior.position].group);
        }
        for (const std::optional<std::size_t> group : groups) {
            if (const Formula* formula =
                    rule.condition.empty() ? nullptr : compiler.compile(rule.condition, group).formula) {
                read.insert(formula->root.node);
            }
        }
    }
    for (const FormulaNode& node : code.nodes) {
        read.insert(node.operands().begin(), node.operands().end());
        if (node.is_over_group()) {
            uses.groups.insert(spec.groups[node.group].name);
        }
    }
    const auto note_inputs = [&](std::optional<std::size_t> group, std::size_t count) {
        for (std::size_t input = 0; input < count && !read.empty(); ++input) {
            const Formula* formula = compiler.input(group, input).formula;
            if (formula != nullptr && read.contains(formula->root.node)) {
                uses.read.insert(program.formulas.input(group, input).root.node);
            }
        }
    };
    note_inputs(std::nullopt, spec.inputs.size());
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        note_inputs(group, spec.groups[group].inputs.size());
    }
}

void note_unused_parts(const DefinitionSpec& written, Uses& uses) {
    const Ancestry templates{written.templates};
    std::set<const BehaviorSpec*> extended;
    NameSet shared;
    for (const BehaviorSpec& behavior : written.behaviors) {
        for (const BehaviorSpec* link : templates.chain(behavior)) {
            extended.insert(link);
            for (const Consideration& consideration : link->considerations) {
                shared.insert(consideration.use);
            }
        }
    }
    for (const BehaviorSpec& link : written.templates) {
        if (!extended.contains(&link)) {
            std::ranges::for_each(link.considerations, [&](const Consideration& each) { note_names(each, uses); });
        }
    }
    for (const SharedConsideration& entry : written.considerations) {
        if (!shared.contains(entry.key)) {
            note_names(entry.consideration, uses);
        }
    }
}

Uses find_uses(const Lint& lint) {
    Uses uses;
    for (const auto* list : {&lint.written.behaviors, &lint.written.templates}) {
        for (const BehaviorSpec& behavior : *list) {
            note_keys(behavior, uses);
        }
    }
    for (const PrioritySpec& priority : lint.written.priorities) {
        uses.shared.insert(priority.required.begin(), priority.required.end());
    }
    // A kind may give a trait for the host alone to read.
    for (const KindSpec& kind : lint.written.kinds) {
        for (const auto& [input, value] : kind.inputs) {
            uses.inputs.insert(input);
        }
    }
    note_compiled_reads(lint.program, uses);
    note_rule_reads(lint.program, uses);
    note_unused_parts(lint.written, uses);
    return uses;
}

void check_group(Lint& lint, std::size_t position, const Uses& uses) {
    const GroupSpec& group = lint.written.groups[position];
    if (!uses.groups.contains(group.name)) {
        lint.warn(
            WarningKind::unused_input, {"targets", group.name},
            fmt::format("target group {} is unused. Name it in a behavior's targets, or remove it", quote(group.name)));
        return;
    }
    for (std::size_t i = 0; i < group.inputs.size(); ++i) {
        const InputSpec& input = group.inputs[i];
        if (!uses.read.contains(lint.program.formulas.input(position, i).root.node) &&
            !uses.any_group.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"targets", group.name, input.name},
                      fmt::format("input {} of target group {} is unused. Read it in a consideration, or remove it",
                                  quote(input.name), quote(group.name)));
        }
    }
}

} // namespace

void check_unused(Lint& lint) {
    const Uses uses = find_uses(lint);
    for (std::size_t i = 0; i < lint.written.inputs.size(); ++i) {
        const InputSpec& input = lint.written.inputs[i];
        if (!uses.read.contains(lint.program.formulas.input(std::nullopt, i).root.node) &&
            !uses.inputs.contains(input.name)) {
            lint.warn(WarningKind::unused_input, {"inputs", input.name},
                      fmt::format("input {} is unused. Read it in a consideration, or remove it", quote(input.name)));
        }
    }
    for (std::size_t group = 0; group < lint.written.groups.size(); ++group) {
        check_group(lint, group, uses);
    }
    for (const BehaviorSpec& link : lint.written.templates) {
        if (!uses.templates.contains(link.name)) {
            lint.warn(WarningKind::unused_template, {"templates", link.name},
                      fmt::format("template {} is unused. Name it in an extends, or remove it", quote(link.name)));
        }
    }
    for (const SharedConsideration& shared : lint.written.considerations) {
        if (!uses.shared.contains(shared.key)) {
            lint.warn(WarningKind::unused_consideration, {"considerations", shared.key},
                      fmt::format("consideration {} is unused. Name it in a use or requires, or remove it",
                                  quote(shared.key)));
        }
    }
    for (std::size_t i = 0; i < lint.written.sets.size(); ++i) {
        if (!uses.sets.contains(lint.written.sets[i])) {
            lint.warn(WarningKind::unused_set, {"sets", i},
                      fmt::format("set {} is unused. Put a behavior in it, or remove it", quote(lint.written.sets[i])));
        }
    }
}

} // namespace reckon::detail
