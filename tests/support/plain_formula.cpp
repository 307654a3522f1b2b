#include "tests/support/plain_formula.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace reckon::test {
namespace {

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
constexpr int tightest = 8;

int precedence(const PlainFormula& formula) {
    static const std::map<std::string, int> operators{{"or", 1}, {"and", 2}, {"not", 3}, {"<", 4},  {"<=", 4},
                                                      {">", 4},  {">=", 4},  {"==", 4},  {"!=", 4}, {"in", 4},
                                                      {"+", 5},  {"-", 5},   {"*", 6},   {"/", 6},  {"neg", 7}};
    return operators.contains(formula.word) ? operators.at(formula.word) : tightest;
}

std::string bracketed(const PlainFormula& formula, int loosest) {
    return precedence(formula) < loosest ? '(' + to_text(formula) + ')' : to_text(formula);
}

std::string listed(const PlainFormula& formula, std::size_t first, std::string text) {
    for (std::size_t i = first; i < formula.operands.size(); ++i) {
        text += (text.empty() ? "" : ", ") + to_text(formula.operands[i]);
    }
    return text;
}

float snapped(double number) {
    const auto rounded = static_cast<float>(number);
    return std::abs(rounded) < 1e-30F ? 0 : rounded;
}

/// One that holds settles it, whatever the others are.
float any_holds(const std::vector<float>& tests) {
    if (std::any_of(tests.begin(), tests.end(), [](float test) { return test != 0 && !std::isnan(test); })) {
        return 1;
    }
    return std::any_of(tests.begin(), tests.end(), [](float test) { return std::isnan(test); }) ? no_number : 0;
}

float opposite(float test) {
    return std::isnan(test) ? no_number : static_cast<float>(test == 0);
}

float equal(const PlainValue& a, const PlainValue& b) {
    if (a.is_id) {
        return static_cast<float>(a.id && a.id == b.id);
    }
    return std::isnan(a.number) || std::isnan(b.number) ? no_number : static_cast<float>(a.number == b.number);
}

float over_group(const PlainFormula& formula, const PlainScope& scope) {
    std::vector<float> tests;
    std::vector<float> values;
    for (const PlainScope& target : scope.each(formula.group)) {
        tests.push_back(evaluate(formula.operands.back(), target).number);
        if (tests.back() != 0) {
            const float value = formula.operands.size() > 1 ? evaluate(formula.operands[0], target).number : 1;
            values.push_back(std::isnan(tests.back()) ? no_number : value);
        }
    }
    if (formula.word == "any") {
        return any_holds(tests);
    }
    double sum = 0;
    float least = std::numeric_limits<float>::infinity();
    float greatest = -least;
    for (const float value : values) {
        if (std::isnan(value)) {
            return no_number;
        }
        sum += value;
        least = std::min(least, value);
        greatest = std::max(greatest, value);
    }
    if (formula.word == "min" || formula.word == "max") {
        return formula.word == "min" ? least : greatest;
    }
    return snapped(sum);
}

/// None of the operands is NaN.
float arithmetic(const std::string& word, const std::vector<PlainValue>& operands) {
    const float a = operands.front().number;
    const float b = operands.back().number;
    if (word == "clamp") {
        return std::min(std::max(a, operands[1].number), b);
    }
    if (word == "min" || word == "max") {
        return word == "min" ? std::min(a, b) : std::max(a, b);
    }
    if (word == "sqrt" || word == "hypot") {
        return snapped(std::sqrt(word == "sqrt" ? a : double{a} * a + double{b} * b));
    }
    switch (word[0]) {
    case '<':
        return static_cast<float>(word == "<" ? a < b : a <= b);
    case '>':
        return static_cast<float>(word == ">" ? a > b : a >= b);
    case '+':
        return snapped(a + b);
    case '-':
        return snapped(a - b);
    case '*':
        return snapped(a * b);
    case '/':
        return snapped(a / b);
    default:
        return snapped(word == "neg" ? -a : std::abs(a));
    }
}

float operate(const std::string& word, const std::vector<PlainValue>& operands) {
    const PlainValue& a = operands.front();
    const PlainValue& b = operands.back();
    if (word == "or") {
        return any_holds({a.number, b.number});
    }
    if (word == "and") {
        return opposite(any_holds({opposite(a.number), opposite(b.number)}));
    }
    if (word == "not" || word == "!=") {
        return opposite(word == "not" ? a.number : equal(a, b));
    }
    if (word == "in" || word == "==") {
        std::vector<float> tests;
        std::transform(operands.begin() + 1, operands.end(), std::back_inserter(tests),
                       [&](const PlainValue& item) { return equal(a, item); });
        return any_holds(tests);
    }
    if (word == "if") {
        return std::isnan(a.number) ? no_number : operands[a.number != 0 ? 1 : 2].number;
    }
    const auto is_nan = [](const PlainValue& operand) { return std::isnan(operand.number); };
    return std::any_of(operands.begin(), operands.end(), is_nan) ? no_number : arithmetic(word, operands);
}

} // namespace

std::string to_text(const PlainFormula& formula) {
    const std::vector<PlainFormula>& operands = formula.operands;
    const int own = precedence(formula);
    if (operands.empty()) {
        return formula.word;
    }
    if (own == tightest) {
        return formula.word + '(' + listed(formula, 0, formula.group) + ')';
    }
    if (operands.size() == 1) {
        return (formula.word == "neg" ? "-" : "not ") + bracketed(operands[0], formula.word == "neg" ? tightest : own);
    }
    const std::string left = bracketed(operands[0], own == 4 ? own + 1 : own) + ' ' + formula.word + ' ';
    return left + (formula.word == "in" ? '[' + listed(formula, 1, "") + ']' : bracketed(operands[1], own + 1));
}

PlainValue evaluate(const PlainFormula& formula, const PlainScope& scope) {
    if (formula.operands.empty()) {
        return formula.constant ? PlainValue{*formula.constant} : scope.read(formula.word);
    }
    if (!formula.group.empty()) {
        return {over_group(formula, scope)};
    }
    std::vector<PlainValue> operands;
    operands.reserve(formula.operands.size());
    for (const PlainFormula& operand : formula.operands) {
        operands.push_back(evaluate(operand, scope));
    }
    return {operate(formula.word, operands)};
}

} // namespace reckon::test
