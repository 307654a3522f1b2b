#include "hunt/input_uses.hpp"

#include <reckon/internal/typed_input.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace reckon::detail::hunting {
namespace {

/// Bounds the work on a derived input that many formulas read.
constexpr std::uint8_t most_visits = 64;
constexpr double largest_hint = 1e30;

/// A value of a node that matters to something that reads the node.
struct Hint {
    enum class Sort : std::uint8_t { edge, equality, bend, scale };

    double value = 0;
    Sort sort = Sort::scale;
    bool is_direct = true; ///< No arithmetic lies between.

    [[nodiscard]] Hint moved_to(double other) const { return {other, sort, false}; }
};

Hint scale_hint(double value) {
    return {std::abs(value), Hint::Sort::scale, false};
}

class UseFinder {
public:
    explicit UseFinder(const Criteria& criteria) : criteria_(criteria), nodes_(criteria.code().nodes) {
        uses_.own.resize(criteria.program.resolved.inputs.size());
        for (const GroupSpec& group : criteria.program.resolved.groups) {
            uses_.groups.push_back({std::vector<InputUse>(group.inputs.size())});
        }
    }

    InputUses find() {
        // The second round passes on what the first has learned of an input to those that it is compared with.
        for (int round = 0; round < 2; ++round) {
            estimate();
            visits_.assign(nodes_.size(), 0);
            for (const std::vector<RuleCase>& rule : criteria_.rules) {
                for (const RuleCase& each : rule) {
                    if (each.condition) {
                        note_truth(*each.condition);
                    }
                }
            }
            std::for_each(nodes_.rbegin(), nodes_.rend(), [&](const FormulaNode& node) { note(node); });
            std::ranges::for_each(criteria_.behaviors, [&](const BehaviorCriteria& behavior) { note(behavior); });
        }
        return std::move(uses_);
    }

private:
    /// Null unless the node is an input that the host gives.
    InputUse* use_of(const FormulaNode& node) {
        if (node.operation == Operation::target_input) {
            return &uses_.groups[node.group].inputs[node.index];
        }
        return node.operation == Operation::own_input ? &uses_.own[node.index] : nullptr;
    }

    /// The node that this one only passes on.
    [[nodiscard]] const FormulaNode& source_of(NodeId id) const {
        while (nodes_[id].operation == Operation::derived || nodes_[id].operation == Operation::outer) {
            id = nodes_[id].operand_ids[0];
        }
        return nodes_[id];
    }

    void estimate() {
        fixed_.clear();
        sizes_.clear();
        for (const FormulaNode& node : nodes_) {
            fixed_.push_back(fixed_value(node));
            sizes_.push_back(std::min(fixed_.back() ? std::abs(*fixed_.back()) : size_of(node), largest_hint));
        }
    }

    [[nodiscard]] std::optional<double> fixed_value(const FormulaNode& node) const {
        if (node.operation == Operation::constant) {
            return node.number;
        }
        if (node.operand_count == 0 ||
            !std::ranges::all_of(node.operands(), [&](NodeId id) { return fixed_[id].has_value(); })) {
            return std::nullopt;
        }
        const double first = fixed_[node.operands().front()].value_or(0);
        const double second = fixed_[node.operands().back()].value_or(0);
        switch (node.operation) {
        case Operation::derived:
            return first;
        case Operation::negate:
            return -first;
        case Operation::add:
            return first + second;
        case Operation::subtract:
            return first - second;
        case Operation::multiply:
            return first * second;
        case Operation::divide:
            return second != 0 ? std::optional{first / second} : std::nullopt;
        default:
            return std::nullopt;
        }
    }

    double size_of(const FormulaNode& node) {
        if (const InputUse* use = use_of(node)) {
            return std::max(use->highest, declared_size(node));
        }
        if (node.operand_count == 0) {
            return 0;
        }
        const double first = sizes_[node.operand_ids[node.operation == Operation::branch ? 1 : 0]];
        const double second = sizes_[node.operands().back()];
        switch (node.operation) {
        case Operation::add:
            return first + second;
        case Operation::multiply:
            return first * second;
        case Operation::divide:
            return second != 0 ? first / second : first;
        case Operation::sum_of:
            return 4 * first;
        default:
            return node.is_over_group() ? first : std::max(first, second);
        }
    }

