#include <reckon/squad.hpp>

#include "brain/src/squad_claims.hpp"

#include <algorithm>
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

} // namespace

struct Squad::State {
    DefinitionPtr definition;
    std::vector<Order> orders;
    detail::ClaimBook claims;
};

Squad::Squad(DefinitionPtr definition) : state_(std::make_unique<State>()) {
    rebind(std::move(definition));
}

Squad::Squad(Squad&& other) noexcept = default;
Squad& Squad::operator=(Squad&& other) noexcept = default;
Squad::~Squad() = default;

Result<> Squad::give(Order order) {
    const Definition& definition = *state_->definition;
    if (definition.name(order.input).empty() && definition.name(order.target_input).empty()) {
        return Error{"the order's input is not of this squad's definition; after a reload, rebind the squad"};
    }
    if (!applies(order, definition)) {
        return {};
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
    std::erase_if(state_->orders, [&](const Order& order) { return order.until <= now; });
    return state_->claims.settle(now);
}

void Squad::release(BotId bot) noexcept {
    state_->claims.release(bot);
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

const DefinitionPtr& Squad::definition() const noexcept {
    return state_->definition;
}

} // namespace reckon
