#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>
#include <reckon/squad.hpp>

#include "server/squad_access.hpp"
#include "server/squad_claims.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace reckon {
namespace {

/// The input that an order sets, as one definition has it.
struct OrderedInput {
    const detail::InputRules* rules = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const InputSpec& spec() const { return rules->specs[index]; }
};

/// None if the definition lacks the input, or an edit has derived it.
std::optional<OrderedInput> input_of(const Order& order, const Definition& definition) {
    const auto index = order.input ? definition.index(order.input) : definition.index(order.target_input);
    if (!index) {
        return std::nullopt;
    }
    const detail::Program& program = definition.program();
    const auto group = definition.index(order.group);
    const detail::InputRules& rules = group ? program.groups[*group].rules : program.rules;
    return rules.is_ignored[*index] ? std::nullopt : std::optional{OrderedInput{&rules, *index}};
}

/// The value as the input holds it, or why the input cannot take it: every member's think would be refused.
Result<Value> order_value(const OrderedInput& input, const std::variant<Value, std::string_view>& given) {
    const InputSpec& spec = input.spec();
    if (detail::is_derived(spec)) {
        return Error{"the input " + detail::quote(spec.name) +
                     R"( is derived from its "value", so no order can set it)"};
    }
    const auto wrong_type = [&](const std::string& instead) {
        return Error{"an order for " + detail::quote(spec.name) + " needs " +
                     detail::type_text(spec.type, spec.values) + instead};
    };
    if (const auto* name = std::get_if<std::string_view>(&given)) {
        if (const auto position = detail::find_value(spec.values, *name)) {
            return Value{*position};
        }
        return wrong_type(", not " + detail::quote(*name));
    }
    const Value value = std::get<Value>(given);
    if (!detail::accepts(spec, value)) {
        return wrong_type("");
    }
    if (spec.type == InputType::id) {
        return value;
    }
    if (value.is_rounded() && input.rules->is_exact[input.index]) {
        return Error{detail::rounded_whole_text("the order's value")};
    }
    return detail::typed_value(spec.type, value.number());
}

/// An order's value in another definition, where a named value goes by its name. None if it has no place there.
std::optional<Value> carried_value(const Order& order, const Definition& from, const Definition& to) {
    const auto before = input_of(order, from);
    const auto now = input_of(order, to);
    if (!before || !now || detail::is_derived(now->spec())) {
        return std::nullopt;
    }
    if (!before->spec().values.empty() && !now->spec().values.empty()) {
        const std::string& name = before->spec().values[static_cast<std::size_t>(order.value.number())];
        const auto position = detail::find_value(now->spec().values, name);
        return position ? std::optional{Value{*position}} : std::nullopt;
    }
    return detail::accepts(now->spec(), order.value) ? std::optional{order.value} : std::nullopt;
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

Result<> Squad::give(Order order, OrderValue value) {
    follow_reload();
    const Definition& definition = *state_->definition;
    if (definition.name(order.input).empty() && definition.name(order.target_input).empty()) {
        return Error{"the order's input is not of this squad's definition"};
    }
    if (auto unexpired = check_unexpired(order, state_->clock); !unexpired) {
        return unexpired;
    }
    order.group = definition.program().names<TargetInputKind>().scope(order.target_input);
    const std::optional<OrderedInput> input = input_of(order, definition);
    if (!input) {
        return {};
    }
    const Result<Value> checked = order_value(*input, value);
    if (!checked) {
        return checked.errors();
    }
    order.value = checked.value();
    if (order.input) {
        cancel(order.input);
    } else {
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
    // While a reload is rolled out, the senses may be ahead of the squad or behind it.
    const bool is_same = senses.definition() == state_->definition;
    for (const Order& order : state_->orders) {
        const std::optional<Value> value =
            is_same ? order.value : carried_value(order, *state_->definition, *senses.definition());
        if (order.until <= now || !value) {
            continue;
        }
        if (order.input) {
            senses.set(order.input, *value);
        } else if (const auto target = senses.find_target(order.group, order.target)) {
            target->set(order.target_input, *value);
        }
    }
    if (is_same) {
        state_->claims.brief(bot, now, senses);
    } else {
        state_->claims.brief_across_reload(bot, now, senses);
    }
}

bool detail::SquadAccess::needs_senses(const Squad& squad, const Definition& definition) noexcept {
    return !squad.state_->orders.empty() || squad.state_->definition.get() != &definition;
}

std::optional<ClaimStatus> detail::SquadAccess::claim(const Squad& squad, BotId bot, Time now, BehaviorId behavior,
                                                      std::optional<TargetId> target) noexcept {
    return squad.state_->claims.status(bot, now, behavior, target);
}

std::uint32_t detail::SquadAccess::fallback_depth(const Squad& squad, BotId bot) noexcept {
    return squad.state_->claims.fallback_depth(bot);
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
    std::size_t kept = 0;
    for (Order order : state_->orders) {
        if (const std::optional<Value> value = carried_value(order, *state_->definition, *definition)) {
            order.value = *value;
            state_->orders[kept++] = order;
        }
    }
    state_->orders.resize(kept);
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
