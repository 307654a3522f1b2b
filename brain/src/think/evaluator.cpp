#include <reckon/internal/evaluator.hpp>

#include <reckon/brain.hpp>
#include <reckon/internal/inlining.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace reckon::detail {
namespace {

constexpr Computed not_known{0, false};
constexpr Computed not_a_number{std::numeric_limits<float>::quiet_NaN()};

Computed truth(bool holds) {
    return {holds ? 1.0F : 0.0F};
}

/// One NaN, one zero and no denormal, so that every platform has the same bits.
Computed result_of(float number) {
    return std::isnan(number) ? not_a_number : Computed{snap_to_zero(number)};
}

float to_float(double number) {
    const bool overflows = std::abs(number) > static_cast<double>(std::numeric_limits<float>::max());
    return static_cast<float>(overflows ? number * std::numeric_limits<double>::infinity() : number);
}

/// Both operands are known, and neither is NaN.
Computed calculate(Operation operation, const Computed& first, const Computed& second) {
    const float a = first.number;
    const float b = second.number;
    switch (operation) {
    case Operation::x_of:
        return result_of(position_of(first.id).x);
    case Operation::y_of:
        return result_of(position_of(first.id).y);
    case Operation::negate:
        return result_of(-a);
    case Operation::absolute:
        return result_of(std::abs(a));
    case Operation::root:
        return a < 0 ? not_a_number : result_of(std::sqrt(a));
    case Operation::hypotenuse:
        // The squares are exact as doubles. `std::hypot` differs between platforms.
        return result_of(to_float(std::sqrt(double{a} * a + double{b} * b)));
    case Operation::opposite:
        return truth(a == 0);
    case Operation::add:
        return result_of(a + b);
    case Operation::subtract:
        return result_of(a - b);
    case Operation::multiply:
        return result_of(a * b);
    case Operation::divide:
        return result_of(a / b);
    case Operation::least:
        return {std::min(a, b)};
    case Operation::greatest:
        return {std::max(a, b)};
    case Operation::less:
        return truth(a < b);
    case Operation::less_equal:
        return truth(a <= b);
    case Operation::equal:
        return truth(a == b);
    default:
        return truth(a != 0 && b != 0 && first.id == second.id);
    }
}

/// A sum that the order of its terms cannot change. Each part takes the floats of 16 exponents, which a double adds
/// exactly.
class ExactSum {
public:
    static_assert(limits::targets <= 1U << 13U);

    void add(float term) { parts_[std::bit_cast<std::uint32_t>(term) >> 27U & 15U] += static_cast<double>(term); }

    [[nodiscard]] float total() const { return to_float(std::accumulate(parts_.begin(), parts_.end(), 0.0)); }

private:
    std::array<double, 16> parts_{};
};

/// Whether each term of a call goes over a group again. An unknown term is worked out afresh after every answer, so
/// to look past one for a term that settles the call would take cubic time.
bool has_costly_terms(const FormulaNode& call, const FormulaCode& code) {
    return code.nodes[call.operand_ids[0]].is_pairwise || code.nodes[call.operand_ids[1]].is_pairwise;
}

} // namespace

void Evaluator::reserve(const Program& program, std::size_t targets) {
    kept_.resize(std::max(kept_.size(), program.formulas.kept_results));
    for (const FormulaNode& node : program.formulas.nodes) {
        if (node.operation == Operation::derived || node.is_over_group()) {
            entry_for(node, std::max<std::size_t>(targets, 1) - 1);
        }
    }
    completed_.resize(std::max(completed_.size(), program.defaults.size()));
}

const float* Evaluator::begin(const Senses& senses, const Policy& policy, BotId bot) {
    return begin(senses, policy, bot, senses.definition()->program().formulas);
}

