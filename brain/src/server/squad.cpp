#include <reckon/internal/program.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>
#include <reckon/squad.hpp>

#include "server/keyed_list.hpp"
#include "server/squad_access.hpp"
#include "server/squad_claims.hpp"

#include <algorithm>
#include <string>
#include <utility>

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

// The keys of the orders. Those for the bots' own inputs have one target, in no group.
constexpr std::size_t by_target = 0;
constexpr std::size_t by_input = 1;

template <class Kind> std::uint64_t handle_bits(Handle<Kind> handle) noexcept {
    return std::uint64_t{handle.slot} << 32U | handle.tag;
}

detail::ListKey target_key(GroupId group, TargetId target) noexcept {
    return {handle_bits(group), target};
}

detail::ListKey input_key(InputId input, TargetInputId target_input) noexcept {
    return {handle_bits(input), handle_bits(target_input)};
}

} // namespace

struct Squad::State {
    explicit State(DefinitionPtr first) : definition(std::move(first)), claims(*definition) {}

    /// The position of the order for the same input and target. `HashChains::none` if there is none.
    [[nodiscard]] std::uint32_t find_order(const Order& like) const noexcept {
        return orders.find(by_target, target_key(like.group, like.target), [&](const Order& order) {
            return order.input == like.input && order.target_input == like.target_input;
        });
    }

    /// It looks only at the bot's own targets, so that the cost does not grow with the orders on others.
    void brief_orders(Time now, Senses& senses) const {
        const Definition& sensed = *senses.definition();
        const auto value_of = [&](const Order& order) -> std::optional<Value> {
            if (order.until <= now) {
                return std::nullopt;
            }
            // While a reload is rolled out, the senses may be ahead of the squad or behind it.
            return &sensed == definition.get() ? order.value : carried_value(order, *definition, sensed);
        };
        std::size_t on_targets = orders.all().size();
        orders.for_each(by_target, target_key({}, 0), [&](const Order& order) {
            --on_targets;
            if (const auto value = value_of(order)) {
                senses.set(order.input, *value);
            }
        });
        for (std::size_t group = 0; on_targets != 0 && group < sensed.groups().size(); ++group) {
            const GroupId id = sensed.groups()[group];
            const std::span<const TargetId> targets = senses.targets(id);
            for (std::size_t lane = 0; lane < targets.size(); ++lane) {
                orders.for_each(by_target, target_key(id, targets[lane]), [&](const Order& order) {
                    if (const auto value = value_of(order)) {
                        detail::SensesAccess::target(senses, group, lane).set(order.target_input, *value);
                    }
                });
            }
        }
    }

    /// Gives each order the time that it had left. If the clock is back from a jump, those that the jump ended return.
    void restart_orders(Time now) {
        if (elapsed(now, previous_clock) > limits::clock_jitter) {
            forget_orders(*clock);
        }
        for (Order& order : orders.all()) {
            if (order.until > *clock && order.until != forever) {
                order.until = after(now, elapsed(*clock, order.until));
            }
        }
    }

    void forget_orders(Time expired_by) noexcept {
        orders.erase_if([&](const Order& order) { return order.until <= expired_by; });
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
    detail::KeyedList<Order, 2> orders;
    detail::ClaimBook claims;
    std::optional<Time> clock; ///< None before the first `settle`.
    Time previous_clock{};     ///< At the `settle` before the last.
    std::uint64_t clock_went_back = 0;
};

Squad::Squad(DefinitionPtr definition) : state_(std::make_unique<State>(std::move(definition))) {}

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
    if (const std::uint32_t earlier = state_->find_order(order); earlier != detail::HashChains::none) {
        state_->orders.all()[earlier] = order;
    } else {
        state_->orders.push_back(order,
                                 {target_key(order.group, order.target), input_key(order.input, order.target_input)});
    }
    return {};
}

void Squad::cancel(InputId input) noexcept {
    state_->orders.erase_all(by_input, input_key(input, {}));
}

void Squad::cancel(TargetInputId input, std::optional<TargetId> target) noexcept {
    if (!target) {
        state_->orders.erase_all(by_input, input_key({}, input));
        return;
    }
    const GroupId group = state_->definition->program().names<TargetInputKind>().scope(input);
    if (const std::uint32_t order = state_->find_order({.target_input = input, .group = group, .target = *target});
        order != detail::HashChains::none) {
        state_->orders.erase(order);
    }
}

void Squad::brief(BotId bot, Time now, Senses& senses) const {
    if (!state_->orders.empty()) {
        state_->brief_orders(now, senses);
    }
    if (senses.definition() == state_->definition) {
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
    for (Order& order : state_->orders.all()) {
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
    state_->orders.erase_if([&](Order& order) {
        const std::optional<Value> value = carried_value(order, *state_->definition, *definition);
        order.value = value.value_or(order.value);
        return !value;
    });
    state_->definition = std::move(definition);
}

std::span<const Order> Squad::orders() const noexcept {
    return state_->orders.all();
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
