#include "stored/think_codec.hpp"

#include <reckon/internal/senses_access.hpp>

#include "stored/senses_parts.hpp"

#include <array>

namespace reckon::detail {
namespace {

/// A behavior, and its target if it has targets.
const CompiledBehavior& write_context(ByteWriter& out, const Program& program, BehaviorId behavior,
                                      std::optional<TargetId> target) {
    const std::optional<std::size_t> index = program.names<BehaviorKind>().index(behavior);
    if (!index) {
        bad_format("the thought names a behavior that is not in the brain's definition");
    }
    if (program.behaviors[*index].group.has_value() != target.has_value()) {
        bad_format("a decision or a claim must have a target if, and only if, its behavior has targets");
    }
    out.number(*index);
    if (target) {
        out.number(*target);
    }
    return program.behaviors[*index];
}

const CompiledBehavior& read_behavior_index(ByteReader& in, const Program& program) {
    return program.behaviors[in.below(program.behaviors.size(), "a behavior is not in the definition")];
}

std::optional<TargetId> read_target_of(ByteReader& in, const CompiledBehavior& behavior) {
    return behavior.group ? std::optional{in.number()} : std::nullopt;
}

constexpr const char* no_such_step = "a decision is at a step that its behavior does not have";

/// All but its score. Only a behavior with several steps has one written.
void write_run(ByteWriter& out, const Program& program, const Decision& decision) {
    const CompiledBehavior& behavior = write_context(out, program, decision.behavior, decision.target);
    if (decision.step >= behavior.step_count()) {
        bad_format(no_such_step);
    }
    out.number(decision.run);
    if (behavior.step_count() > 1) {
        out.number(decision.step);
    }
}

Decision read_run(ByteReader& in, const Program& program) {
    const CompiledBehavior& behavior = read_behavior_index(in, program);
    Decision decision{behavior.id, behavior.type_id, read_target_of(in, behavior)};
    decision.run = in.number();
    if (program.has_steps && behavior.step_count() > 1) {
        decision.step = static_cast<std::uint32_t>(in.below(behavior.step_count(), no_such_step));
        decision.type = behavior.type_at(decision.step);
    }
    return decision;
}

std::size_t read_count(ByteReader& in, std::size_t most) {
    return in.below(most + 1, "a list is longer than a think allows");
}

/// `apart` is where the next score goes, or null if scores go into the bytes.
void write_score(ByteWriter& out, float score, std::uint32_t*& apart) {
    if (apart == nullptr) {
        out.real(score);
    } else {
        *apart++ = std::bit_cast<std::uint32_t>(score);
    }
}

float read_score(ByteReader& in, const std::uint32_t*& apart) {
    return apart == nullptr ? in.real() : std::bit_cast<float>(*apart++);
}

void write_decisions(ByteWriter& out, const Program& program, const Decisions& decisions, std::uint32_t*& scores) {
    out.number(decisions.size());
    for (const Decision& decision : decisions) {
        write_run(out, program, decision);
        write_score(out, decision.score, scores);
    }
}

void read_decisions(ByteReader& in, const Program& program, Decisions& decisions, const std::uint32_t*& scores) {
    decisions.clear();
    for (std::size_t left = read_count(in, limits::active); left > 0; --left) {
        Decision decision = read_run(in, program);
        decision.score = read_score(in, scores);
        decisions.push_back(decision);
    }
}

// A value's two-bit code. Most inputs are flags and small counts, and few of them take four bytes. The codes of a run
// are close to random, so both directions are written to compile without branches.
constexpr unsigned zero_code = 0;
constexpr unsigned byte_code = 1;
constexpr unsigned float_code = 2;
constexpr unsigned not_asked_code = 3;
constexpr std::array<std::uint8_t, 4> code_widths{0, 1, 4, 0};

/// The last bytes of a part, as if zeros followed.
std::uint32_t load_tail(std::string_view bytes, std::size_t offset) {
    std::array<char, 4> padded{};
    bytes.substr(std::min(offset, bytes.size())).copy(padded.data(), padded.size());
    return load_little<std::uint32_t>(padded.data());
}

} // namespace

void write_thought(ByteWriter& out, const Definition& definition, const Thought& thought, ScoreBits* scores) {
    const Program& program = definition.program();
    std::uint32_t* apart = scores == nullptr ? nullptr : scores->data();
    write_decisions(out, program, thought.active, apart);
    write_decisions(out, program, thought.started, apart);
    out.number(thought.stopped.size());
    for (const Stop& stop : thought.stopped) {
        write_run(out, program, stop.decision);
        out.number(static_cast<std::uint64_t>(stop.reason));
    }
    out.number(thought.claims.size());
    for (const ClaimRequest& request : thought.claims) {
        write_context(out, program, request.behavior, request.target);
        write_score(out, request.score, apart);
    }
    out.number(thought.nan_inputs);
}

void read_thought(ByteReader& in, const Definition& definition, Thought& thought, const ScoreBits* scores) {
    const Program& program = definition.program();
    const std::uint32_t* apart = scores == nullptr ? nullptr : scores->data();
    read_decisions(in, program, thought.active, apart);
    read_decisions(in, program, thought.started, apart);
    thought.stopped.clear();
    for (std::size_t left = read_count(in, limits::active); left > 0; --left) {
        Stop stop{read_run(in, program)};
        constexpr std::size_t reasons = static_cast<std::size_t>(StopReason::interrupted) + 1;
        stop.reason = static_cast<StopReason>(in.below(reasons, "a stop has an unknown reason"));
        thought.stopped.push_back(stop);
    }
    thought.claims.clear();
    for (std::size_t left = read_count(in, 2 * limits::active); left > 0; --left) {
        const CompiledBehavior& behavior = read_behavior_index(in, program);
        const std::optional<TargetId> target = read_target_of(in, behavior);
        thought.claims.push_back({behavior.id, target, read_score(in, apart)});
    }
    thought.nan_inputs = static_cast<std::uint32_t>(in.below(UINT32_MAX, "the count of NaN inputs is too large"));
}

float* SensesCodec::room(std::size_t count) {
    if (values_.size() < count) {
        values_.resize(count);
    }
    return values_.data();
}

void SensesCodec::write_values(ByteWriter& out, const float* values, std::size_t count) {
    char* codes = out.room(5 * count + 4);
    char* cursor = codes + (count + 3) / 4;
    for (std::size_t first = 0; first < count; first += 4) {
        unsigned four_codes = 0;
        for (std::size_t i = first; i < std::min(first + 4, count); ++i) {
            const auto bits = std::bit_cast<std::uint32_t>(values[i]);
            // Only a float from 1 to under 256 keeps its bits here, and only a whole one comes back from `whole`.
            const std::uint32_t shift = 16 + ((134 - (bits >> 23U)) & 7U);
            const std::uint32_t whole = ((bits & 0x7FFFFFU) | 0x800000U) >> shift;
            const auto is_byte = static_cast<unsigned>(std::bit_cast<std::uint32_t>(static_cast<float>(whole)) == bits);
            const unsigned code = float_code - is_byte * (float_code - byte_code) -
                                  static_cast<unsigned>(bits == 0) * (float_code - zero_code) +
                                  static_cast<unsigned>(bits == not_asked_bits) * (not_asked_code - float_code);
            store_little(cursor, bits ^ ((bits ^ whole) & (0U - is_byte)));
            cursor += code_widths[code];
            four_codes |= code << (2 * (i - first));
        }
        *codes++ = static_cast<char>(four_codes);
    }
    out.advance(cursor);
}

const float* SensesCodec::read_values(ByteReader& in, std::size_t count) {
    const std::string_view codes = in.take((count + 3) / 4);
    const std::string_view data = in.rest();
    float* values = room(count);
    std::size_t offset = 0;
    std::size_t i = 0;
    constexpr auto four_floats = static_cast<char>(float_code * 0x55U);
    for (; i + 4 <= count && codes[i / 4] == four_floats && offset + 16 <= data.size(); i += 4, offset += 16) {
        for (std::size_t n = 0; n < 4; ++n) {
            values[i + n] = std::bit_cast<float>(load_little<std::uint32_t>(&data[offset + 4 * n]));
        }
    }
    for (; i < count; ++i) {
        const unsigned code = unsigned{static_cast<unsigned char>(codes[i / 4])} >> (2 * (i % 4)) & 3U;
        const std::uint32_t bits =
            offset + 4 <= data.size() ? load_little<std::uint32_t>(&data[offset]) : load_tail(data, offset);
        const std::array<std::uint32_t, 4> meanings{0, std::bit_cast<std::uint32_t>(static_cast<float>(bits & 0xFFU)),
                                                    bits, not_asked_bits};
        values[i] = std::bit_cast<float>(meanings[code]);
        offset += code_widths[code];
    }
    in.take(offset);
    return values;
}

void SensesCodec::write(ByteWriter& out, const Definition& definition, const Senses& senses) {
    require_definition(senses, definition);
    const Program& program = definition.program();
    write_values(out, SensesAccess::own(senses), program.resolved.inputs.size());
    write_own_ids(out, senses);
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        const TargetTable& table = SensesAccess::group(senses, group);
        const std::size_t inputs = program.groups[group].inputs.size();
        float* value = room(table.count * inputs);
        out.number(table.count);
        for (std::size_t target = 0; target < table.count; ++target) {
            out.step(table.ids[target], target == 0 ? 0 : table.ids[target - 1]);
            for (std::size_t input = 0; input < inputs; ++input) {
                *value++ = table.values[SensesAccess::offset(table, input, target)];
            }
        }
        write_values(out, values_.data(), table.count * inputs);
        write_target_ids(out, senses, group);
    }
    write_claims(out, definition, senses);
}

