#pragma once

#include <reckon/internal/state_changes.hpp>

#include "stored/think_record.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::detail {

/// What a reader knows of a bot after its latest think.
struct EncodedBot {
    /// Makes its next think a whole one. Call it when the bot has another definition, or a record of it is not kept.
    void forget() noexcept { thinks_since_whole = 0; }

    std::size_t thinks_since_whole = 0; ///< With that one.
    Time whole_time{};
    StateTracker state{};
    LastThink last{};
};

/// Encodes one think at a time. It keeps its scratch, and so allocates only at a new peak.
class ThinkEncoder {
public:
    /// `definition` is the number of the brain's. Throws `FormatError`, and the bot must then be forgotten.
    void encode(EncodedBot& bot, ThinkOrder& order, std::size_t definition, const Brain& before, Time now,
                const Senses& senses, const Thought& thought);

    /// The most that `append_to` adds.
    [[nodiscard]] std::size_t size() const noexcept;
    /// Appends the whole record of the latest think.
    void append_to(ByteWriter& records) const;

private:
    unsigned add_state(EncodedBot& bot, const Brain& before, Time time);
    unsigned add_ids_and_claims(LastThink& last, const Senses& senses);
    unsigned add_targets(LastValues& last, const Senses& senses);
    bool add_part_if_changed(std::string& last);

    RecordKind kind_ = RecordKind::whole_think;
    ByteWriter head_;
    ByteWriter differences_;
    ByteWriter part_;
    StateChanges changes_;
    SensesCodec codec_;
    std::vector<std::uint32_t> words_;
};

} // namespace reckon::detail
