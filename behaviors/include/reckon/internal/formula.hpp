#pragma once

#include <reckon/types/spec.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Formulas, compiled. Every value is a float: a flag is 1 or 0, a duration its milliseconds, a named value its
// position. An id is 1, or 0 for none, and has the id itself beside it.

namespace reckon::detail {

using NodeId = std::uint32_t;

enum class Operation : std::uint8_t {
    constant,
    own_input,
    target_input,
    target_id,
    bot_id,
    chosen,        ///< 1 plus the behavior that a priority runs, or 0.
    chosen_target, ///< The id of its target.
    chosen_type,   ///< 1 plus its type, or 0.
    chosen_step,   ///< 1 plus the type of the step that it is on, or 0.
    derived,       ///< Its operand, worked out once.
    outer,         ///< Its operand, for the target that is just outside the operation over a group that it is in.
    x_of,          ///< A coordinate of the position whose id is its operand.
    y_of,
    negate,
    absolute,
    root,
    opposite,
    add,
    subtract,
    multiply,
    divide,
    least,
    greatest,
    hypotenuse,
    less,
    less_equal,
    equal,
    same_id,
    both,
    either,
    branch,
    // Over a group. The operands are a value and a condition.
    sum_of,
    least_of,
    greatest_of,
    any_of,
};

struct FormulaNode {
    Operation operation = Operation::constant;
    std::uint8_t operand_count = 0;
    std::uint8_t group = 0; ///< Of a target's input, or of an operation over a group.
    bool reads_target = false;
    bool reads_outer = false;
    bool is_pairwise = false; ///< It goes over a group again for each target.
    bool lazy = false;
    bool is_id = false;          ///< Of an input.
    bool reads_group = false;    ///< It reads a value of every target of a group.
    std::uint8_t lazy_reads = 0; ///< The most lazy values that it may read: 2 stands for any more than one.
    std::uint32_t index = 0;     ///< Of the input or the priority; or where the result is kept, if it is.
    float number = 0;
    std::array<NodeId, 3> operand_ids{};
    std::uint64_t id = 0;
    std::uint64_t priorities = 0; ///< A bit for each whose choice it reads.

    [[nodiscard]] std::span<const NodeId> operands() const { return {operand_ids.data(), operand_count}; }
    [[nodiscard]] bool is_over_group() const { return operation >= Operation::sum_of; }
};

/// `text`, `none` and `choice` are those of a name in quotes, of `none` and of `chosen.PRIORITY`.
enum class FormulaType : std::uint8_t { number, duration, id, named, text, none, choice };

/// A node, and what its value means.
struct TypedNode {
    NodeId node = 0;
    FormulaType type = FormulaType::number;
    const std::vector<std::string>* values = nullptr; ///< If it is named.
};

/// A stretch of a formula's text that an explanation replaces by its value.
struct Mention {
    std::size_t begin = 0;
    std::size_t end = 0;
    TypedNode value;
};

struct Formula {
    TypedNode root;
    std::string text;
    std::vector<Mention> mentions; ///< In the order of the text.
};

/// An input, as a position among the bot's own or among a group's.
struct InputRead {
    std::optional<std::size_t> group;
    std::size_t input = 0;
    bool of_every_target = false; ///< It is read over the whole group, and not for the candidate's target alone.

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the code that the compiler writes.
    auto operator<=>(const InputRead&) const = default;
};

/// All the formulas of a definition.
struct FormulaCode {
    std::vector<FormulaNode> nodes;
    std::deque<Formula> formulas;
    std::size_t kept_results = 0;
    /// For the bot's own inputs and then for each group's: the formula of each. One that the host gives is its name.
    std::vector<std::vector<const Formula*>> inputs;
    std::vector<InputRead> compared; ///< The numbers that the host gives and that a formula tests for equality.

    [[nodiscard]] const Formula& input(std::optional<std::size_t> group, std::size_t input) const {
        return *inputs[group ? *group + 1 : 0][input];
    }

    /// The inputs that the host gives and that a node reads, through any derived ones. They are sorted.
    [[nodiscard]] std::vector<InputRead> reads(NodeId node) const;
};

} // namespace reckon::detail
