#include "state/carry.hpp"

#include <reckon/internal/brain_access.hpp>

#include "think/think_context.hpp"

#include <algorithm>
#include <utility>

namespace reckon {
namespace detail {
namespace {

/// Lists the runs that did not carry over, unless the host was never told of them.
void list_dropped(const BrainData& brain, const BrainData& next, Stops& stopped) {
    for (const Run& run : brain.runs.all()) {
        const auto is_same = [&](const Run& other) { return other.number == run.number; };
        if (!run.restored && std::ranges::none_of(next.runs.all(), is_same)) {
            stopped.push_back(
                {decision_of(brain.definition->program(), run), run.reported.value_or(StopReason::interrupted)});
        }
    }
}

template <class Item> void keep_room(const IndexedList<Item>& list, IndexedList<Item>& next) {
    if (next.capacity() < list.capacity()) {
        next.reallocate(list.capacity());
    }
}

/// A brain that was warm stays so.
void keep_room(const BrainData& brain, BrainData& next) {
    next.runs.reserve(brain.runs.capacity());
    keep_room(brain.history.records, next.history.records);
    if (const Extras* extras = brain.extras.get();
        extras != nullptr && extras->waits.capacity() + extras->pauses.capacity() + extras->lapses.capacity() != 0) {
        Extras& kept = next.extras.make();
        kept.waits.reserve(extras->waits.capacity());
        keep_room(extras->pauses, kept.pauses);
        kept.lapses.reserve(extras->lapses.capacity());
    }
}

} // namespace

Dropped carry(const Brain& brain, DefinitionPtr definition, Notes notes, Brain& moved) {
    const BrainData& data = BrainAccess::data(brain);
    std::optional<Carried> by_position = carry_by_position(data, definition, notes);
    Carried carried = by_position ? std::move(*by_position) : carry_by_name(brain, std::move(definition));
    Dropped dropped{.notes = std::move(carried.notes)};
    list_dropped(data, carried.data, dropped.stopped);
    keep_room(data, carried.data);

    // What the host reserved stays reserved, for the needs of the new definition.
    const Extras* extras = data.extras.get();
    const std::size_t stops = extras != nullptr ? extras->reserved_stops : 0;
    const std::size_t waits = extras != nullptr ? extras->reserved_waits : 0;
    BrainAccess::data(moved) = std::move(carried.data);
    if (stops > 0 || waits > 0) {
        moved.reserve(stops, waits);
    }
    return dropped;
}

} // namespace detail

Dropped Brain::rebind(DefinitionPtr definition) {
    return detail::carry(*this, std::move(definition), detail::Notes::wanted, *this);
}

} // namespace reckon
