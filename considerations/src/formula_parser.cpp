#include <reckon/internal/formula_syntax.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "formula_tokens.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {
namespace {

/// From the loosest to the tightest.
enum class Binding : std::uint8_t { either, both, opposite, comparison, sum, product, sign };

struct Infix {
    std::string_view symbol;
    Syntax kind;
    Binding binding;
};

constexpr auto infixes = std::to_array<Infix>({{"or", Syntax::either, Binding::either},
                                               {"and", Syntax::both, Binding::both},
                                               {"<", Syntax::less, Binding::comparison},
                                               {"<=", Syntax::less_equal, Binding::comparison},
                                               {">", Syntax::greater, Binding::comparison},
                                               {">=", Syntax::greater_equal, Binding::comparison},
                                               {"==", Syntax::equal, Binding::comparison},
                                               {"!=", Syntax::not_equal, Binding::comparison},
                                               {"in", Syntax::in, Binding::comparison},
                                               {"not", Syntax::in, Binding::comparison},
                                               {"+", Syntax::add, Binding::sum},
                                               {"-", Syntax::subtract, Binding::sum},
                                               {"*", Syntax::multiply, Binding::product},
                                               {"/", Syntax::divide, Binding::product}});

/// What to write for a word or a bracket that other languages allow where a formula does not.
std::string_view foreign_syntax_hint(std::string_view previous, std::string_view word) {
    if (previous == "in") {
        return "; write x in [a, b]";
    }
    if (previous == "if" || word == "if") {
        return "; write if(condition, then, else)";
    }
    if (word == "where") {
        return "; write a comma before the condition";
    }
    if (word == "between") {
        return "; write a <= x and x <= b";
    }
    return word == "is" ? "; write == or !=" : "";
}

/// Its steps throw `BadResult`.
class FormulaParser {
public:
    explicit FormulaParser(std::string_view formula) : formula_(formula), tokens_(formula_tokens(formula)) {}

    FormulaSyntax parse() {
        FormulaSyntax root = expression(Binding::either);
        if (next().kind != TokenKind::end) {
            refuse_next("an operator or the end of the formula");
        }
        return root;
    }

private:
    [[nodiscard]] const FormulaToken& next() const { return tokens_[position_]; }

    [[nodiscard]] bool is_at(std::string_view symbol) const {
        return next().kind == TokenKind::symbol && next().word == symbol;
    }

    bool try_skip(std::string_view symbol) {
        const bool found = is_at(symbol);
        position_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view symbol) {
        if (!try_skip(symbol)) {
            refuse_next(quote(symbol));
        }
    }

    [[noreturn]] void refuse(std::size_t byte, std::string message) const {
        throw_bad_result({formula_error(formula_, byte, std::move(message))});
    }

    [[noreturn]] void refuse_next(const std::string& expected) const {
        const std::string_view found = formula_.substr(next().begin, next().end - next().begin);
        refuse(next().begin,
               "expected " + expected + (found.empty() ? ", but the formula ends" : ", not " + quote(found)) + hint());
    }

    /// For a token that follows a complete value.
    [[nodiscard]] std::string hint() const {
        if (position_ == 0) {
            return {};
        }
        const std::string_view foreign = foreign_syntax_hint(tokens_[position_ - 1].word, next().word);
        if (!foreign.empty() || tokens_[position_ - 1].kind != TokenKind::literal) {
            return std::string{foreign};
        }
        const std::string number{tokens_[position_ - 1].word};
        if (next().kind == TokenKind::name && parse_duration(number + std::string{next().word})) {
            return "; write a duration with no space, as in " + number + std::string{next().word};
        }
        return is_at(",") && nesting_ == 0 ? "; a decimal takes a point, as in 0.5" : "";
    }

    void check_depth(std::size_t depth, std::size_t byte) const {
        if (depth > limits::formula_depth) {
            refuse(byte, "the formula is nested too deeply: the limit is " + std::to_string(limits::formula_depth) +
                             "; move a part of it to a derived input");
        }
    }

    /// Completes a node that ends with the last token taken.
    FormulaSyntax finish(FormulaSyntax node) {
        node.end = tokens_[position_ - 1].end;
        for (const FormulaSyntax& operand : node.operands) {
            node.depth = std::max(node.depth, operand.depth + 1);
        }
        check_depth(node.depth, node.begin);
        if (++parts_ > limits::formula_parts) {
            refuse(tokens_[position_ - 1].begin,
                   "the formula has too many names, numbers and operators: the limit is " +
                       std::to_string(limits::formula_parts) + "; move a part of it to a derived input");
        }
        return node;
    }

