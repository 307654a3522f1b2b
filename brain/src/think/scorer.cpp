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

/// The first of a gate's bounds that is a lazy input not yet asked.
std::optional<std::size_t> unknown_bound(const CompiledConsideration& consideration, const float* own) {
    for (const Term& term : consideration.terms) {
        if (term.shape == Shape::comparison && !is_asked(own[term.second])) {
            return term.second;
        }
    }
    return std::nullopt;
}

RECKON_FLATTEN void read_histories(const ThinkContext& context, const Running& running, float* values) {
    for (const std::uint8_t position : running.behavior->packed_histories) {
        const CompiledConsideration& reader = running.behavior->plan.considerations[position];
        *values++ = history_value(
            reader, read_history(context, reader, *running.behavior, running.run->target, true, reader.horizon));
    }
}

} // namespace

Product Scorer::product_of(const TermList& list) const {
    const Term* terms = list.terms.data();
    return {terms, terms + list.own_terms, terms + list.terms.size(), context_.program.segments.data(), context_.own};
}

ScoringJob Scorer::job_for(std::size_t behavior) {
    const CompiledBehavior& compiled = context_.program.behaviors[behavior];
    return {compiled, context_.table(compiled), context_.running_of(behavior), required(behavior),
            has(culler_.open_priorities(), context_.policy.priority_of[behavior])
                ? context_.policy.weights[compiled.column]
                : 0};
}

float Scorer::score(std::size_t behavior) {
    const ScoringJob job = job_for(behavior);
    return score(job, 0, job.table.count);
}

float Scorer::score(const ScoringJob& job, std::size_t first, std::size_t count, float floor) {
    const ScorePlan& plan = job.compiled.plan;
    const TargetTable& table = job.table;
    const Kernel& kernel = context_.scratch.kernel;
    float* const scores = context_.scratch.scores.data();

    const TargetValues targets{table.values.data() + table.first_value(first), table.stride, count};
    float top = 0;
    const bool running_differs = job.running != nullptr && plan.running;
    if (!plan.is_staged && !running_differs && (job.gates == nullptr || job.gates->steps.empty())) {
        top = kernel.score(product_of(plan.starting), targets, job.weight, scores + first);
    } else {
        kernel.multiply(product_of(plan.starting), targets, scores + first);
        if (running_differs) {
            multiply_running(job, first, count);
        }
        floor = plan.factors.empty() ? floor : floor / plan.boost;
        apply_steps(job, first, count, floor);
        top = kernel.weigh(scores + first, count, job.weight);
        if (!plan.factors.empty()) [[unlikely]] {
            top = apply_factors(job, first, count, floor);
        }
    }

    if (job.running != nullptr) {
        for_each_lane(*job.running, [&](std::size_t lane) {
            if (lane - first < count) {
                before_momentum_ = scores[lane];
                scores[lane] = job.compiled.with_momentum(scores[lane],
                                                          plan.factors.empty() ? job.weight : perfect_score(job, lane));
            }
        });
    }
    return top;
}

void Scorer::begin_running() const {
    for (const Running& running : context_.running) {
        if (running.packed_state == nullptr) {
            continue;
        }
        std::array<float, lane_count> history; // NOLINT(cppcoreguidelines-pro-type-member-init): set where it is read.
        if (!running.behavior->packed_histories.empty()) {
            read_histories(context_, running, history.data());
        }
        const TargetTable& table = *running.table;
        context_.scratch.kernel.begin_one(*running.behavior->packed, context_.own,
                                          table.values.data() + table.first_value(running.first_lane), history.data(),
                                          *running.packed_state);
    }
}

void Scorer::shape_running() const {
    for (const Running& running : context_.running) {
        if (running.packed_state != nullptr) {
            context_.scratch.kernel.shape_one(*running.behavior->packed, *running.packed_state);
        }
    }
}

