#include "stored/value_changes.hpp"

#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/typed_input.hpp>

#include "stored/chunks.hpp"
#include "stored/senses_parts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

namespace reckon::detail {
namespace {

static_assert(row_size == lane_count);

constexpr std::size_t words_per_id = sizeof(TargetId) / sizeof(std::uint32_t);
/// How far a target is looked for, either way from where it is expected. One that has moved further counts as new.
constexpr std::size_t search_reach = 32;

constexpr std::size_t rows_for(std::size_t count) noexcept {
    return (count + row_size - 1) / row_size;
}

std::size_t own_words(const Program& program) noexcept {
    return rows_for(program.resolved.inputs.size()) * row_size;
}

/// One group's part of the words. `Word` may be const.
template <class Word> struct GroupWords {
    Word* start = nullptr;
    std::size_t inputs = 0;

    [[nodiscard]] std::size_t count() const noexcept { return *start; }
    [[nodiscard]] Word* ids() const noexcept { return start + 1; }
    [[nodiscard]] Word* values() const noexcept { return ids() + words_per_id * count(); }
    [[nodiscard]] Word* end() const noexcept { return values() + rows_for(count()) * inputs * row_size; }

    [[nodiscard]] TargetId id(std::size_t target) const noexcept {
        TargetId found = 0;
        std::memcpy(&found, ids() + words_per_id * target, sizeof found);
        return found;
    }

    [[nodiscard]] Word& value(std::size_t input, std::size_t target) const noexcept {
        return values()[(target / row_size * inputs + input) * row_size + target % row_size];
    }

    [[nodiscard]] bool has_targets_of(const TargetTable& table) const noexcept {
        return count() == table.count &&
               (table.count == 0 || std::memcmp(ids(), table.ids.data(), table.count * sizeof(TargetId)) == 0);
    }
};
using OldGroup = GroupWords<const std::uint32_t>;
using NewGroup = GroupWords<std::uint32_t>;

/// A derived input never has a value, and so never changes.
std::uint32_t first_bits(const InputSpec& input) {
    return is_derived(input) ? not_asked_bits : 0;
}

std::optional<std::size_t> find_near(const OldGroup& old, TargetId id, std::size_t expected) {
    for (std::size_t target = expected; target < std::min(old.count(), expected + search_reach); ++target) {
        if (old.id(target) == id) {
            return target;
        }
    }
    for (std::size_t target = expected; target > expected - std::min(expected, search_reach); --target) {
        if (old.id(target - 1) == id) {
            return target - 1;
        }
    }
    return std::nullopt;
}

void write_target_list(ByteWriter& out, const OldGroup& old, const TargetTable& table) {
    std::size_t expected = 0;
    for (std::size_t target = 0; target < table.count; ++target) {
        if (const std::optional<std::size_t> found = find_near(old, table.ids[target], expected)) {
            out.number(*found >= expected ? 2 * (*found - expected) + 1 : 2 * (expected - *found));
            expected = *found + 1;
        } else {
            out.number(0);
            out.step(table.ids[target], target == 0 ? 0 : table.ids[target - 1]);
        }
    }
}

void read_target_list(ByteReader& in, const OldGroup& old, const NewGroup& next, const InputRules& rules) {
    std::uint64_t expected = 0;
    TargetId id = 0;
    for (std::size_t target = 0; target < next.count(); ++target) {
        const std::uint64_t move = in.number();
        const std::uint64_t found = move % 2 == 1 ? expected + move / 2 : expected - move / 2;
        if (move != 0 && found >= old.count()) {
            bad_format("a target was not in the bot's previous think");
        }
        const auto source = static_cast<std::size_t>(found);
        id = move == 0 ? in.step(id) : old.id(source);
        expected = move == 0 ? expected : found + 1;
        std::memcpy(next.ids() + words_per_id * target, &id, sizeof id);
        for (std::size_t input = 0; input < next.inputs; ++input) {
            next.value(input, target) = move == 0 ? first_bits(rules.specs[input]) : old.value(input, source);
        }
    }
}

} // namespace

void ChangedRowsWriter::add(const void* now, std::uint32_t* last, unsigned used) noexcept {
    using Row = std::array<std::uint32_t, row_size>;
    constexpr Row flag_of{1, 2, 4, 8, 16, 32, 64, 128};
    Row bits;
    Row steps;
    std::memcpy(bits.data(), now, sizeof bits);
    std::uint32_t changed = 0;
    // GCC makes vector code of this loop only if it has not unrolled it first.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1
#endif
    for (std::size_t i = 0; i < row_size; ++i) {
        steps[i] = bits[i] - last[i];
        changed |= flag_of[i] & (0U - static_cast<std::uint32_t>(steps[i] != 0));
    }
    std::memcpy(last, bits.data(), sizeof bits);
    changed &= used;
    char* out = differences;
    *flags++ = static_cast<char>(changed);
    if (changed == 0xFF) {
        for (std::size_t i = 0; i < row_size; ++i) {
            store_little(out + i * difference_size, steps[i]);
        }
        out += row_size * difference_size;
    } else {
        for (; changed != 0; changed &= changed - 1, out += difference_size) {
            store_little(out, steps[static_cast<std::size_t>(std::countr_zero(changed))]);
        }
    }
    differences = out;
}

void ChangedRowsReader::apply(std::uint32_t* row) {
    unsigned changed = static_cast<unsigned char>(flags.take(1).front());
    if (changed == 0xFF) {
        std::array<char, row_size * difference_size> steps;
        differences.take(steps.size()).copy(steps.data(), steps.size());
        for (std::size_t i = 0; i < row_size; ++i) {
            row[i] += load_little<std::uint32_t>(&steps[i * difference_size]);
        }
        return;
    }
    for (; changed != 0; changed &= changed - 1) {
        row[std::countr_zero(changed)] += load_little<std::uint32_t>(differences.take(difference_size).data());
    }
}

void LastValues::begin(const Definition& definition) {
    const Program& program = definition.program();
    words_.assign(own_words(program) + program.groups.size(), 0);
    for (std::size_t input = 0; input < program.resolved.inputs.size(); ++input) {
        words_[input] = first_bits(program.rules.specs[input]);
    }
}

bool LastValues::has_same_targets(const Senses& senses) const noexcept {
    const std::uint32_t* next = words_.data() + own_words(senses.definition()->program());
    for (const TargetTable& table : SensesAccess::groups(senses)) {
        const OldGroup old{next, table.stride / row_size};
        if (!old.has_targets_of(table)) {
            return false;
        }
        next = old.end();
    }
    return true;
}

void LastValues::write_targets(ByteWriter& out, const Senses& senses) const {
    const std::uint32_t* next = words_.data() + own_words(senses.definition()->program());
    for (const TargetTable& table : SensesAccess::groups(senses)) {
        const OldGroup old{next, table.stride / row_size};
        if (old.has_targets_of(table)) {
            out.number(0);
        } else {
            out.number(table.count + 1);
            write_target_list(out, old, table);
        }
        next = old.end();
    }
}

void LastValues::read_targets(ByteReader& in, const Definition& definition, std::size_t row_limit,
                              std::vector<std::uint32_t>& scratch) {
    const Program& program = definition.program();
    const std::uint32_t* next = words_.data() + own_words(program);
    scratch.assign(std::as_const(words_).data(), next);
    for (const auto& group : program.groups) {
        const OldGroup old{next, group.inputs.size()};
        next = old.end();
        const std::size_t mark = in.below(limits::targets + 2, "a list is longer than a think allows");
        if (mark == 0) {
            scratch.insert(scratch.end(), old.start, next);
            continue;
        }
        const std::size_t count = mark - 1;
        const std::size_t rows = rows_for(count) * old.inputs;
        if (rows > row_limit || count > in.rest().size()) {
            bad_format("the targets run past the end of their part");
        }
        row_limit -= rows;
        const std::size_t start = scratch.size();
        scratch.resize(start + 1 + words_per_id * count + rows * row_size);
        scratch[start] = static_cast<std::uint32_t>(count);
        read_target_list(in, old, {&scratch[start], old.inputs}, group.rules);
    }
    words_ = scratch;
}

void LastValues::write_values(ChangedRowsWriter& out, const Senses& senses) noexcept {
    const std::size_t inputs = senses.definition()->program().resolved.inputs.size();
    const float* const own = SensesAccess::own(senses);
    std::uint32_t* next = words_.data();
    std::size_t done = 0;
    for (; done + row_size <= inputs; done += row_size, next += row_size) {
        out.add(own + done, next);
    }
    if (done < inputs) {
        std::array<float, row_size> padded{};
        std::memcpy(padded.data(), own + done, (inputs - done) * sizeof(float));
        out.add(padded.data(), next);
        next += row_size;
    }
    for (const TargetTable& table : SensesAccess::groups(senses)) {
        next += 1 + words_per_id * table.count;
        const float* now = table.values.data();
        for (std::size_t first = 0; first < table.count; first += row_size) {
            const unsigned used = (1U << std::min(table.count - first, row_size)) - 1;
            for (const float* const end = now + table.stride; now != end; now += row_size, next += row_size) {
                out.add(now, next, used);
            }
        }
    }
}

void LastValues::read_values(ChangedRowsReader& in, const Definition& definition) {
    const Program& program = definition.program();
    std::uint32_t* next = words_.data();
    for (const std::uint32_t* const end = next + own_words(program); next != end; next += row_size) {
        in.apply(next);
    }
    for (const auto& group : program.groups) {
        const NewGroup words{next, group.inputs.size()};
        next = words.values();
        for (const std::uint32_t* const end = words.end(); next != end; next += row_size) {
            in.apply(next);
        }
    }
}

void LastValues::fill(Senses& senses, std::vector<float>& scratch) const {
    const Program& program = senses.definition()->program();
    senses.clear();
    scratch.resize(program.resolved.inputs.size());
    std::transform(words_.data(), words_.data() + scratch.size(), scratch.begin(),
                   [](std::uint32_t bits) { return std::bit_cast<float>(bits); });
    set_own_values(senses, scratch);
    const std::uint32_t* next = words_.data() + own_words(program);
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        const OldGroup words{next, program.groups[group].inputs.size()};
        const Senses::Targets added = senses.add_targets(program.names<GroupKind>().handles()[group], words.count(),
                                                         [&](std::size_t target) { return words.id(target); });
        set_target_values(senses, group, added, [&](std::size_t input, std::size_t target) {
            return std::bit_cast<float>(words.value(input, target));
        });
        next = words.end();
    }
}

} // namespace reckon::detail
