#pragma once

#include <reckon/handles.hpp>
#include <reckon/time.hpp>

#include "stored/chunks.hpp"
#include "stored/think_codec.hpp"
#include "stored/value_changes.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// What the writer and the reader of a think's record share. docs/recordings.md has the layout.

namespace reckon::detail {

/// The flags of a `whole_think` or a `changed_think`. All but the first say that a part is there.
namespace think_flag {
inline constexpr unsigned is_first = 1; ///< Its bot and its time are steps from 0.
inline constexpr unsigned now = 2;
inline constexpr unsigned thought = 4;
inline constexpr unsigned state = 8;
inline constexpr unsigned targets = 16;
inline constexpr unsigned ids_and_claims = 32;
} // namespace think_flag

/// The previous think in a run of records, of any bot. A think's bot and time are steps from it.
struct ThinkOrder {
    BotId bot = 0;
    Time time{};
    bool has_think = false;
};

/// What a bot's next think is stored against, apart from its state.
struct LastThink {
    void begin(const Definition& definition) {
        thought.clear();
        ids_and_claims.clear();
        values.begin(definition);
        scores = {};
    }

    Time time{};
    std::string thought{}; ///< Without its scores.
    std::string ids_and_claims{};
    LastValues values{};
    ScoreBits scores{};
};

} // namespace reckon::detail
