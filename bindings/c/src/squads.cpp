// Members, orders and leases.

#include "definition_object.hpp"
#include "names.hpp"

#include <algorithm>
#include <tuple>

namespace reckon::c {
namespace {

/// `value_for` is `number_for` or `id_for`.
template <class Given, class ValueFor>
reckon_status give_order(reckon_squad squad, reckon_name name, TargetId target, Given given, const ValueFor& value_for,
                         Duration duration) noexcept {
    return call<SquadObject>(squad, [&](SquadObject& object) {
        const DefinitionPtr definition = object.owner->loaded();
        const AnyInput input = input_in(*definition, name);
        if (input.is_given) {
            const Value value = value_for(*definition, input, given);
            value_or_fail(input.own ? object.squad.order_for(input.own, value, duration)
                                    : object.squad.order_for(input.of_target, target, value, duration),
                          RECKON_BAD_ARGUMENT);
        }
    });
}

void release_departed(SquadObject& object) {
    const std::scoped_lock lock{object.owner->bots_mutex};
    const auto& brains = object.owner->brains;
    for (const BotId bot : object.departed) {
        // Another member may have its id by now.
        if (std::none_of(brains.lower_bound({bot, 0}), brains.upper_bound({bot, UINT64_MAX}),
                         [&](const auto& entry) { return entry.second->squad.get() == &object; })) {
            object.squad.release(bot);
        }
    }
    object.departed.clear();
}

bool is_before(const Lease& a, const Lease& b) noexcept {
    return std::tie(a.bot, a.behavior, a.target) < std::tie(b.bot, b.behavior, b.target);
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_squad_create(reckon_definition definition, reckon_squad* squad) {
    return create_in<SquadObject>(definition, squad, "squad");
}

reckon_status reckon_brain_set_squad(reckon_brain brain, reckon_squad squad) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        Ref<SquadObject> next =
            squad != 0 ? member_of<SquadObject>(*object.owner, squad, "the handle of the squad") : Ref<SquadObject>{};
        if (next.get() == object.squad.get()) {
            return;
        }
        if (object.squad) {
            object.squad->squad.release(object.brain.bot());
        }
        const std::scoped_lock lock{object.owner->bots_mutex};
        std::swap(object.squad, next);
        ++object.owner->row_changes;
    });
}

reckon_status reckon_squad_order(reckon_squad squad, reckon_name input, uint64_t target, double value,
                                 int64_t duration) {
    return give_order(squad, input, target, value, number_for, Duration{duration});
}

reckon_status reckon_squad_order_id(reckon_squad squad, reckon_name input, uint64_t target, uint64_t id, int32_t has_id,
                                    int64_t duration) {
    return give_order(squad, input, target, optional_id(id, has_id), id_for, Duration{duration});
}

reckon_status reckon_squad_cancel(reckon_squad squad, reckon_name input, uint64_t target, int32_t has_target) {
    return call<SquadObject>(squad, [&](SquadObject& object) {
        const AnyInput found = input_in(*object.owner->loaded(), input);
        if (found.own) {
            object.squad.cancel(found.own);
        } else {
            object.squad.cancel(found.of_target, optional_id(target, has_target));
        }
    });
}

reckon_status reckon_squad_settle(reckon_squad squad, int64_t now, uint32_t* new_leases) {
    return call<SquadObject>(squad, [&](SquadObject& object) {
        release_departed(object);
        const std::span<const Lease> granted = object.squad.settle(Time{now});
        object.new_leases.assign(granted.begin(), granted.end());
        std::sort(object.new_leases.begin(), object.new_leases.end(), is_before);
        set_if_wanted(new_leases, static_cast<std::uint32_t>(granted.size()));
    });
}

reckon_status reckon_squad_leases(reckon_squad squad, reckon_lease* leases, uint32_t capacity, uint32_t* count) {
    return call<SquadObject>(squad, [&](const SquadObject& object) {
        write_array(object.squad.leases(), leases, capacity, count, [&](const Lease& lease) {
            const bool is_new =
                std::binary_search(object.new_leases.begin(), object.new_leases.end(), lease, is_before);
            return reckon_lease{.behavior = to_name(lease.behavior),
                                .target = lease.target.value_or(0),
                                .bot = lease.bot,
                                .score = lease.score,
                                .has_target = static_cast<std::uint8_t>(lease.target.has_value()),
                                .is_new = static_cast<std::uint8_t>(is_new),
                                .reserved = {}};
        });
    });
}
