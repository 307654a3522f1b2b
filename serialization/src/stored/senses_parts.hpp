#pragma once

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/senses_access.hpp>

#include <cstddef>
#include <span>

// What whole senses and their changes are both stored with. All of these throw `FormatError`.

namespace reckon::detail {

inline void require_definition(const Senses& senses, const Definition& definition) {
    if (senses.definition().get() != &definition) {
        bad_format("the senses are not of the brain's definition");
    }
}

/// Throws unless senses can hold this number for the input.
void check_stored(const InputSpec& input, float number);

void set_own_values(Senses& senses, std::span<const float> values);

/// `added` are all the group's targets, and `value_of(input, target)` takes positions.
template <class ValueOf>
void set_target_values(Senses& senses, std::size_t group, const Senses::Targets& added, const ValueOf& value_of) {
    const auto& compiled = senses.definition()->program().groups[group];
    for (std::size_t input = 0; input < compiled.inputs.size(); ++input) {
        if (compiled.handle_cache.has(compiled.inputs[input])) [[likely]] {
            added.set(compiled.inputs[input], [&](std::size_t target) { return value_of(input, target); });
            continue;
        }
        for (std::size_t target = 0; target < SensesAccess::group(senses, group).count; ++target) {
            check_stored(compiled.rules.specs[input], value_of(input, target));
            SensesAccess::set_number(senses, {group, input, target}, value_of(input, target));
        }
    }
}

/// The ids of the id inputs that are not none. The values say which those are, so they are set before these are read.
void write_own_ids(ByteWriter& out, const Senses& senses);
void read_own_ids(ByteReader& in, Senses& senses);
void write_target_ids(ByteWriter& out, const Senses& senses, std::size_t group);
void read_target_ids(ByteReader& in, Senses& senses, std::size_t group);

} // namespace reckon::detail
