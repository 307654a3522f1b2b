#include "editing/mentions.hpp"

#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

bool is_branch(const detail::FormulaSyntax& node) {
    return node.kind == detail::Syntax::call && detail::same_word(node.word, "if") && node.operands.size() == 3;
}

void respell(std::string& formula, const detail::FormulaSyntax& node, const std::string& to) {
    const char last = formula[node.end - 1];
    const bool is_text = node.kind == detail::Syntax::text;
    const std::size_t size = node.word.size() + (is_text || last == '`' ? 2 : 0);
    const char other = last == '"' ? '\'' : '"';
    const char quote = to.find(last) == std::string::npos ? last : other;
    const std::string spelled = is_text ? quote + to + quote : detail::formula_name(to);
    // Backticks also part a name from a word that touches it, as in not`a b`.
    const auto touches = [&](std::size_t at) {
        return at < formula.size() && detail::formula_name(std::string{'a', formula[at]}).size() == 2;
    };
    const bool stays_apart = is_text || !(touches(node.end) || touches(node.end - size - 1));
    formula.replace(node.end - size, size, stays_apart ? spelled : '`' + to + '`');
}

} // namespace

Mentions::Mentions(const DefinitionSpec& spec, Declaration declaration)
    : spec_(spec), declaration_(std::move(declaration)) {
    const bool is_value = declaration_.sort == Declared::named_value;
    const InputSpec* input = find_input(spec, declaration_.group, is_value ? declaration_.input : declaration_.name);
    if (input != nullptr && (is_value || declaration_.sort == Declared::input)) {
        link(*input);
    }
}

void Mentions::link(const InputSpec& input) {
    if (declaration_.sort == Declared::input) {
        linked_.insert(&input);
        return;
    }
    if (linked_.contains(&input) || std::ranges::count(input.values, declaration_.name) == 0) {
        return;
    }
    const auto link_alike = [&](const InputSpec& other) {
        if (other.values == input.values) {
            linked_.insert(&other);
        }
    };
    std::ranges::for_each(spec_.inputs, link_alike);
    for (const GroupSpec& group : spec_.groups) {
        std::ranges::for_each(group.inputs, link_alike);
    }
}

bool Mentions::is_among(Declared sort, const Inputs& inputs) {
    if (declaration_.sort != sort ||
        std::ranges::none_of(inputs, [&](const InputSpec* input) { return linked_.contains(input); })) {
        return false;
    }
    for (const InputSpec* input : inputs) {
        link(*input);
    }
    return true;
}

Mentions::Inputs Mentions::named(const std::vector<std::string>& groups, std::string_view name) const {
    Inputs inputs;
    for (const std::string& group : groups) {
        if (const InputSpec* input = find_input(spec_, group, name)) {
            inputs.push_back(input);
        }
    }
    return inputs;
}

Mentions::Inputs Mentions::sources_of(const detail::FormulaSyntax& node, const NameScope& scope) const {
    if (is_branch(node)) {
        Inputs inputs = sources_of(node.operands[1], scope);
        std::ranges::copy(sources_of(node.operands[2], scope), std::back_inserter(inputs));
        const bool has_texts =
            node.operands[1].kind == detail::Syntax::text && node.operands[2].kind == detail::Syntax::text;
        return has_texts && scope.derived != nullptr ? Inputs{scope.derived} : inputs;
    }
    if (node.kind != detail::Syntax::name) {
        return {};
    }
    if (node.owner == "target" || node.owner == "outer") {
        return named(node.owner == "target" ? scope.target : scope.outer, node.word);
    }
    return node.owner.empty() ? own(node.word) : Inputs{};
}

Mentions::Inputs Mentions::judged_by(const Consideration& consideration, const NameScope& scope) const {
    if (!consideration.value.empty()) {
        const Result<detail::FormulaSyntax> syntax = detail::parse_formula(consideration.value);
        return syntax ? sources_of(syntax.value(), scope) : Inputs{};
    }
    const auto input = detail::parse_input(consideration.input);
    if (!input || detail::is_history(input->source)) {
        return {};
    }
    return input->source == detail::Source::own ? own(input->name) : named(scope.target, input->name);
}

bool Mentions::is_over_group(const detail::FormulaSyntax& node) const {
    constexpr auto functions = std::to_array<std::string_view>({"count", "any", "sum", "min", "max"});
    if (node.kind != detail::Syntax::call) {
        return false;
    }
    const detail::FormulaSyntax& first = node.operands.front();
    return first.kind == detail::Syntax::name && first.owner.empty() &&
           std::ranges::count(spec_.groups, first.word, &GroupSpec::name) > 0 &&
           std::ranges::any_of(functions, [&](std::string_view name) { return detail::same_word(node.word, name); });
}

/// Whether the declaration is what a text among these operands would name.
bool Mentions::takes_it_in_quotes(const detail::FormulaSyntax& node, const NameScope& scope) {
    if (node.kind == detail::Syntax::call) {
        return is_among(Declared::named_value, sources_of(node, scope));
    }
    return std::ranges::any_of(node.operands, [&](const detail::FormulaSyntax& operand) {
        return operand.owner == "chosen" ? declaration_.sort == Declared::type
                                         : is_among(Declared::named_value, sources_of(operand, scope));
    });
}

/// From left to right.
void Mentions::find(const detail::FormulaSyntax& node, const NameScope& scope, Nodes& found) {
    if (node.kind == detail::Syntax::name) {
        if (node.owner == "chosen" ? is(Declared::priority, node.word)
                                   : is_among(Declared::input, sources_of(node, scope))) {
            found.push_back(&node);
        }
    } else if (is_over_group(node)) {
        const detail::FormulaSyntax& group = node.operands.front();
        if (is(Declared::group, group.word)) {
            found.push_back(&group);
        }
        for (std::size_t i = 1; i < node.operands.size(); ++i) {
            find(node.operands[i], {{group.word}, scope.target, scope.derived}, found);
        }
    } else {
        for (const detail::FormulaSyntax& operand : node.operands) {
            if (operand.kind == detail::Syntax::text && operand.word == declaration_.name &&
                takes_it_in_quotes(node, scope)) {
                found.push_back(&operand);
            }
            find(operand, scope, found);
        }
    }
}

bool Mentions::replace_in(std::string& formula, const NameScope& scope, const std::string& to) {
    if (formula.find(declaration_.name) == std::string::npos) {
        return false;
    }
    const Result<detail::FormulaSyntax> syntax = detail::parse_formula(formula);
    if (!syntax) {
        return false;
    }
    Nodes found;
    const detail::FormulaSyntax& root = syntax.value();
    if (root.kind == detail::Syntax::text && root.word == declaration_.name && scope.derived != nullptr &&
        is_among(Declared::named_value, {scope.derived})) {
        found.push_back(&root);
    }
    find(root, scope, found);
    for (auto node = found.rbegin(); !to.empty() && node != found.rend(); ++node) {
        respell(formula, **node, to);
    }
    return !found.empty();
}

} // namespace reckon::ui
