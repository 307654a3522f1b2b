#include "think/scorer.hpp"

#include "think/history_input.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reckon::detail {
namespace {

double milliseconds(Duration duration) {
    return duration == forever ? std::numeric_limits<double>::infinity() : static_cast<double>(duration.count());
}

bool is_waived(When when, bool running) {
    return when == (running ? When::starting : When::running);
}

/// The first of a gate's bounds that is a lazy input not yet asked.
std::optional<std::size_t> unknown_bound(const CompiledConsideration& consideration, const float* own) {
    for (const Term& term : consideration.terms) {
        if (term.shape == Shape::comparison && !is_asked(own[term.second])) {
            return term.second;
        }
    }
    return std::nullopt;
}

RECKON_FLATTEN void read_histories(const Moment& moment, const Running& running, float* values) {
    for (const std::uint8_t position : running.behavior->abreast_histories) {
        const CompiledConsideration& reader = running.behavior->formula.considerations[position];
        *values++ = history_value(
            reader, read_history(moment, reader, *running.behavior, running.run->target, true, reader.horizon));
    }
}

} // namespace

Product Scorer::product_of(const TermList& list) const {
    const Term* terms = list.terms.data();
    return {terms, terms + list.own_terms, terms + list.terms.size(), moment_.program.segments.data(),
            SensesAccess::own(moment_.senses)};
}

Subject Scorer::subject(std::size_t behavior) {
    const CompiledBehavior& compiled = moment_.program.behaviors[behavior];
    return {compiled, moment_.table(compiled), moment_.running_of(behavior), required(behavior),
            has(sifter_.open_priorities(), moment_.policy.priority_of[behavior])
                ? moment_.policy.weights[compiled.place]
                : 0};
}

float Scorer::score(std::size_t behavior) {
    const Subject whole = subject(behavior);
    return score(whole, 0, whole.table.count);
}

float Scorer::score(const Subject& subject, std::size_t first, std::size_t count, float floor) {
    const Formula& formula = subject.compiled.formula;
    const TargetTable& table = subject.table;
    const Kernel& kernel = moment_.scratch.kernel;
    float* const scores = moment_.scratch.scores.data();

    const TargetValues targets{table.values.data() + table.first_value(first), table.stride, count};
    float top = 0;
    const bool running_differs = subject.running != nullptr && formula.running;
    if (formula.steps.empty() && !running_differs && (subject.gates == nullptr || subject.gates->steps.empty())) {
        top = kernel.score(product_of(formula.starting), targets, subject.weight, scores + first);
    } else {
        kernel.multiply(product_of(formula.starting), targets, scores + first);
        if (running_differs) {
            multiply_running(subject, first, count);
        }
        apply_steps(subject, first, count, floor);
        top = kernel.weigh(scores + first, count, subject.weight);
    }

    if (subject.running != nullptr) {
        for_each_lane(*subject.running, [&](std::size_t lane) {
            if (lane - first < count) {
                before_momentum_ = scores[lane];
                scores[lane] = subject.compiled.with_momentum(scores[lane], subject.weight);
            }
        });
    }
    return top;
}

void Scorer::begin_running() const {
    for (const Running& running : moment_.running) {
        if (running.underway == nullptr) {
            continue;
        }
        std::array<float, lane_count> history; // NOLINT(cppcoreguidelines-pro-type-member-init): set where it is read.
        if (!running.behavior->abreast_histories.empty()) {
            read_histories(moment_, running, history.data());
        }
        const TargetTable& table = *running.table;
        moment_.scratch.kernel.begin_one(*running.behavior->abreast, SensesAccess::own(moment_.senses),
                                         table.values.data() + table.first_value(running.first_lane), history.data(),
                                         *running.underway);
    }
}

void Scorer::shape_running() const {
    for (const Running& running : moment_.running) {
        if (running.underway != nullptr) {
            moment_.scratch.kernel.shape_one(*running.behavior->abreast, *running.underway);
        }
    }
}

