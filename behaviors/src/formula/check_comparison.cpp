#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula/checker.hpp"

#include <optional>
#include <utility>

namespace reckon::detail {

FormulaCompiler::Checker::Part FormulaCompiler::Checker::comparison(const FormulaSyntax& syntax, Syntax kind, Part left,
                                                                    Part right) {
    if (kind == Syntax::not_equal) {
        return combine(syntax, Operation::opposite, FormulaType::number,
                       {comparison(syntax, Syntax::equal, left, right)});
    }
    const auto has_type = [&](FormulaType type) { return left.type == type || right.type == type; };
    if (has_type(FormulaType::id) || has_type(FormulaType::choice) || has_type(FormulaType::none)) {
        if (kind != Syntax::equal) {
            refuse(syntax, "ids have no order; compare them with == or !=");
        }
        return identity(syntax, left, right);
    }
    if (left.type == FormulaType::named) {
        match_named(left, right);
    } else if (right.type == FormulaType::named) {
        match_named(right, left);
    } else if (common_type(left, right) == FormulaType::number && kind == Syntax::equal) {
        note_compared(left);
        note_compared(right);
    }
    if (kind == Syntax::greater || kind == Syntax::greater_equal) {
        std::swap(left, right);
    }
    const Operation order = kind == Syntax::less || kind == Syntax::greater ? Operation::less : Operation::less_equal;
    return combine(syntax, kind == Syntax::equal ? Operation::equal : order, FormulaType::number, {left, right});
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::membership(const FormulaSyntax& syntax) {
    const Part left = part(syntax.operands.front());
    std::vector<Part> tests;
    for (auto item = syntax.operands.begin() + 1; item != syntax.operands.end(); ++item) {
        tests.push_back(comparison(syntax, Syntax::equal, left, part(*item)));
    }
    // Joined in pairs, so that a long list makes no deep tree.
    for (std::size_t next = 0; next + 1 < tests.size(); next += 2) {
        tests.push_back(combine(syntax, Operation::either, FormulaType::number, {tests[next], tests[next + 1]}));
    }
    return tests.back();
}

/// An equality with an id, a choice or `none` on one side.
FormulaCompiler::Checker::Part FormulaCompiler::Checker::identity(const FormulaSyntax& syntax, Part left, Part right) {
    if (left.type != FormulaType::id && left.type != FormulaType::choice) {
        std::swap(left, right);
    }
    if (left.type != FormulaType::id && left.type != FormulaType::choice) {
        refuse(syntax, described(left.type == FormulaType::none ? right : left) + ", but only an id can be none");
    }
    if (right.type == FormulaType::none) {
        return combine(syntax, Operation::opposite, FormulaType::number, {left});
    }
    if (left.type == FormulaType::choice && right.type == FormulaType::text) {
        return runs(syntax, left, *right.syntax);
    }
    if (right.type != FormulaType::id && right.type != FormulaType::choice &&
        (right.syntax->kind != Syntax::literal || !right.syntax->literal.id())) {
        refuse(*right.syntax,
               described(right) + ", but " + described(left) +
                   (right.syntax->kind == Syntax::name ? R"(; an input for an id needs type = "id")" : ""));
    }
    return combine(syntax, Operation::same_id, FormulaType::number, {as_id(left), as_id(right)});
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::as_id(Part part) {
    FormulaNode node = compiler_.code_.nodes[part.node];
    if (part.type == FormulaType::choice) {
        node.operation = Operation::chosen_target;
    } else if (part.type == FormulaType::number) {
        node = {.number = 1, .id = *part.syntax->literal.id()};
    } else {
        return part;
    }
    return {{compiler_.add(node), FormulaType::id}, part.syntax};
}

/// Whether a priority runs the behavior of this name, or any of the type or on the step of this name.
FormulaCompiler::Checker::Part FormulaCompiler::Checker::runs(const FormulaSyntax& syntax, const Part& choice,
                                                              const FormulaSyntax& name) {
    const auto behavior = compiler_.behaviors_.find(name.word);
    const auto type = compiler_.types_.find(name.word);
    if (behavior == compiler_.behaviors_.end() && type == compiler_.types_.end()) {
        std::vector<std::string_view> known;
        for (const BehaviorSpec& one : compiler_.spec_.behaviors) {
            known.insert(known.end(), {one.name, one.type});
            known.insert(known.end(), one.steps.begin(), one.steps.end());
        }
        refuse(name, "unknown behavior or type " + quote(name.word) + suggest(name.word, known));
    }
    const auto is = [&](Operation operation, std::size_t position) {
        FormulaNode read = compiler_.code_.nodes[choice.node];
        read.operation = operation;
        const Part wanted{{compiler_.constant(static_cast<float>(position + 1))}};
        return combine(syntax, Operation::equal, FormulaType::number, {Part{{compiler_.add(read)}}, wanted});
    };
    const auto either = [&](const Part& first, const Part& second) {
        return combine(syntax, Operation::either, FormulaType::number, {first, second});
    };
    if (type == compiler_.types_.end()) {
        return is(Operation::chosen, behavior->second);
    }
    const Part of_type = either(is(Operation::chosen_type, type->second), is(Operation::chosen_step, type->second));
    return behavior == compiler_.behaviors_.end() ? of_type : either(is(Operation::chosen, behavior->second), of_type);
}

/// Makes `other` one of the values of `named`.
void FormulaCompiler::Checker::match_named(const Part& named, Part& other) {
    const std::vector<std::string>& values = *named.values;
    if (other.type == FormulaType::text) {
        const std::string& word = other.syntax->word;
        const auto position = find_value(values, word);
        if (!position) {
            const std::string hint = suggest(word, std::vector<std::string_view>{values.begin(), values.end()});
            refuse(*other.syntax, "unknown value " + quote(word) + (hint.empty() ? "; " + described(named) : hint));
        }
        other = {{compiler_.constant(static_cast<float>(*position)), FormulaType::named, &values}, other.syntax};
    } else if (other.type != FormulaType::named) {
        refuse(*other.syntax, described(other) + ", but " + described(named));
    } else if (other.values != named.values && *other.values != values) {
        refuse(*other.syntax, quoted(*other.syntax) + " and " + quoted(*named.syntax) +
                                  R"( must have the same "values", in the same order)");
    }
}

void FormulaCompiler::Checker::note_compared(const Part& part) {
    const FormulaNode& node = compiler_.code_.nodes[part.node];
    if (part.syntax->kind == Syntax::literal && part.syntax->literal.is_rounded()) {
        refuse(*part.syntax, rounded_whole_text(part.syntax->word));
    }
    if (node.operation == Operation::own_input) {
        compiler_.code_.compared.push_back({std::nullopt, node.index});
    } else if (node.operation == Operation::target_input) {
        compiler_.code_.compared.push_back({node.group, node.index});
    }
}

} // namespace reckon::detail
