#pragma once

#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/state.hpp>

#include <string>
#include <string_view>

// A brain's state as a small portable blob, for a database column or a file. See docs/recordings.md.

namespace reckon {

/// The brain's whole state, keyed by name and without its definition. Equal states give equal bytes.
[[nodiscard]] std::string save_state(const Brain& brain);

/// The same, with the brain's clock moved on to `now`, so that a load under a new clock counts from the save and not
/// from the brain's last think.
[[nodiscard]] std::string save_state(const Brain& brain, Time now);

/// Gives `brain` the saved state, bot id and seed included, for a clock that has run on since the save. What the
/// brain's definition does not know is dropped and listed. The next think starts each decision that still runs. After
/// an error the brain is unchanged.
Result<Dropped> load_state(Brain& brain, std::string_view blob);

/// The same for a clock that began again. The saved brain's latest time becomes `now - away`, so `away`, which is not
/// negative, is how far its cooldowns, run times and histories have advanced meanwhile.
Result<Dropped> load_state(Brain& brain, std::string_view blob, Time now, Duration away = {});

/// A blob's content, with no definition at hand. `file` is the name that errors show.
Result<BrainState> parse_state(std::string_view blob, std::string_view file = {});

} // namespace reckon