float Scorer::end_running(const Running& running) const {
    return context_.scratch.kernel.end_one(*running.behavior->packed, context_.program.segments.data(), context_.own,
                                           *running.packed_state, context_.policy.weights[running.behavior->column]);
}

RECKON_NOINLINE void Scorer::multiply_running(const ScoringJob& job, std::size_t first, std::size_t count) {
    const TargetTable& table = job.table;
    for_each_lane(*job.running, [&](std::size_t lane) {
        if (lane - first < count) {
            std::array<float, lane_count> block; // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
            context_.scratch.kernel.multiply(
                product_of(*job.compiled.plan.running),
                {table.values.data() + table.first_value(lane - lane % lane_count), table.stride, lane_count},
                block.data());
            context_.scratch.scores[lane] = block[lane % lane_count];
        }
    });
}

RECKON_FLATTEN void Scorer::apply_steps(const ScoringJob& job, std::size_t first, std::size_t count, float floor) {
    Scratch& scratch = context_.scratch;
    // Responses are at most 1, so a product under this can never reach the floor. The 0.999 allows for rounding.
    const float least = floor > 0 ? std::max(least_product, 0.999F * floor / job.weight) : least_product;
    for (std::size_t block = first; block < first + count; block += lane_count) {
        float* const products = &scratch.scores[block];
        const Mask live = scratch.kernel.at_least(products, std::min(first + count - block, lane_count), least);
        Mask unknown = 0;
        for (const ScorePlan* plan : {&job.compiled.plan, job.gates}) {
            for (std::size_t i = 0; live != 0 && plan != nullptr && i < plan->steps.size(); ++i) {
                const CompiledConsideration& consideration = plan->considerations[plan->steps[i]];
                const BlockInputs inputs = look_up(consideration, job, block, live, consideration.horizon);
                multiply_by(consideration, inputs, live & ~(inputs.waived | inputs.unknown), products);
                unknown |= inputs.unknown;
            }
        }
        scratch.upper_bound_lanes[block / lane_count] = static_cast<std::uint8_t>(unknown);
    }
}

void Scorer::multiply_by(const CompiledConsideration& consideration, const BlockInputs& inputs, Mask lanes,
                         float* products) const {
    if (consideration.terms.empty()) {
        for_each_bit(lanes, 0, [&](std::size_t lane) { products[lane] *= inputs.values[lane]; });
    }
    for (auto term = consideration.terms.begin(); lanes != 0 && term != consideration.terms.end(); ++term) {
        context_.scratch.kernel.apply(*term, context_.program.segments.data(), context_.own, inputs.values.data(),
                                      lanes, products);
    }
}

BlockInputs Scorer::look_up(const CompiledConsideration& consideration, const ScoringJob& job, std::size_t first,
                            Mask lanes, Duration reach) const {
    if (consideration.is_computed) [[unlikely]] {
        return compute(consideration, job, first, lanes, reach);
    }
    BlockInputs inputs;
    const auto is_running = [&](std::size_t lane) {
        return job.running != nullptr && job.running->run->target == job.table.ids[first + lane];
    };
    if (consideration.when != When::always || consideration.is_cooldown) {
        for_each_bit(lanes, 0, [&](std::size_t lane) {
            inputs.waived |= is_waived(consideration, is_running(lane)) ? bit(lane) : 0;
        });
    }
    if (is_history(consideration.source)) {
        for_each_bit(lanes, 0, [&](std::size_t lane) {
            inputs.durations[lane] = read_history(context_, consideration, job.compiled, job.table.ids[first + lane],
                                                  is_running(lane), reach);
            inputs.values[lane] = history_value(consideration, inputs.durations[lane]);
        });
    } else {
        for_each_bit(lanes, 0, [&](std::size_t lane) {
            inputs.values[lane] = input_value(consideration, job.compiled, first + lane);
            inputs.input_unknown |= consideration.lazy && !is_asked(inputs.values[lane]) ? bit(lane) : 0;
        });
    }
    const bool bound_unknown = consideration.lazy && unknown_bound(consideration, context_.own);
    inputs.unknown = (bound_unknown ? lanes : inputs.input_unknown) & ~inputs.waived;
    return inputs;
}

