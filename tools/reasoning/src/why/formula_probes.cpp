// Finds the values of an input at which the comparisons and curves in formulas turn.

#include <reckon/internal/think_values.hpp>

#include "formula_reads.hpp"
#include "set_input.hpp"
#include "why/boundary.hpp"
#include "why/probes.hpp"
#include "why/trial.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <set>
#include <tuple>

namespace reckon::detail {
namespace {

constexpr std::size_t most_targets_followed = 16;
constexpr int input_grid_steps = 64;
constexpr int formula_curve_steps = 4;
/// An input without a range is tried up to this many doublings and halvings from its value.
constexpr int most_doublings = 16;

/// The positions of the targets that `target.NAME` and `outer.NAME` read.
struct Lanes {
    std::size_t target = 0;
    std::size_t outer = 0;
};

/// Two amounts, of which it matters which is greater. The input moves at least one.
struct Crossing {
    const Candidate* reader = nullptr;
    Lanes lanes{};
    NodeId first = 0;
    std::optional<NodeId> second{};
    float constant = 0; ///< In place of `second`.
};

bool has_declared_range(const Definition& definition, const InputAt& at) {
    const DefinitionSpec& written = definition.spec();
    return !(at.group ? written.groups[*at.group].inputs : written.inputs)[at.input].range.empty();
}

InputAt locate_input(const Senses& senses, const InputRef& input) {
    const Definition& definition = *senses.definition();
    if (input.input) {
        return {std::nullopt, definition.index(input.input).value()};
    }
    const GroupId group = definition.program().names<TargetInputKind>().scope(input.target_input);
    const std::span<const TargetId> targets = senses.targets(group);
    return {definition.index(group), definition.index(input.target_input).value(),
            static_cast<std::size_t>(std::ranges::find(targets, input.target) - targets.begin())};
}

class FormulaProbeFinder {
public:
    FormulaProbeFinder(Probes& probes, Trial& trial, const InputRef& input)
        : probes_(probes), trial_(trial), explanation_(trial.answer().explanation),
          definition_(*explanation_.definition), code_(definition_.program().formulas), input_(input),
          at_(locate_input(trial.senses(), input)), leaf_(code_.input(at_.group, at_.input).root.node),
          values_(explanation_, trial.senses()) {}

    void add(const Candidate& reader) {
        reader_ = &reader;
        const Lanes lanes{values_.lane_of(reader)};
        for (std::size_t i = 0; i < reader.readings.size(); ++i) {
            add(compiled_of(definition_, reader, i), lanes);
        }
        for (const NodeId root : timing_roots_of(compiled_of(definition_, reader))) {
            add_amount(root, lanes);
        }
    }

    void finish(float from) {
        if (!is_amount_) {
            return;
        }
        probes_.discrete = false;
        const std::vector<float> grid = make_grid(std::isfinite(from) ? from : 0);
        probes_.values.insert(probes_.values.end(), grid.begin(), grid.end());
        if (crossings_.empty()) {
            return;
        }
        Senses senses = trial_.senses();
        std::vector<std::partial_ordering> before;
        for (std::size_t i = 0; i < grid.size() && trial_.try_spend(1); ++i) {
            std::vector<std::partial_ordering> orders = orders_at(senses, grid[i], crossings_);
            for (std::size_t k = 0; k < before.size(); ++k) {
                if (orders[k] != before[k]) {
                    add_turn(senses, crossings_[k], grid[i - 1], grid[i], before[k]);
                }
            }
            before = std::move(orders);
        }
    }

private:
    [[nodiscard]] bool is_the_input(NodeId id) const {
        const FormulaNode& node = code_.nodes[id];
        const bool passes_on = node.operation == Operation::derived || node.operation == Operation::outer;
        return passes_on ? is_the_input(node.operand_ids[0]) : id == leaf_;
    }