    [[nodiscard]] double declared_size(const FormulaNode& node) const {
        const DefinitionSpec& spec = criteria_.program.resolved;
        const bool is_own = node.operation == Operation::own_input;
        const InputSpec& input = (is_own ? spec.inputs : spec.groups[node.group].inputs)[node.index];
        float size = std::max({input.range.from, input.range.to, input.default_value.value_or(0)});
        for (const KindSpec& kind : spec.kinds) {
            if (const auto trait = kind.inputs.find(input.name); is_own && trait != kind.inputs.end()) {
                size = std::max(size, constant_of(trait->second, input.values).value_or(0));
            }
        }
        return size;
    }

    void note(const BehaviorCriteria& behavior) {
        for (const GateCriterion& gate : behavior.gates) {
            std::ranges::for_each(gate.parts, [&](const FormulaNode& part) { note(part); });
        }
        for (const auto& [subject, curve] : behavior.curves) {
            const double from = raw_at(*curve, 0);
            const double to = raw_at(*curve, 1);
            follow(subject, {from, Hint::Sort::bend});
            follow(subject, {to, Hint::Sort::bend});
            for (const Point& point : curve->points) {
                follow(subject, {raw_at(*curve, point.x), Hint::Sort::bend});
            }
            if (InputUse* use = use_of(nodes_[subject])) {
                use->has_unit_curve = use->has_unit_curve || (from == 0 && to == 1);
            }
        }
    }

    void note(const FormulaNode& node) {
        switch (node.operation) {
        case Operation::both:
        case Operation::either:
        case Operation::opposite:
            std::ranges::for_each(node.operands(), [&](NodeId id) { note_truth(id); });
            break;
        case Operation::branch:
            note_truth(node.operand_ids[0]);
            break;
        case Operation::less:
        case Operation::less_equal:
        case Operation::equal:
            note_side(node, 0);
            note_side(node, 1);
            break;
        case Operation::same_id:
            for (const NodeId id : node.operands()) {
                if (const FormulaNode& side = source_of(id); side.operation == Operation::target_id) {
                    uses_.groups[side.group].compares_ids = true;
                }
            }
            break;
        default:
            if (node.is_over_group()) {
                note_truth(node.operand_ids[1]);
            }
        }
    }

    void note_truth(NodeId id) {
        if (InputUse* use = use_of(source_of(id))) {
            use->is_truth = true;
        }
    }

    void note_side(const FormulaNode& comparison, std::size_t side) {
        const NodeId id = comparison.operand_ids[side];
        const NodeId other = comparison.operand_ids[1 - side];
        const std::optional<double> bound = fixed_[other];
        if (!bound) {
            follow(id, {sizes_[other], Hint::Sort::scale});
            return;
        }
        follow(id, {*bound, comparison.operation == Operation::equal ? Hint::Sort::equality : Hint::Sort::edge});
        // `x < 0` and `0 <= x` would be pointless if x were never negative.
        if (InputUse* use = use_of(source_of(id)); use != nullptr && *bound == 0) {
            use->is_signed =
                use->is_signed || comparison.operation == (side == 0 ? Operation::less : Operation::less_equal);
        }
    }

    static void record(InputUse& use, const Hint& hint) {
        use.lowest = std::min(use.lowest, hint.value);
        use.highest = std::max(use.highest, hint.value);
        use.leaves_unit_range = use.leaves_unit_range || (hint.is_direct && (hint.value < 0 || hint.value > 1));
        use.is_code = use.is_code || (hint.sort == Hint::Sort::equality && hint.is_direct && hint.value != 0);
        if (hint.sort != Hint::Sort::scale) {
            (hint.sort == Hint::Sort::bend ? use.bends : use.edges).insert(static_cast<float>(hint.value));
        }
    }