const float* Evaluator::begin(const Senses& senses, const Policy& policy, BotId bot, const FormulaCode& code) {
    const Program& program = senses.definition()->program();
    const float* const given = SensesAccess::own(senses);
    reset(program, code, bot);
    if (program.traits.empty() && program.filled_inputs.empty()) {
        inputs_ = {senses, given};
        return given;
    }
    if (completed_.size() < program.defaults.size()) [[unlikely]] {
        completed_.resize(program.defaults.size());
    }
    float* const own = completed_.data();
    copy_blocks(given, program.defaults.size(), own);
    inputs_ = {senses, own};
    for (std::size_t i = 0; i < program.traits.size(); ++i) {
        float& trait = own[program.traits[i]];
        trait = is_asked(trait) ? trait : policy.values->traits[i];
    }
    for (const FilledInput& input : program.filled_inputs) {
        own[input.input] = filled(input);
    }
    return own;
}

void Evaluator::begin(const BotInputs& inputs, const Program& program, BotId bot) {
    reset(program, program.formulas, bot);
    inputs_ = inputs;
}

void Evaluator::reset(const Program& program, const FormulaCode& code, BotId bot) {
    program_ = &program;
    code_ = &code;
    bot_ = bot;
    if (kept_.size() < code.kept_results) [[unlikely]] {
        kept_.resize(code.kept_results);
    }
    forget_choices();
    begun_at_ = time_;
}

float Evaluator::filled(const FilledInput& input) {
    if (input.group) {
        return static_cast<float>(
            std::min(static_cast<std::uint32_t>(inputs_.targets(*input.group).size()), input.most));
    }
    const float number = value(input.formula, 0).number;
    // This NaN is not counted among the host's.
    return std::isnan(number) ? std::bit_cast<float>(not_asked_bits) : number;
}

void Evaluator::see_active(const Brain& brain, const Thought& thought) {
    for (const Decision& decision : thought.active) {
        const auto behavior = program_->names<BehaviorKind>().index(decision.behavior);
        const auto priority = program_->names<PriorityKind>().index(brain.priority(decision.behavior));
        if (behavior && priority) {
            admit(*priority, *behavior, decision.target.value_or(0), decision.step);
        }
    }
    see(~Mask{0});
}

void Evaluator::admit(std::size_t priority, std::size_t behavior, TargetId target, std::size_t step) {
    admitted_ |= bit(priority);
    choices_[priority] = {behavior, target, step};
}

void Evaluator::forget_choices() {
    admitted_ = seen_ = 0;
    chosen_at_ = ++time_;
}

void Evaluator::see(Mask priorities) {
    if ((priorities & admitted_) != seen_) {
        seen_ = priorities & admitted_;
        chosen_at_ = ++time_;
    }
}

void Evaluator::note_answer(const InputAt& at) {
    ++time_;
    if (!at.group && inputs_.own_values() == completed_.data()) {
        completed_[at.input] = SensesAccess::number(*inputs_.senses(), at);
    }
}

Computed Evaluator::value(NodeId id, std::size_t lane) {
    return work_out(code_->nodes[id], lane);
}

/// Most operands are numbers and inputs, and these take no call.
inline Computed Evaluator::operand(const FormulaNode& node, std::size_t position, std::size_t lane) {
    const FormulaNode& part = code_->nodes[node.operand_ids[position]];
    if (part.operation == Operation::constant) {
        return {part.number, true, part.id};
    }
    return part.operation <= Operation::target_input ? read(part, lane) : work_out(part, lane);
}

