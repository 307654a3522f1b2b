// A brain's runs, kind, changes and saved state.

#include <reckon/internal/hosts.hpp>
#include <reckon/internal/reload.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/state_blob.hpp>

#include "decisions.hpp"
#include "definition_object.hpp"
#include "names.hpp"

#include <algorithm>
#include <limits>

static_assert(RECKON_MAX_ACTIVE == reckon::limits::active);

namespace reckon::c {
namespace {

/// A brain follows a reload in its next think, or here if it is given a name that the reload added.
template <class Id> Id id_for_brain(Brain& brain, reckon_name name) {
    if (!knows<Id>(*brain.definition(), name)) {
        const DefinitionPtr latest = detail::current(brain.definition());
        const std::string_view text = latest->name(id_in<Id>(*latest, name));
        Brain moved = brain;
        if (!moved.rebind(latest).stopped.empty()) {
            fail(RECKON_BAD_ARGUMENT, detail::quote(text) + " came with a reload that stops what this bot is doing; "
                                                            "let it think first, so that the stop is listed");
        }
        brain = std::move(moved);
    }
    return to_id<Id>(name);
}

template <class Change> reckon_status change_brain(reckon_brain brain, const Change& change) noexcept {
    return call<BrainObject>(brain,
                             [&](BrainObject& object) { value_or_fail(change(object.brain), RECKON_BAD_ARGUMENT); });
}

bool is_on_a_point(const Brain& brain, const Decision& decision) noexcept {
    const auto index = brain.definition()->index(decision.behavior);
    return index && detail::targets_positions(*brain.definition(), *index);
}

/// It checks for room first, since a stop that is not handed over is lost.
template <class StopAll>
reckon_status stop_brain(reckon_brain brain, reckon_decision* stopped, std::uint32_t capacity, std::uint32_t* count,
                         const StopAll& stop_all) noexcept {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        need_room(limits::active, stopped, capacity, count);
        write_array(stop_all(object), stopped, capacity, count,
                    [&](const Stop& stop) { return to_stop(stop, 0, is_on_a_point(object.brain, stop.decision)); });
    });
}

void free_claims(const BrainObject& object, BotId bot) noexcept {
    if (object.squad) {
        object.squad->squad.release(bot);
    }
}

} // namespace
} // namespace reckon::c

using namespace reckon;
using namespace reckon::c;

reckon_status reckon_brain_create(reckon_definition definition, uint64_t bot, uint64_t seed, reckon_brain* brain) {
    set_if_wanted(brain, reckon_brain{});
    return call<DefinitionObject>(definition, [&](DefinitionObject& owner) {
        reckon_brain& created = required(brain, "brain");
        auto made = std::make_unique<BrainObject>(object_of<DefinitionObject>(definition), bot, seed);
        BrainObject& object = *made;
        object.handle = add_object(ObjectType::brain, std::move(made));
        try {
            const std::scoped_lock lock{owner.bots_mutex};
            owner.brains.emplace(std::pair{bot, object.handle}, &object);
        } catch (...) {
            destroy_object(object.handle);
            throw;
        }
        created = object.handle;
    });
}

reckon_status reckon_brain_finish(reckon_brain brain, uint64_t run, int32_t outcome, int64_t now,
                                  int32_t* was_running) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        if (outcome != RECKON_DONE && outcome != RECKON_FAILED) {
            fail(RECKON_BAD_ARGUMENT, "`outcome` is " + std::to_string(outcome) + ", not RECKON_DONE or RECKON_FAILED");
        }
        const Decisions running = object.brain.running();
        const auto found =
            std::find_if(running.begin(), running.end(), [&](const Decision& one) { return one.run == run; });
        const bool ended =
            found != running.end() &&
            object.brain.finish(*found, outcome == RECKON_DONE ? Outcome::done : Outcome::failed, Time{now});
        set_if_wanted(was_running, ended ? 1 : 0);
    });
}

reckon_status reckon_brain_stop_all(reckon_brain brain, int64_t now, reckon_decision* stopped, uint32_t capacity,
                                    uint32_t* count) {
    return stop_brain(brain, stopped, capacity, count, [&](BrainObject& object) {
        free_claims(object, object.brain.bot());
        return object.brain.stop_all(Time{now});
    });
}

reckon_status reckon_brain_reset(reckon_brain brain, int64_t now, reckon_decision* stopped, uint32_t capacity,
                                 uint32_t* count) {
    return stop_brain(brain, stopped, capacity, count, [&](BrainObject& object) {
        free_claims(object, object.brain.bot());
        return object.brain.reset(Time{now});
    });
}

reckon_status reckon_brain_despawn(reckon_brain brain, int64_t now, reckon_decision* stopped, uint32_t capacity,
                                   uint32_t* count) {
    return stop_brain(brain, stopped, capacity, count, [&](BrainObject& object) {
        free_claims(object, object.brain.bot());
        const Stops stops = object.brain.stop_all(Time{now});
        forget(*object.owner, Time{now}, object.brain.bot());
        destroy_object(brain);
        return stops;
    });
}

