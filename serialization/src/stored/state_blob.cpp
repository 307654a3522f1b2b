#include <reckon/state_blob.hpp>

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/text.hpp>

#include "stored/envelope.hpp"
#include "stored/portable.hpp"

#include <fmt/format.h>

namespace reckon {
namespace {

/// The host that loads a state has begun none of its decisions.
Result<Dropped> restore_loaded(Brain& brain, BrainState& state) {
    for (RunState& run : state.runs) {
        run.restored = true;
    }
    return brain.restore(state);
}

} // namespace

std::string save_state(const Brain& brain, Time now) {
    Brain later = brain;
    later.clean_history(now);
    return save_state(later);
}

std::string save_state(const Brain& brain) {
    return detail::seal(FileKind::state, detail::pack(brain.state()));
}

Result<BrainState> parse_state(std::string_view blob, std::string_view file) {
    const Result<std::string_view> payload = detail::unseal(blob, FileKind::state, file);
    if (!payload) {
        return payload.errors();
    }
    try {
        return detail::unpack_state(payload.value(), detail::version_of(blob));
    } catch (const detail::FormatError& error) {
        return detail::damaged(FileKind::state, error.what(), file);
    }
}

Result<Dropped> load_state(Brain& brain, std::string_view blob) {
    Result<BrainState> state = parse_state(blob);
    if (!state) {
        return state.errors();
    }
    return restore_loaded(brain, state.value());
}

Result<Dropped> load_state(Brain& brain, std::string_view blob, Time now, Duration away) {
    if (away < Duration{}) {
        return Error{fmt::format("the time away is {}; it must not be negative", detail::duration_text(away))};
    }
    Result<BrainState> state = parse_state(blob);
    if (!state) {
        return state.errors();
    }
    if (const std::optional<Time> saved = state.value().clock) {
        // In two steps, as the distance between two clocks may not fit in 64 bits.
        shift_clock(state.value(), elapsed(*saved, Time{}));
        shift_clock(state.value(), elapsed(away, now));
    }
    return restore_loaded(brain, state.value());
}

} // namespace reckon