float Scorer::end_running(const Running& running) const {
    return moment_.scratch.kernel.end_one(*running.behavior->abreast, moment_.program.segments.data(),
                                          SensesAccess::own(moment_.senses), *running.underway,
                                          moment_.policy.weights[running.behavior->place]);
}

RECKON_NOINLINE void Scorer::multiply_running(const Subject& subject, std::size_t first, std::size_t count) {
    const TargetTable& table = subject.table;
    for_each_lane(*subject.running, [&](std::size_t lane) {
        if (lane - first < count) {
            std::array<float, lane_count> block; // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
            moment_.scratch.kernel.multiply(
                product_of(*subject.compiled.formula.running),
                {table.values.data() + table.first_value(lane - lane % lane_count), table.stride, lane_count},
                block.data());
            moment_.scratch.scores[lane] = block[lane % lane_count];
        }
    });
}

RECKON_FLATTEN void Scorer::apply_steps(const Subject& subject, std::size_t first, std::size_t count, float floor) {
    Scratch& scratch = moment_.scratch;
    // No factor lifts a product that is under this to the floor, and no lazy input does. The share covers roundings.
    const float least = floor > 0 ? std::max(least_product, 0.999F * floor / subject.weight) : least_product;
    for (std::size_t block = first; block < first + count; block += lane_count) {
        float* const products = &scratch.scores[block];
        const Mask live = scratch.kernel.at_least(products, std::min(first + count - block, lane_count), least);
        Mask unknown = 0;
        for (const Formula* formula : {&subject.compiled.formula, subject.gates}) {
            for (std::size_t i = 0; live != 0 && formula != nullptr && i < formula->steps.size(); ++i) {
                const CompiledConsideration& consideration = formula->considerations[formula->steps[i]];
                const BlockInputs inputs = look_up(consideration, subject, block, live, consideration.horizon);
                multiply_by(consideration, inputs, live & ~(inputs.waived | inputs.unknown), products);
                unknown |= inputs.unknown;
            }
        }
        scratch.doubts[block / lane_count] = static_cast<std::uint8_t>(unknown);
    }
}

void Scorer::multiply_by(const CompiledConsideration& consideration, const BlockInputs& inputs, Mask lanes,
                         float* products) const {
    if (consideration.terms.empty()) {
        for_each_bit(lanes, 0, [&](std::size_t lane) { products[lane] *= inputs.values[lane]; });
    }
    for (auto term = consideration.terms.begin(); lanes != 0 && term != consideration.terms.end(); ++term) {
        moment_.scratch.kernel.apply(*term, moment_.program.segments.data(), SensesAccess::own(moment_.senses),
                                     inputs.values.data(), lanes, products);
    }
}

BlockInputs Scorer::look_up(const CompiledConsideration& consideration, const Subject& subject, std::size_t first,
                            Mask lanes, Duration reach) const {
    BlockInputs inputs;
    for_each_bit(lanes, 0, [&](std::size_t lane) {
        const TargetId target = subject.table.ids[first + lane];
        const bool is_running = subject.running != nullptr && subject.running->run->target == target;
        inputs.waived |= is_waived(consideration.when, is_running) || (waives_cooldowns_ && consideration.is_cooldown)
                             ? bit(lane)
                             : 0;
        if (is_history(consideration.source)) {
            inputs.durations[lane] = read_history(moment_, consideration, subject.compiled, target, is_running, reach);
            inputs.values[lane] = history_value(consideration, inputs.durations[lane]);
        } else {
            inputs.values[lane] = input_value(consideration, subject.compiled, first + lane);
            inputs.input_unknown |= consideration.lazy && !is_asked(inputs.values[lane]) ? bit(lane) : 0;
        }
    });
    const bool bound_unknown = consideration.lazy && unknown_bound(consideration, SensesAccess::own(moment_.senses));
    inputs.unknown = (bound_unknown ? lanes : inputs.input_unknown) & ~inputs.waived;
    return inputs;
}

