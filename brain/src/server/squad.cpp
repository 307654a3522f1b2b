#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>
#include <reckon/squad.hpp>

#include "server/squad_claims.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace reckon {
namespace {

GroupId group_of(const Definition& definition, TargetInputId input) {
    for (const GroupId group : definition.groups()) {
        const auto inputs = definition.inputs(group);
        if (std::find(inputs.begin(), inputs.end(), input) != inputs.end()) {
            return group;
        }
    }
    return {};
}

bool applies(const Order& order, const Definition& definition) {
    return order.input ? definition.index(order.input).has_value() : definition.index(order.target_input).has_value();
}

Result<> check_unexpired(const Order& order, std::optional<Time> clock) {
    if (order.duration && *order.duration <= Duration{}) {
        return Error{"an order's duration must be above 0, not " + detail::duration_text(*order.duration)};
    }
    if (clock && order.until <= *clock) {
        return Error{"the order has already expired: it ends at " + std::to_string(order.until.count()) +
                     " ms, and the squad's clock is at " + std::to_string(clock->count()) +
                     " ms; for a duration, use order_for"};
    }
    return {};
}

/// Whether an `equals` reads the input of an order that applies.
bool is_exact(const Order& order, const Definition& definition) {
    const detail::Program& program = definition.program();
    if (order.input) {
        return program.rules.is_exact[definition.index(order.input).value_or(0)];
    }
    const std::size_t group = definition.index(group_of(definition, order.target_input)).value_or(0);
    return program.groups[group].rules.is_exact[definition.index(order.target_input).value_or(0)];
}

} // namespace

struct Squad::State {
    /// Gives each order the time that it had left. If the clock is back from a jump, those that the jump ended return.
    void restart_orders(Time now) {
        if (elapsed(now, previous_clock) > limits::clock_jitter) {
            forget_orders(*clock);
        }
        for (Order& order : orders) {
            if (order.until > *clock && order.until != forever) {
                order.until = after(now, elapsed(*clock, order.until));
            }
        }
    }

    void forget_orders(Time expired_by) noexcept {
        std::erase_if(orders, [&](const Order& order) { return order.until <= expired_by; });
    }

    void follow_clock(Time now) {
        if (clock && elapsed(now, *clock) > limits::clock_jitter) {
            restart_orders(now);
            claims.restart(now);
            clock = now;
            ++clock_went_back;
        }
        previous_clock = clock.value_or(now);
        clock = std::max(previous_clock, now);
    }

    DefinitionPtr definition;
    std::vector<Order> orders;
    detail::ClaimBook claims;
    std::optional<Time> clock; ///< None before the first `settle`.
    Time previous_clock{};     ///< At the `settle` before the last.
    std::uint64_t clock_went_back = 0;
};

Squad::Squad(DefinitionPtr definition) : state_(std::make_unique<State>()) {
    rebind(std::move(definition));
}

Squad::Squad(Squad&& other) noexcept = default;
Squad& Squad::operator=(Squad&& other) noexcept = default;
Squad::~Squad() = default;

Result<> Squad::give(Order order, bool is_rounded) {
    follow_reload();
    const Definition& definition = *state_->definition;
    if (definition.name(order.input).empty() && definition.name(order.target_input).empty()) {
        return Error{"the order's input is not of this squad's definition"};
    }
    if (auto checked = check_unexpired(order, state_->clock); !checked) {
        return checked;
    }
    if (!applies(order, definition)) {
        return {};
    }
    if (is_rounded && is_exact(order, definition)) {
        return Error{detail::rounded_whole_text("the order's value")};
    }
    if (order.input) {
        cancel(order.input);
    } else {
        order.group = group_of(definition, order.target_input);
        cancel(order.target_input, order.target);
    }
    state_->orders.push_back(order);
    return {};
}

void Squad::cancel(InputId input) noexcept {
    std::erase_if(state_->orders, [&](const Order& order) { return input && order.input == input; });
}

void Squad::cancel(TargetInputId input, std::optional<TargetId> target) noexcept {
    std::erase_if(state_->orders, [&](const Order& order) {
        return input && order.target_input == input && (!target || order.target == *target);
    });
}

void Squad::brief(BotId bot, Time now, Senses& senses) const {
    for (const Order& order : state_->orders) {
        // While a reload is rolled out, the senses may be of a definition that does not have the input yet.
        if (order.until <= now || !applies(order, *senses.definition())) {
            continue;
        }
        if (order.input) {
            senses.set(order.input, order.value);
        } else if (const auto target = senses.find_target(order.group, order.target)) {
            target->set(order.target_input, order.value);
        }
    }
    state_->claims.brief(bot, now, senses);
}

void Squad::submit(BotId bot, const Thought& thought) {
    state_->claims.submit(bot, thought);
}

std::span<const Lease> Squad::settle(Time now) {
    follow_reload();
    state_->follow_clock(now);
    now = *state_->clock;
    for (Order& order : state_->orders) {
        if (order.duration) {
            order.until = after(now, *order.duration);
            order.duration.reset();
        }
    }
    // What a jump ahead has ended is kept for one more tick, in which the clock may return.
    const bool jumped = elapsed(state_->previous_clock, now) > limits::clock_jitter;
    state_->forget_orders(jumped ? state_->previous_clock : now);
    return state_->claims.settle(now);
}

void Squad::release(BotId bot) noexcept {
    state_->claims.release(bot);
}

void Squad::follow_reload() {
    if (state_->definition->program().is_replaced) {
        rebind(detail::current(state_->definition));
    }
}

void Squad::rebind(DefinitionPtr definition) {
    state_->claims.rebind(*definition);
    std::erase_if(state_->orders, [&](const Order& order) { return !applies(order, *definition); });
    state_->definition = std::move(definition);
}

std::span<const Order> Squad::orders() const noexcept {
    return state_->orders;
}

std::span<const Lease> Squad::leases() const noexcept {
    return state_->claims.leases();
}

std::uint64_t Squad::clock_went_back() const noexcept {
    return state_->clock_went_back;
}

const DefinitionPtr& Squad::definition() const noexcept {
    return state_->definition;
}

} // namespace reckon