    void follow(NodeId id, const Hint& hint) {
        const FormulaNode& node = nodes_[id];
        if (fixed_[id] || std::isnan(hint.value) || std::abs(hint.value) > largest_hint) {
            return;
        }
        if (InputUse* use = use_of(node)) {
            record(*use, hint);
        } else if (visits_[id] < most_visits) {
            ++visits_[id];
            follow_operands(node, hint);
        }
    }

    void follow_operands(const FormulaNode& node, const Hint& hint) {
        const NodeId first = node.operand_ids[0];
        switch (node.operation) {
        case Operation::negate:
            return follow(first, hint.moved_to(-hint.value));
        case Operation::root:
            return follow(first, hint.moved_to(hint.value * hint.value));
        case Operation::absolute:
            if (use_of(source_of(first)) != nullptr) {
                follow(first, hint.moved_to(-hint.value));
            }
            return follow(first, hint.moved_to(hint.value));
        case Operation::add:
        case Operation::subtract:
        case Operation::multiply:
        case Operation::divide:
            follow_arithmetic(node, 0, hint);
            return follow_arithmetic(node, 1, hint);
        case Operation::x_of:
        case Operation::y_of: {
            double& coordinate = uses_.groups[nodes_[first].group].coordinate;
            coordinate = std::max(coordinate, std::abs(hint.value));
            return;
        }
        case Operation::sum_of:
            if (const double each = fixed_[first].value_or(0); each != 0) {
                uses_.groups[node.group].count = std::max(uses_.groups[node.group].count, hint.value / each);
            }
            return follow(first, hint.moved_to(hint.value));
        case Operation::branch:
            follow(node.operand_ids[1], hint.moved_to(hint.value));
            return follow(node.operand_ids[2], hint.moved_to(hint.value));
        case Operation::least:
        case Operation::greatest:
        case Operation::hypotenuse:
            follow(node.operand_ids[1], hint.moved_to(hint.value));
            [[fallthrough]];
        case Operation::derived:
        case Operation::outer:
        case Operation::least_of:
        case Operation::greatest_of:
            return follow(first, hint.moved_to(hint.value));
        default:
            return;
        }
    }

    /// Solves for one operand if the other is fixed. Otherwise it only guesses how large that operand has to be.
    void follow_arithmetic(const FormulaNode& node, std::size_t side, const Hint& hint) {
        const NodeId id = node.operand_ids[side];
        const NodeId other = node.operand_ids[1 - side];
        const bool is_sum = node.operation == Operation::add || node.operation == Operation::subtract;
        if (!fixed_[other] && is_sum) {
            return follow(id, scale_hint(std::abs(hint.value) + sizes_[other]));
        }
        const double known = fixed_[other].value_or(sizes_[other] > 0 ? sizes_[other] : 1);
        const auto quotient = [](double a, double b) { return b != 0 ? a / b : 0; };
        double solved = hint.value - known;
        if (node.operation == Operation::subtract) {
            solved = side == 0 ? hint.value + known : known - hint.value;
        } else if (node.operation == Operation::multiply) {
            solved = quotient(hint.value, known);
        } else if (node.operation == Operation::divide) {
            solved = side == 0 ? hint.value * known : quotient(known, hint.value);
        }
        follow(id, fixed_[other] && hint.sort != Hint::Sort::scale ? hint.moved_to(solved) : scale_hint(solved));
    }

    const Criteria& criteria_;
    const std::vector<FormulaNode>& nodes_;
    std::vector<std::optional<double>> fixed_; ///< For each node: its value, if no input changes that.
    std::vector<double> sizes_;                ///< For each node: roughly how large it gets.
    std::vector<std::uint8_t> visits_;
    InputUses uses_;
};

} // namespace

InputUses find_input_uses(const Criteria& criteria) {
    return UseFinder{criteria}.find();
}

} // namespace reckon::detail::hunting