void SensesCodec::write_claims(ByteWriter& out, const Definition& definition, const Senses& senses) {
    out.number(senses.claims().size());
    for (const Claim& claim : in_file_order(definition, senses.claims())) {
        out.number(*definition.index(claim.behavior));
        out.number(claim.target ? 1 : 0);
        if (claim.target) {
            out.number(*claim.target);
        }
        out.number(claim.status == ClaimStatus::taken ? 1 : 0);
    }
}

void SensesCodec::read_group(ByteReader& in, Senses& senses, std::size_t group) {
    const Program& program = senses.definition()->program();
    const std::size_t count = read_count(in, limits::targets);
    TargetId id = 0;
    const Senses::Targets added = senses.add_targets(program.names<GroupKind>().handles()[group], count,
                                                     [&](std::size_t /*position*/) { return id = in.step(id); });
    const std::size_t inputs = program.groups[group].inputs.size();
    const float* values = read_values(in, count * inputs);
    set_target_values(senses, group, added, [values, inputs](std::size_t input, std::size_t target) {
        return values[target * inputs + input];
    });
    read_target_ids(in, senses, group);
}

void SensesCodec::read(ByteReader& in, Senses& senses) {
    const Program& program = senses.definition()->program();
    senses.clear();
    const std::size_t inputs = program.resolved.inputs.size();
    set_own_values(senses, {read_values(in, inputs), inputs});
    read_own_ids(in, senses);
    for (std::size_t group = 0; group < program.groups.size(); ++group) {
        read_group(in, senses, group);
    }
    read_claims(in, senses);
}

