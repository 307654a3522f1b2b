#pragma once

#include <reckon/brain.hpp>
#include <reckon/internal/bytes.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/state.hpp>
#include <reckon/types/thought.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// The parts of a stored think that depend on no earlier think. Names are positions in the definition's lists. All of
// these throw `FormatError`.

namespace reckon::detail {

/// The bits of a thought's scores: the active decisions', the started ones' and the claim requests'.
using ScoreBits = std::array<std::uint32_t, 4 * limits::active>;

/// All of a thought but its time. With `scores`, those are kept there and not in the bytes.
void write_thought(ByteWriter& out, const Definition& definition, const Thought& thought, ScoreBits* scores = nullptr);
void read_thought(ByteReader& in, const Definition& definition, Thought& thought, const ScoreBits* scores = nullptr);

/// Holds the scratch that senses pass through, so that it allocates only at a new peak.
class SensesCodec {
public:
    void write(ByteWriter& out, const Definition& definition, const Senses& senses);
    /// `senses` are of the definition that they were written with.
    void read(ByteReader& in, Senses& senses);

    void write_claims(ByteWriter& out, const Definition& definition, const Senses& senses);
    void read_claims(ByteReader& in, Senses& senses);

    /// The senses' own order is by handle, which depends on the edits that a definition has been through.
    /// The result is valid until the next call of any function.
    std::span<const Claim> in_file_order(const Definition& definition, std::span<const Claim> claims);

private:
    static void write_values(ByteWriter& out, const float* values, std::size_t count);
    const float* read_values(ByteReader& in, std::size_t count);
    void read_group(ByteReader& in, Senses& senses, std::size_t group);
    float* room(std::size_t count);

    std::vector<float> values_;
    std::vector<Claim> claims_;
};

/// Sets them all, and leaves `claims` in another order.
void set_claims(Senses& senses, std::span<Claim> claims);

/// All of a state but its bot. `time` is the think's; the state's times are steps from it.
void write_state(ByteWriter& out, const Definition& definition, Time time, const BrainState& state);
void read_state(ByteReader& in, const Definition& definition, Time time, BrainState& state, std::uint32_t version);

/// Restores a state that was stored with its definition, and so must drop nothing.
void restore_whole(Brain& brain, const BrainState& state);

} // namespace reckon::detail