    bool reads_input(NodeId id) {
        if (const auto known = reads_.find(id); known != reads_.end()) {
            return known->second;
        }
        const bool reads = id == leaf_ || std::ranges::any_of(code_.nodes[id].operands(),
                                                              [&](NodeId operand) { return reads_input(operand); });
        return reads_[id] = reads;
    }

    void add(const CompiledConsideration& consideration, Lanes lanes) {
        for (const TimeBound& bound : consideration.time_bounds) {
            add_amount(bound.source.input.value(), lanes);
        }
        if (consideration.grace && consideration.grace->input) {
            add_amount(*consideration.grace->input, lanes);
        }
        if (!(consideration.is_computed || consideration.is_filled) || consideration.subject == nullptr ||
            !reads_input(consideration.computed)) {
            return;
        }
        const auto* curve = std::get_if<Curve>(&consideration.spec->rule);
        if (curve == nullptr) {
            add_condition(consideration.computed, lanes);
            return;
        }
        add_amount(consideration.computed, lanes);
        const Range range = span_of(*curve);
        for (const double x : curve_probes(*curve, formula_curve_steps)) {
            const auto level = static_cast<float>(std::lerp(double{range.from}, double{range.to}, x));
            crossings_.push_back({reader_, lanes, consideration.computed, std::nullopt, level});
        }
    }

    /// A node of which it only matters whether it is 0.
    void add_condition(NodeId id, Lanes lanes) {
        if (is_the_input(id)) {
            probes_.bounds.push_back(0);
            probes_.values.push_back(1);
        } else {
            add_parts(id, lanes);
        }
    }

    void add_amount(NodeId id, Lanes lanes) {
        is_amount_ = is_amount_ || is_the_input(id);
        add_parts(id, lanes);
    }

    void add_parts(NodeId id, Lanes lanes) {
        const FormulaNode& node = code_.nodes[id];
        if (id == leaf_ || !reads_input(id) ||
            !visited_.emplace(id, node.reads_target ? lanes.target : 0, node.reads_outer ? lanes.outer : 0).second) {
            return;
        }
        const auto [first, second, third] = node.operand_ids;
        switch (node.operation) {
        case Operation::derived:
            return add_parts(first, lanes);
        case Operation::outer:
            return add_parts(first, {lanes.outer});
        case Operation::opposite:
        case Operation::both:
        case Operation::either:
            add_condition(first, lanes);
            return add_condition(node.operands().back(), lanes);
        case Operation::branch:
            add_condition(first, lanes);
            add_amount(second, lanes);
            return add_amount(third, lanes);
        case Operation::less:
        case Operation::less_equal:
        case Operation::equal:
            return add_comparison(node, lanes);
        case Operation::absolute:
            crossings_.push_back({reader_, lanes, first});
            break;
        case Operation::least:
        case Operation::greatest:
            crossings_.push_back({reader_, lanes, first, second});
            break;
        default:
            break;
        }
        if (node.is_over_group()) {
            return add_over_group(node, lanes.target);
        }
        for (const NodeId operand : node.operands()) {
            add_amount(operand, lanes);
        }
    }

    void add_over_group(const FormulaNode& node, std::size_t outer) {
        const auto add_member = [&](std::size_t lane) {
            add_amount(node.operand_ids[0], {lane, outer});
            add_condition(node.operand_ids[1], {lane, outer});
        };
        const bool is_its_group = at_.group == node.group;
        if (is_its_group) {
            add_member(at_.lane);
        }
        // An input of one member moves only that member's part, unless the call also reads it through `outer`.
        if (!is_its_group || (node.reads_target && outer == at_.lane)) {
            const std::size_t count = SensesAccess::group(trial_.senses(), node.group).count;
            for (std::size_t lane = 0; lane < std::min(count, most_targets_followed); ++lane) {
                add_member(lane);
            }
        }
    }