void SensesCodec::read_claims(ByteReader& in, Senses& senses) {
    const Program& program = senses.definition()->program();
    claims_.clear();
    const std::span<const BehaviorId> behaviors = program.names<BehaviorKind>().handles();
    // A claim is three bytes or more.
    const std::size_t claims = in.below(in.rest().size() / 3 + 1, "the claims run past the end of their part");
    for (std::size_t left = claims; left > 0; --left) {
        Claim& claim = claims_.emplace_back();
        claim.behavior = behaviors[in.below(behaviors.size(), "a claim's behavior is not in the definition")];
        claim.target = in.flag() ? std::optional{in.number()} : std::nullopt;
        claim.status = in.flag() ? ClaimStatus::taken : ClaimStatus::granted;
    }
    set_claims(senses, claims_);
}

void set_claims(Senses& senses, std::span<Claim> claims) {
    // In any other order than their own, the senses would take quadratic time to sort them.
    std::sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) {
        return std::tie(a.behavior, a.target, a.status) < std::tie(b.behavior, b.target, b.status);
    });
    for (const Claim& claim : claims) {
        senses.set_claim(claim);
    }
}

std::span<const Claim> SensesCodec::in_file_order(const Definition& definition, std::span<const Claim> claims) {
    claims_.assign(claims.begin(), claims.end());
    std::sort(claims_.begin(), claims_.end(), [&](const Claim& a, const Claim& b) {
        return std::pair{definition.index(a.behavior), a.target} < std::pair{definition.index(b.behavior), b.target};
    });
    return claims_;
}

} // namespace reckon::detail
