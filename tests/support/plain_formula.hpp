#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// The rules of docs/formulas.md, written plainly. They share no code with the parser or the evaluator.

namespace reckon::test {

/// A formula as a tree.
struct PlainFormula {
    /// An operator, a function, or for a leaf its text. `neg` is the sign.
    std::string word{};
    std::vector<PlainFormula> operands{};
    std::optional<float> constant{};
    std::string group{}; ///< For a function over a group, whose operands are its value, if it has one, and its test.
};

/// With no more brackets than precedence needs.
std::string to_text(const PlainFormula& formula);

/// An id has the number 1, or 0 if it is none.
struct PlainValue {
    float number = 0;
    std::optional<std::uint64_t> id{};
    bool is_id = false;
};

struct PlainScope {
    std::function<PlainValue(const std::string& name)> read;
    /// The same scope once for each target of a group.
    std::function<std::vector<PlainScope>(const std::string& group)> each;
};

PlainValue evaluate(const PlainFormula& formula, const PlainScope& scope);

} // namespace reckon::test