BlockReading Scorer::read(const CompiledConsideration& consideration, std::size_t behavior, std::size_t first) {
    const float* own = SensesAccess::own(moment_.senses);
    const Subject whole = subject(behavior);
    const std::size_t count = std::min(whole.table.count - first, lane_count);
    const BlockInputs inputs = look_up(consideration, whole, first, bit(count) - 1, limits::duration);
    const auto& values = inputs.values;

    BlockReading reading{.waived = inputs.waived, .input_unknown = inputs.input_unknown, .unknown = inputs.unknown};
    for (std::size_t lane = 0; lane < count; ++lane) {
        reading.raw[lane] = is_history(consideration.source) ? milliseconds(inputs.durations[lane]) : values[lane];
    }

    // Only a gate has other than one term: on a history input none, as its value is already its verdict.
    Responses& all = reading.responses;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        all.response[lane] = all.factor[lane] = consideration.terms.empty() ? values[lane] : 1;
    }
    for (const Term& term : consideration.terms) {
        Responses one; // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
        moment_.scratch.kernel.respond(term, moment_.program.segments.data(), own, values.data(), one);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            all.x[lane] = one.x[lane];
            all.response[lane] *= one.response[lane];
            all.factor[lane] *= one.factor[lane];
        }
    }
    for (Mask rest = reading.waived | reading.unknown; rest != 0; rest &= rest - 1) {
        all.response[std::countr_zero(rest)] = all.factor[std::countr_zero(rest)] = 1;
    }
    return reading;
}

float Scorer::input_value(const CompiledConsideration& consideration, const CompiledBehavior& behavior,
                          std::size_t lane) const {
    if (consideration.source == Source::own || !behavior.group) {
        return SensesAccess::own(moment_.senses)[consideration.input];
    }
    const TargetTable& table = SensesAccess::group(moment_.senses, *behavior.group);
    return table.values[SensesAccess::offset(table, consideration.input, lane)];
}

void Scorer::rescore(Contender& contender) {
    const std::size_t first = contender.lane / lane_count * lane_count;
    const Subject whole = subject(contender.behavior);
    score(whole, first, std::min(whole.table.count - first, lane_count));
    contender.score = moment_.scratch.scores[contender.lane];
    contender.in_doubt = in_doubt(contender.behavior, contender.lane);
}

bool Scorer::refine(Contender& contender) {
    const float bound = contender.score;
    rescore(contender);
    if (!contender.in_doubt || contender.score < bound) {
        return true;
    }
    if (!ask_next(contender)) {
        return false;
    }
    rescore(contender);
    return true;
}

bool Scorer::settle(Contender& contender) {
    while (contender.in_doubt && contender.score >= moment_.program.behaviors[contender.behavior].min_score) {
        if (!refine(contender)) {
            return false;
        }
    }
    return true;
}

/// The priority's `requires` go first, as one answer there may settle many behaviors; then the file's order.
bool Scorer::ask_next(const Contender& contender) {
    const CompiledBehavior& behavior = moment_.program.behaviors[contender.behavior];
    for (const Formula* formula : {required(contender.behavior), &behavior.formula}) {
        if (formula == nullptr) {
            continue;
        }
        for (const CompiledConsideration& consideration : formula->considerations) {
            if (!consideration.lazy || is_waived(consideration.when, contender.running)) {
                continue;
            }
            if (!is_asked(input_value(consideration, behavior, contender.lane))) {
                return ask(consideration.source == Source::target ? behavior.group : std::nullopt, consideration.input,
                           contender.lane);
            }
            if (const auto bound = unknown_bound(consideration, SensesAccess::own(moment_.senses))) {
                return ask(std::nullopt, *bound, 0);
            }
        }
    }
    return false;
}

bool Scorer::ask(std::optional<std::size_t> group, std::size_t input, std::size_t lane) {
    if (answered_ == nullptr || !answers_) {
        if (!unanswered_) {
            unanswered_ = SensesAccess::question(moment_.senses, group, input, lane);
        }
        return false;
    }
    has_asked_ = true;
    if (std::isnan(SensesAccess::ask(*answered_, group, input, lane, answers_))) {
        sifter_.suspect_all();
    }
    return true;
}

} // namespace reckon::detail