RECKON_NOINLINE Computed Evaluator::work_out(const FormulaNode& node, std::size_t lane) {
    if (node.operation >= Operation::x_of && node.operation <= Operation::same_id) {
        const Computed first = operand(node, 0, lane);
        const Computed second = node.operand_count > 1 ? operand(node, 1, lane) : first;
        // One that is not known has the number 0.
        if (std::isunordered(first.number, second.number)) [[unlikely]] {
            return not_a_number;
        }
        return first.is_known && second.is_known ? calculate(node.operation, first, second) : not_known;
    }
    switch (node.operation) {
    case Operation::constant:
        return {node.number, true, node.id};
    case Operation::own_input:
    case Operation::target_input:
        return read(node, lane);
    case Operation::target_id:
        return {1, true, inputs_.targets(node.group)[lane]};
    case Operation::outer:
        return value(node.operand_ids[0], outer_lane_);
    case Operation::bot_id:
        return {1, true, bot_};
    case Operation::chosen:
    case Operation::chosen_target:
    case Operation::chosen_type:
    case Operation::chosen_step:
        return choice(node);
    case Operation::both:
    case Operation::either:
        return connective(node, lane);
    case Operation::branch: {
        const Computed test = value(node.operand_ids[0], lane);
        return test.is_true() || test.is_false() ? value(node.operand_ids[test.is_true() ? 1 : 2], lane) : test;
    }
    default:
        return kept(node, lane);
    }
}

inline Computed Evaluator::read(const FormulaNode& node, std::size_t lane) const {
    const float number = node.reads_target ? inputs_.of_target(node.group, node.index, lane) : inputs_.own(node.index);
    if (std::isnan(number)) [[unlikely]] {
        return node.lazy && !is_asked(number) ? not_known : not_a_number;
    }
    if (node.is_id) [[unlikely]] {
        return {
            number, true,
            inputs_.id({node.reads_target ? std::optional<std::size_t>{node.group} : std::nullopt, node.index, lane})};
    }
    return {flushed(number)};
}

RECKON_NOINLINE Computed Evaluator::choice(const FormulaNode& node) const {
    if (!has(seen_, node.index)) {
        return {};
    }
    const Admitted& admitted = choices_[node.index];
    const CompiledBehavior& behavior = program_->behaviors[admitted.behavior];
    if (node.operation == Operation::chosen_target) {
        return {behavior.group ? 1.0F : 0.0F, true, admitted.target};
    }
    if (node.operation == Operation::chosen_step) {
        return {static_cast<float>(1 + program_->names<TypeKind>().index(behavior.type_at(admitted.step)).value_or(0))};
    }
    return {static_cast<float>(1 + (node.operation == Operation::chosen ? behavior.index : behavior.type))};
}

Evaluator::Kept& Evaluator::entry_for(const FormulaNode& node, std::size_t lane) {
    std::vector<Kept>& entries = kept_[node.index];
    const std::size_t position = node.is_over_group() && node.reads_target ? lane : 0;
    if (position >= entries.size()) [[unlikely]] {
        entries.resize(position + 1);
    }
    return entries[position];
}

RECKON_NOINLINE Computed Evaluator::kept(const FormulaNode& node, std::size_t lane) {
    Kept& entry = entry_for(node, lane);
    const std::uint64_t changed_at = node.priorities != 0 ? chosen_at_ : begun_at_;
    if (entry.time >= (entry.result.is_known ? changed_at : time_) && (!node.reads_target || entry.lane == lane)) {
        return entry.result;
    }
    entry = {node.operation == Operation::derived ? operand(node, 0, lane) : over_group(node, lane), time_, lane};
    return entry.result;
}

/// One side that settles it does so whatever the other is, NaN included.
RECKON_NOINLINE Computed Evaluator::connective(const FormulaNode& node, std::size_t lane) {
    const bool is_either = node.operation == Operation::either;
    const auto settles = [&](const Computed& side) { return is_either ? side.is_true() : side.is_false(); };
    const Computed first = operand(node, 0, lane);
    const Computed second = settles(first) ? first : operand(node, 1, lane);
    if (settles(second)) {
        return truth(is_either);
    }
    if (!first.is_known || !second.is_known) {
        return not_known;
    }
    return first.is_nan() || second.is_nan() ? not_a_number : truth(!is_either);
}

