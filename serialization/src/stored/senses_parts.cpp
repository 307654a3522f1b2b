#include "stored/senses_parts.hpp"

#include <reckon/internal/typed_input.hpp>

namespace reckon::detail {
namespace {

void write_ids(ByteWriter& out, const Senses& senses, const InputRules& rules, InputAt at) {
    for (const std::uint32_t input : rules.ids) {
        at.input = input;
        if (SensesAccess::number(senses, at) == 1) {
            out.number(SensesAccess::id(senses, at));
        }
    }
}

void read_ids(ByteReader& in, Senses& senses, const InputRules& rules, InputAt at) {
    for (const std::uint32_t input : rules.ids) {
        at.input = input;
        SensesAccess::set_id(senses, at, SensesAccess::number(senses, at) == 1 ? in.number() : 0);
    }
}

} // namespace

void check_stored(const InputSpec& input, float number) {
    if (!is_asked(number)) {
        return;
    }
    if (is_derived(input)) {
        bad_format("a derived input has a value");
    }
    if (input.type == InputType::id ? number != 0 && number != 1 : !accepts(input, typed_value(input.type, number))) {
        bad_format("an input has a value that its type does not take");
    }
}

void set_own_values(Senses& senses, std::span<const float> values) {
    const InputRules& rules = senses.definition()->program().rules;
    for (std::size_t input = 0; input < values.size(); ++input) {
        if (!is_plain(rules.specs[input])) [[unlikely]] {
            check_stored(rules.specs[input], values[input]);
        }
    }
    SensesAccess::set_own(senses, values);
}

void write_own_ids(ByteWriter& out, const Senses& senses) {
    write_ids(out, senses, senses.definition()->program().rules, {});
}

void read_own_ids(ByteReader& in, Senses& senses) {
    read_ids(in, senses, senses.definition()->program().rules, {});
}

void write_target_ids(ByteWriter& out, const Senses& senses, std::size_t group) {
    const TargetTable& table = SensesAccess::group(senses, group);
    for (std::size_t target = 0; !table.rules->ids.empty() && target < table.count; ++target) {
        write_ids(out, senses, *table.rules, {group, 0, target});
    }
}

void read_target_ids(ByteReader& in, Senses& senses, std::size_t group) {
    const TargetTable& table = SensesAccess::group(senses, group);
    for (std::size_t target = 0; !table.rules->ids.empty() && target < table.count; ++target) {
        read_ids(in, senses, *table.rules, {group, 0, target});
    }
}

} // namespace reckon::detail