    FormulaSyntax wrap(Syntax kind, std::size_t begin, FormulaSyntax operand) {
        FormulaSyntax node{.kind = kind, .begin = begin};
        node.operands.push_back(std::move(operand));
        return finish(std::move(node));
    }

    [[nodiscard]] const Infix* next_infix(Binding loosest) const {
        const auto found =
            std::find_if(infixes.begin(), infixes.end(), [&](const Infix& infix) { return is_at(infix.symbol); });
        return found != infixes.end() && found->binding >= loosest ? &*found : nullptr;
    }

    FormulaSyntax expression(Binding loosest) {
        check_depth(++nesting_, next().begin);
        FormulaSyntax left = operand(loosest);
        bool has_compared = false;
        while (const Infix* infix = next_infix(loosest)) {
            if (infix->binding == Binding::comparison && std::exchange(has_compared, true)) {
                refuse(next().begin, "comparisons do not chain; write a < b and b < c");
            }
            left = apply(*infix, std::move(left));
        }
        --nesting_;
        return left;
    }

    FormulaSyntax apply(const Infix& infix, FormulaSyntax left) {
        ++position_;
        const std::size_t begin = left.begin;
        FormulaSyntax node{.kind = infix.kind, .begin = begin};
        node.operands.push_back(std::move(left));
        if (infix.kind != Syntax::in) {
            node.operands.push_back(expression(static_cast<Binding>(static_cast<int>(infix.binding) + 1)));
            return finish(std::move(node));
        }
        if (infix.symbol == "not") {
            expect("in");
        }
        expect("[");
        add_list(node, "]");
        node = finish(std::move(node));
        return infix.symbol == "not" ? wrap(Syntax::opposite, begin, std::move(node)) : node;
    }

    void add_list(FormulaSyntax& node, std::string_view close) {
        do {
            node.operands.push_back(expression(Binding::either));
        } while (try_skip(",") && !is_at(close));
        expect(close);
    }

    FormulaSyntax operand(Binding loosest) {
        const std::size_t begin = next().begin;
        if (loosest <= Binding::opposite && try_skip("not")) {
            return wrap(Syntax::opposite, begin, expression(Binding::opposite));
        }
        if (try_skip("-")) {
            return wrap(Syntax::negate, begin, expression(Binding::sign));
        }
        if (try_skip("(")) {
            FormulaSyntax inner = expression(Binding::either);
            expect(")");
            if (!inner.operands.empty()) {
                inner.begin = begin;
                inner.end = tokens_[position_ - 1].end;
            }
            return inner;
        }
        if (next().kind == TokenKind::symbol || next().kind == TokenKind::end) {
            refuse_next("a number or a name");
        }
        const FormulaToken& token = tokens_[position_++];
        FormulaSyntax node{.begin = begin, .literal = token.literal, .word = std::string{token.word}};
        if (token.kind == TokenKind::name) {
            complete_name(node);
        } else if (token.kind == TokenKind::text) {
            node.kind = Syntax::text;
        }
        return finish(std::move(node));
    }

    void complete_name(FormulaSyntax& node) {
        node.kind = Syntax::name;
        if (try_skip("(")) {
            node.kind = Syntax::call;
            add_list(node, ")");
        } else if (try_skip(".")) {
            if (next().kind != TokenKind::name) {
                refuse_next("a name after the dot");
            }
            node.owner = std::exchange(node.word, std::string{tokens_[position_++].word});
        }
    }

    std::string_view formula_;
    std::vector<FormulaToken> tokens_;
    std::size_t position_ = 0;
    std::size_t nesting_ = 0;
    std::size_t parts_ = 0;
};

} // namespace

Error formula_error(std::string_view formula, std::size_t byte, std::string message) {
    return {.message = std::move(message),
            .offset = static_cast<std::uint32_t>(character_count(formula.substr(0, byte)))};
}

Result<FormulaSyntax> parse_formula(std::string_view formula) {
    if (formula.size() > limits::formula_bytes) {
        return formula_error(
            formula, 0, "the formula is too long: the limit is " + std::to_string(limits::formula_bytes) + " bytes");
    }
    try {
        return FormulaParser{formula}.parse();
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace reckon::detail