Computed Evaluator::any_of(const FormulaNode& node) {
    const std::size_t count = inputs_.targets(node.group).size();
    const bool stops_at_unknown = has_costly_terms(node, *code_);
    Computed result;
    for (std::size_t lane = 0; lane < count; ++lane) {
        const Computed test = operand(node, 1, lane);
        if (test.is_true()) {
            return truth(true);
        }
        if (!test.is_known && stops_at_unknown) {
            return not_known;
        }
        result = !test.is_known || (result.is_known && test.is_nan()) ? test : result;
    }
    return result;
}

/// Calls `take(term)` for each target that counts. The result is true, unless a term is NaN or is not known.
template <class Take> Computed Evaluator::fold(const FormulaNode& node, const Take& take) {
    bool is_known = true;
    for (std::size_t lane = 0, count = inputs_.targets(node.group).size(); lane < count; ++lane) {
        const Computed test = operand(node, 1, lane);
        if (test.is_false()) {
            continue;
        }
        const Computed term = test.is_true() ? operand(node, 0, lane) : test;
        if (term.is_nan()) {
            return not_a_number;
        }
        is_known = is_known && term.is_known;
        if (!is_known && has_costly_terms(node, *code_)) {
            break;
        }
        take(term.number);
    }
    return is_known ? truth(true) : not_known;
}

Computed Evaluator::over_group(const FormulaNode& node, std::size_t lane) {
    const std::size_t outermost = std::exchange(outer_lane_, lane);
    Computed result;
    if (node.operation == Operation::any_of) {
        result = any_of(node);
    } else if (node.operation == Operation::sum_of) {
        ExactSum sum;
        result = fold(node, [&](float term) { sum.add(term); });
        result = result.is_true() ? result_of(sum.total()) : result;
    } else {
        float least = std::numeric_limits<float>::infinity();
        float greatest = -least;
        result = fold(node, [&](float term) {
            least = std::min(least, term);
            greatest = std::max(greatest, term);
        });
        result = result.is_true() ? Computed{node.operation == Operation::least_of ? least : greatest} : result;
    }
    outer_lane_ = outermost;
    return result;
}

bool Evaluator::settle(NodeId id, std::size_t lane, const Ask& ask) {
    const FormulaNode& node = code_->nodes[id];
    if (!node.lazy || value(id, lane).is_known) {
        return true;
    }
    if (node.operand_count == 0) {
        return ask({node.reads_target ? std::optional<std::size_t>{node.group} : std::nullopt, node.index,
                    node.reads_target ? lane : 0});
    }
    if (node.is_over_group()) {
        const std::size_t outermost = std::exchange(outer_lane_, lane);
        const bool is_settled = settle_group(node, ask);
        outer_lane_ = outermost;
        return is_settled;
    }
    if (node.operation == Operation::outer) {
        return settle(node.operand_ids[0], outer_lane_, ask);
    }
    if (!settle(node.operand_ids[0], lane, ask)) {
        return false;
    }
    const bool takes_else = node.operation == Operation::branch && value(node.operand_ids[0], lane).is_false();
    return value(id, lane).is_known || settle(node.operand_ids[takes_else ? 2 : 1], lane, ask);
}

bool Evaluator::settle_group(const FormulaNode& node, const Ask& ask) {
    for (std::size_t lane = 0; lane < inputs_.targets(node.group).size(); ++lane) {
        if (!settle(node.operand_ids[1], lane, ask)) {
            return false;
        }
        const bool counts = value(node.operand_ids[1], lane).is_true();
        if (counts && node.operation == Operation::any_of) {
            return true;
        }
        if (counts && !settle(node.operand_ids[0], lane, ask)) {
            return false;
        }
    }
    return true;
}

Duration Evaluator::duration(const DurationSource& source) {
    return source.input ? std::clamp(Value{value(*source.input, 0).number}.duration(), source.shortest, source.longest)
                        : source.longest;
}

} // namespace reckon::detail
