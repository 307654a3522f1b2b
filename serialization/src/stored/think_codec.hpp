#pragma once

#include <reckon/brain.hpp>
#include <reckon/internal/bytes.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/state.hpp>
#include <reckon/types/thought.hpp>

#include <cstdint>
#include <span>
#include <vector>

// The parts of a recorded think. Names are positions in the definition's lists, and no part depends on an earlier
// think, so that any think can be read alone. All of these throw `FormatError`.

namespace reckon::detail {

/// All of a thought but its time.
void write_thought(ByteWriter& out, const Definition& definition, const Thought& thought);
void read_thought(ByteReader& in, const Definition& definition, Thought& thought);

/// Holds the scratch that senses pass through, so that it allocates only at a new peak.
class SensesCodec {
public:
    void write(ByteWriter& out, const Definition& definition, const Senses& senses);
    /// `senses` are of the definition that they were written with.
    void read(ByteReader& in, Senses& senses);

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