reckon_status reckon_brain_running(reckon_brain brain, reckon_decision* running, uint32_t capacity, uint32_t* count) {
    return call<BrainObject>(brain, [&](const BrainObject& object) {
        write_array(object.brain.running(), running, capacity, count,
                    [&](const Decision& one) { return to_decision(one, 0, is_on_a_point(object.brain, one)); });
    });
}

reckon_status reckon_brain_get(reckon_brain brain, reckon_brain_info* info) {
    return call<BrainObject>(brain, [&](const BrainObject& object) {
        reckon_brain_info& filled = sized(info, "info");
        filled.bot = object.brain.bot();
        filled.kind = to_name(object.brain.kind());
        filled.next_ready = object.brain.next_ready().value_or(forever).count();
    });
}

reckon_status reckon_brain_set_kind(reckon_brain brain, reckon_name kind) {
    return change_brain(brain, [&](Brain& it) {
        return it.set_kind(kind != 0 ? std::optional{id_for_brain<KindId>(it, kind)} : std::nullopt);
    });
}

reckon_status reckon_brain_trait(reckon_brain brain, reckon_name input, double* value) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        const std::optional<Value> trait = object.brain.trait(id_for_brain<InputId>(object.brain, input));
        required(value, "value") = trait ? double{trait->number()} : std::numeric_limits<double>::quiet_NaN();
    });
}

reckon_status reckon_brain_set_enabled(reckon_brain brain, reckon_name set, int32_t enabled) {
    return change_brain(brain, [&](Brain& it) { return it.set_enabled(id_for_brain<SetId>(it, set), enabled != 0); });
}

reckon_status reckon_brain_is_enabled(reckon_brain brain, reckon_name set, int32_t* enabled) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        required(enabled, "enabled") = object.brain.is_enabled(id_for_brain<SetId>(object.brain, set)) ? 1 : 0;
    });
}

reckon_status reckon_brain_set_weight_scale(reckon_brain brain, reckon_name behavior, float scale) {
    return change_brain(brain,
                        [&](Brain& it) { return it.set_weight_scale(id_for_brain<BehaviorId>(it, behavior), scale); });
}

reckon_status reckon_brain_set_priority(reckon_brain brain, reckon_name behavior, reckon_name priority) {
    return change_brain(brain, [&](Brain& it) {
        const auto moved = id_for_brain<BehaviorId>(it, behavior);
        return it.set_priority(moved, id_for_brain<PriorityId>(it, priority));
    });
}

reckon_status reckon_brain_set_exclusion(reckon_brain brain, reckon_name first, reckon_name second, int32_t excluded) {
    return change_brain(brain, [&](Brain& it) {
        const auto one = id_for_brain<PriorityId>(it, first);
        return it.set_exclusion(one, id_for_brain<PriorityId>(it, second), excluded != 0);
    });
}

reckon_status reckon_brain_set_exclusive(reckon_brain brain, reckon_name priority, int32_t exclusive) {
    return change_brain(
        brain, [&](Brain& it) { return it.set_exclusive(id_for_brain<PriorityId>(it, priority), exclusive != 0); });
}

reckon_status reckon_brain_set_max_active(reckon_brain brain, uint32_t count) {
    return change_brain(brain, [&](Brain& it) { return it.set_max_active(count); });
}

reckon_status reckon_brain_clear_changes(reckon_brain brain) {
    return call<BrainObject>(brain, [](BrainObject& object) { object.brain.clear_changes(); });
}

reckon_status reckon_brain_save(reckon_brain brain, int64_t now, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return call<BrainObject>(brain, [&](const BrainObject& object) {
        write_array(save_state(object.brain, Time{now}), bytes, capacity, count,
                    [](char byte) { return static_cast<std::uint8_t>(byte); });
    });
}

reckon_status reckon_brain_load(reckon_brain brain, const uint8_t* bytes, uint32_t count, int64_t now, int64_t away,
                                uint32_t* dropped) {
    return call<BrainObject>(brain, [&](BrainObject& object) {
        if (away < 0) {
            fail(RECKON_BAD_ARGUMENT, "`away` is negative");
        }
        const std::string_view blob{reinterpret_cast<const char*>(array_of(bytes, count, "bytes").data()), count};
        // A state that was saved since a reload may have names that this brain has not met yet.
        Brain loaded = object.brain;
        if (const DefinitionPtr latest = object.owner->loaded(); latest != loaded.definition()) {
            static_cast<void>(loaded.rebind(latest));
        }
        const Dropped lost = value_or_fail(load_state(loaded, blob, Time{now}, Duration{away}), RECKON_BAD_DATA);
        std::string notes;
        for (const std::string& note : lost.notes) {
            notes += (notes.empty() ? "" : "\n") + note;
        }
        object.brain = std::move(loaded);
        object.list_again();
        object.set_message(notes);
        set_if_wanted(dropped, static_cast<std::uint32_t>(lost.notes.size()));
    });
}
