#pragma once

#include <reckon/internal/state_changes.hpp>
#include <reckon/types/recording_stream.hpp>

#include "stored/think_record.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// All of it throws `FormatError`.

namespace reckon::detail {

inline constexpr const char* think_before_state = "a think comes before its bot's state";
inline constexpr const char* definition_number_too_high = "a definition has too high a number";

constexpr bool is_think(RecordKind kind) noexcept {
    return kind == RecordKind::think || kind == RecordKind::think_with_state ||
           has_differences(static_cast<std::uint64_t>(kind));
}

/// Whether a think can be read without the bot's earlier ones.
constexpr bool has_whole_state(RecordKind kind) noexcept {
    return kind == RecordKind::think_with_state || kind == RecordKind::whole_think;
}

/// A think's record, with only its first numbers decoded.
struct ThinkRecord {
    /// `order` is that of the records before it in its chunk.
    ThinkRecord(RecordKind its_kind, std::string_view its_body, std::uint32_t its_version, const ThinkOrder& order);

    RecordKind kind;
    std::uint32_t version; ///< Of its recording.
    std::string_view body;
    BotId bot = 0;
    Time time{};
    Duration now_step{};        ///< From `time` to the host's `now`, wrapping.
    std::size_t definition = 0; ///< Counts the definition chunks since the latest keyframe.
    unsigned flags = 0;
    std::string_view parts; ///< The rest, up to the differences.
    std::string_view differences;
};

/// A bot, followed through its thinks. After a `FormatError` it is fit only for a think with a whole state.
struct FollowedBot {
    Brain brain;
    LastThink last{};
    bool has_last = false; ///< False if `last` has only its time.
    bool is_forgotten = false;
};

/// Turns a think's record into what a listener is told.
class ThinkDecoder {
public:
    /// `senses` are of the record's definition. The result is valid until the next call.
    RecordedThink decode(const ThinkRecord& record, Senses& senses, FollowedBot& bot, std::size_t slot);

    /// Follows the bot through a think that `has_differences`, and works out only its thought. Returns whether more of
    /// the state than its clock may have changed.
    bool follow(const ThinkRecord& record, const DefinitionPtr& definition, FollowedBot& bot);

    /// The latest think's.
    [[nodiscard]] const Thought& thought() const noexcept { return thought_; }

private:
    bool follow_state(ByteReader& in, const ThinkRecord& record, const DefinitionPtr& definition, FollowedBot& bot);
    void fill(const LastThink& last, Senses& senses);
    bool decode_plain(const ThinkRecord& record, Senses& senses, FollowedBot& bot);

    SensesCodec codec_;
    Thought thought_;
    BrainState state_;
    StateChanges changes_;
    std::vector<std::uint32_t> words_;
    std::vector<float> values_;
};

} // namespace reckon::detail
