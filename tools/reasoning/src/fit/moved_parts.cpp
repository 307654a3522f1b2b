#include "fit/moved_parts.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace reckon::detail {
namespace {

/// False if the gate has more than fixed bounds.
bool try_set_bounds(const Gate& gate, MovedPart& part) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    part.lowest = -endless;
    part.highest = endless;
    for (const GateComparison& comparison : comparisons(gate)) {
        if (!comparison.bound) {
            continue;
        }
        if (std::holds_alternative<std::string>(*comparison.bound)) {
            return false;
        }
        const auto* time = std::get_if<Duration>(&*comparison.bound);
        const double bound = time != nullptr ? static_cast<double>(time->count()) : std::get<float>(*comparison.bound);
        if (!comparison.below) {
            part.lowest = std::max(part.lowest, comparison.equal ? bound : std::nextafter(bound, endless));
        }
        if (!comparison.above) {
            part.highest = std::min(part.highest, comparison.equal ? bound : std::nextafter(bound, -endless));
        }
    }
    return !gate.is && gate.condition.empty();
}

Range range_in_numbers(const Curve& curve) {
    const auto* times = std::get_if<TimeRange>(&curve.range);
    return times != nullptr ? Range{Value{times->from}.number(), Value{times->to}.number()}
                            : std::get<Range>(curve.range);
}

} // namespace

MovedParts::MovedParts(const MovableNumbers& numbers)
    : numbers_(numbers), values_(numbers.originals()), weights_(values_), parts_(numbers.parts.size()),
      versions_(parts_.size(), 1) {
    start_conditions();
}

void MovedParts::start_conditions() {
    constexpr std::size_t room = 50'000;
    conditions_ = std::make_unique<Conditions>(numbers_.definition);
    most_nodes_ = numbers_.definition->program().formulas.nodes.size() + room;
    std::ranges::fill(parts_, std::nullopt);
}

void MovedParts::set(std::size_t number, float value) {
    if (std::exchange(values_[number], value) == value) {
        return;
    }
    const MovableNumber& known = numbers_.all[number];
    weights_[number] = known.inherits && !is_moved(number) ? values_[*known.inherits] : value;
    for (const std::size_t heir : known.heirs) {
        weights_[heir] = is_moved(heir) ? values_[heir] : value;
    }
    for (const std::size_t part : known.parts) {
        parts_[part].reset();
        ++versions_[part];
    }
    if (conditions_->code().nodes.size() > most_nodes_) {
        start_conditions();
    }
}

void MovedParts::set(const NumberValues& values) {
    for (std::size_t number = 0; number < values.size(); ++number) {
        set(number, values[number]);
    }
}

const MovedPart& MovedParts::make_part(std::size_t position) {
    const ScorePart& written = numbers_.parts[position];
    MovedPart& part = parts_[position].emplace();
    Consideration moved = written.consideration;
    for (const std::size_t number : written.numbers) {
        part.is_movable = part.is_movable || !numbers_.all[number].is_locked || is_moved(number);
        if (is_moved(number)) {
            set_number(moved, numbers_.all[number], values_[number]);
        }
    }
    const Formula* subject = conditions_->compiler().subject(moved, written.group);
    part.reads_choices = subject != nullptr && conditions_->code().nodes[subject->root.node].priorities != 0;
    if (const auto* curve = std::get_if<Curve>(&moved.rule)) {
        part.form = MovedPart::Form::curve;
        part.curve = curve_term(*curve, range_in_numbers(*curve), 0, 0, part.segments);
        part.node = part.reads_choices ? std::optional{subject->root.node} : std::nullopt;
        return part;
    }
    const Gate& gate = std::get<Gate>(moved.rule);
    part.factor = gate.factor;
    if (!part.reads_choices && try_set_bounds(gate, part)) {
        part.form = MovedPart::Form::bounds;
    } else if (subject != nullptr) {
        part.form = MovedPart::Form::formula;
        part.node = conditions_->compiler().test(subject->root, gate);
    }
    return part;
}

} // namespace reckon::detail
