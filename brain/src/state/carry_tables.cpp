#include "state/carry_tables.hpp"

#include <reckon/internal/hosts.hpp>

#include "state/history.hpp"

#include <algorithm>
#include <mutex>

namespace reckon::detail {
namespace {

template <class Kind> std::vector<std::optional<std::size_t>> positions_in(const Program& to, const Program& from) {
    std::vector<std::optional<std::size_t>> positions;
    for (const Handle<Kind> handle : from.names<Kind>().handles()) {
        positions.push_back(to.names<Kind>().index(to.names<Kind>().find(from.names<Kind>().name(handle))));
    }
    return positions;
}

void decide_entries(CarriedEntries& entries, HistoryMap map, bool is_kept, Duration before, Duration edited) {
    if (is_kept) {
        entries.kept |= map_bit(map);
    }
    if (!is_kept || edited < before) {
        entries.set_aside |= map_bit(map);
    }
}

CarriedBehavior carried_behavior(const Program& from, const CompiledBehavior& before, const Program& to,
                                 std::optional<std::size_t> position) {
    if (!position) {
        return {.entries = {.set_aside = map_bit(HistoryMap::behavior) | map_bit(HistoryMap::context) |
                                         map_bit(HistoryMap::failure)}};
    }
    const CompiledBehavior& edited = to.behaviors[*position];
    CarriedBehavior carried{.index = edited.index,
                            .is_kept = before.group.has_value() == edited.group.has_value(),
                            .has_same_steps = std::ranges::equal(executed_types(from.resolved.behaviors[before.index]),
                                                                 executed_types(to.resolved.behaviors[edited.index])),
                            .delay_shift = delay_shift(before, edited)};
    decide_entries(carried.entries, HistoryMap::behavior, true, before.keep_behavior, edited.keep_behavior);
    decide_entries(carried.entries, HistoryMap::context, carried.is_kept, before.keep_context, edited.keep_context);
    decide_entries(carried.entries, HistoryMap::failure, carried.is_kept && edited.first_retry > Duration{},
                   before.keep_failure, edited.keep_failure);
    return carried;
}

CarryTables make_tables(const Program& from, const DefinitionPtr& edited) {
    const Program& to = edited->program();
    CarryTables tables{.to = edited.get(),
                       .lifetime = edited,
                       .kinds = positions_in<BotKind>(to, from),
                       .sets = positions_in<SetKind>(to, from)};
    for (const auto position : positions_in<BehaviorKind>(to, from)) {
        tables.behaviors.push_back(carried_behavior(from, from.behaviors[tables.behaviors.size()], to, position));
    }
    for (const auto position : positions_in<TypeKind>(to, from)) {
        CarriedType type{static_cast<std::uint16_t>(position.value_or(0))};
        decide_entries(type.entries, HistoryMap::type, position.has_value(), from.keep_type[tables.types.size()],
                       position ? to.keep_type[*position] : Duration{});
        tables.types.push_back(type);
    }
    for (const std::string& subject : from.grace_subjects) {
        tables.grace_subjects.push_back(find_grace_subject(to, subject));
    }
    return tables;
}

} // namespace

const CarryTables& carry_tables(const Definition& from, const DefinitionPtr& to) {
    const Program& program = from.program();
    const std::scoped_lock lock{program.cache_mutex};
    for (const auto& tables : program.carry_tables) {
        if (tables->to == to.get() && !tables->lifetime.expired()) {
            return *tables;
        }
    }
    std::erase_if(program.carry_tables, [](const auto& tables) { return tables->lifetime.expired(); });
    return *program.carry_tables.emplace_back(std::make_shared<const CarryTables>(make_tables(program, to)));
}

Duration delay_shift(const CompiledBehavior& before, const CompiledBehavior& edited) {
    const auto is_fixed = [](const CompiledBehavior& behavior) {
        return !behavior.reads_input_for(Timing::shortest_delay) && !behavior.reads_input_for(Timing::longest_delay);
    };
    const auto middle = [](const CompiledBehavior& behavior) { return (behavior.delay.from + behavior.delay.to) / 2; };
    return is_fixed(before) && is_fixed(edited) ? middle(edited) - middle(before) : Duration{};
}

std::optional<std::uint32_t> find_grace_subject(const Program& program, const std::string& subject) {
    const std::vector<std::string>& subjects = program.grace_subjects;
    const auto found = std::lower_bound(subjects.begin(), subjects.end(), subject);
    if (found == subjects.end() || *found != subject) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(found - subjects.begin());
}

} // namespace reckon::detail