BlockReading Scorer::read(const CompiledConsideration& consideration, std::size_t behavior, std::size_t first) {
    const float* own = context_.own;
    const ScoringJob job = job_for(behavior);
    const std::size_t count = std::min(job.table.count - first, lane_count);
    const BlockInputs inputs = look_up(consideration, job, first, bit(count) - 1, limits::duration);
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
        context_.scratch.kernel.respond(term, context_.program.segments.data(), own, values.data(), one);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            all.x[lane] = one.x[lane];
            all.response[lane] *= one.response[lane];
            all.factor[lane] *= one.factor[lane];
        }
    }
    for (Mask rest = reading.waived | reading.unknown; rest != 0; rest &= rest - 1) {
        all.response[std::countr_zero(rest)] = all.factor[std::countr_zero(rest)] = 1;
    }
    if (consideration.is_computed) {
        read_computed(consideration, job, first, inputs, reading);
    }
    return reading;
}

float Scorer::input_value(const CompiledConsideration& consideration, const CompiledBehavior& behavior,
                          std::size_t lane) const {
    if (consideration.source == Source::own || !behavior.group) {
        return context_.own[consideration.input];
    }
    const TargetTable& table = SensesAccess::group(context_.senses, *behavior.group);
    return table.values[SensesAccess::offset(table, consideration.input, lane)];
}

void Scorer::rescore(Contender& contender) {
    const std::size_t first = contender.lane / lane_count * lane_count;
    const ScoringJob job = job_for(contender.behavior);
    score(job, first, std::min(job.table.count - first, lane_count));
    contender.score = context_.scratch.scores[contender.lane];
    contender.is_upper_bound = is_upper_bound(contender.behavior, contender.lane);
}

bool Scorer::try_refine(Contender& contender) {
    const float bound = contender.score;
    rescore(contender);
    if (!contender.is_upper_bound || contender.score < bound) {
        return true;
    }
    if (!ask_next(contender)) {
        return false;
    }
    rescore(contender);
    return true;
}

bool Scorer::try_settle(Contender& contender) {
    while (contender.is_upper_bound && contender.score >= context_.program.behaviors[contender.behavior].min_score) {
        if (!try_refine(contender)) {
            return false;
        }
    }
    return true;
}

/// The priority's `requires` go first, as one answer there may settle many behaviors; then the file's order.
bool Scorer::ask_next(const Contender& contender) {
    const CompiledBehavior& behavior = context_.program.behaviors[contender.behavior];
    for (const ScorePlan* plan : {required(contender.behavior), &behavior.plan}) {
        if (plan == nullptr) {
            continue;
        }
        for (const CompiledConsideration& consideration : plan->considerations) {
            if (!consideration.lazy || is_waived(consideration, contender.running)) {
                continue;
            }
            if (consideration.is_computed) {
                if (!evaluator_for(behavior).value(consideration.computed, contender.lane).is_known) {
                    return ask_for(consideration, contender);
                }
            } else if (!is_asked(input_value(consideration, behavior, contender.lane))) {
                return ask({consideration.source == Source::target ? behavior.group : std::nullopt, consideration.input,
                            contender.lane});
            } else if (const auto bound = unknown_bound(consideration, context_.own)) {
                return ask({std::nullopt, *bound});
            }
        }
    }
    return false;
}

bool Scorer::ask(const InputAt& at) {
    if (answered_ == nullptr || !answers_) {
        if (!unanswered_) {
            unanswered_ = SensesAccess::question(context_.senses, at);
        }
        return false;
    }
    has_asked_ = true;
    if (std::isnan(SensesAccess::ask(*answered_, at, answers_))) {
        culler_.note_nan_answer();
    }
    if (context_.program.needs_evaluator) {
        context_.scratch.evaluator.note_answer(at);
    }
    return true;
}

} // namespace reckon::detail