    void add_comparison(const FormulaNode& node, Lanes lanes) {
        NodeId first = node.operand_ids[0];
        NodeId second = node.operand_ids[1];
        if (is_the_input(second)) {
            std::swap(first, second);
        }
        if (!is_the_input(first) || reads_input(second)) {
            crossings_.push_back({reader_, lanes, first, second});
            add_amount(first, lanes);
            add_amount(second, lanes);
            return;
        }
        probes_.discrete = probes_.discrete && node.operation == Operation::equal;
        if (const Computed bound = values_.evaluator_for(*reader_).value_inside(second, lanes.target, lanes.outer);
            bound.is_known) {
            probes_.bounds.push_back(bound.number);
        }
    }

    /// Sorted values that span the input's range. Without one, they keep the sign that the input has.
    std::vector<float> make_grid(float from) {
        std::vector<float> grid{from};
        if (!has_declared_range(definition_, at_)) {
            probes_.range = {0, from < 0 ? std::min(from, -1.0F) : std::max(from, 1.0F)};
            for (int doublings = -most_doublings; doublings <= most_doublings; ++doublings) {
                grid.push_back(std::ldexp(probes_.range.to, doublings));
            }
        }
        for (int step = 0; step <= input_grid_steps; ++step) {
            grid.push_back(static_cast<float>(std::lerp(double{probes_.range.from}, double{probes_.range.to},
                                                        static_cast<double>(step) / input_grid_steps)));
        }
        std::erase_if(grid, [](float value) { return !std::isfinite(value); });
        std::ranges::sort(grid);
        return grid;
    }

    std::vector<std::partial_ordering> orders_at(Senses& senses, float value,
                                                 std::span<const Crossing> crossings) const {
        try_set_input(senses, input_, value);
        ThinkValues values{explanation_, senses};
        std::vector<std::partial_ordering> orders;
        for (const Crossing& crossing : crossings) {
            Evaluator& evaluator = values.evaluator_for(*crossing.reader);
            const auto value_of = [&](NodeId id) {
                return evaluator.value_inside(id, crossing.lanes.target, crossing.lanes.outer);
            };
            const Computed first = value_of(crossing.first);
            const Computed second = crossing.second ? value_of(*crossing.second) : Computed{crossing.constant};
            orders.push_back(first.is_known && second.is_known ? first.number <=> second.number
                                                               : std::partial_ordering::unordered);
        }
        return orders;
    }

    /// Adds the first value after `low` at which the crossing is no longer in this order.
    void add_turn(Senses& senses, const Crossing& crossing, float low, float high, std::partial_ordering order) {
        const Judge has_turned = [&](float value) {
            const bool turned = trial_.try_spend(1) && orders_at(senses, value, {&crossing, 1}).front() != order;
            return turned ? std::optional{Win{}} : std::nullopt;
        };
        if (const std::optional<Boundary> turn = nearest_boundary(low, {high}, has_turned)) {
            probes_.bounds.push_back(turn->winning);
        }
    }

    Probes& probes_;
    Trial& trial_;
    const Explanation& explanation_;
    const Definition& definition_;
    const FormulaCode& code_;
    InputRef input_;
    InputAt at_;
    NodeId leaf_;
    ThinkValues values_;
    const Candidate* reader_ = nullptr;
    bool is_amount_ = false; ///< A formula or a timer uses its size, and does not only compare it.
    std::map<NodeId, bool> reads_;
    std::set<std::tuple<NodeId, std::size_t, std::size_t>> visited_;
    std::vector<Crossing> crossings_;
};

} // namespace

void add_formula_probes(Probes& probes, Trial& trial, std::span<const std::size_t> readers, const InputRef& input,
                        float from) {
    FormulaProbeFinder finder{probes, trial, input};
    std::map<BehaviorId, std::size_t> followed;
    for (const std::size_t position : readers) {
        const Candidate& reader = trial.answer().explanation.candidates[position];
        if (++followed[reader.behavior] <= most_targets_followed || (!input.input && reader.target == input.target)) {
            finder.add(reader);
        }
    }
    finder.finish(from);
}

} // namespace reckon::detail
