#pragma once

#include <reckon/detail/brain_data.hpp>
#include <reckon/internal/program.hpp>

#include "state/list_index.hpp"
#include "state/pauses.hpp"

#include <algorithm>
#include <vector>

// What the end of a run leaves in a brain.

namespace reckon::detail {

/// Notes a stop in the histories, the back-offs and the pauses. One that is `refunded` enters no history.
void end_run(BrainData& brain, const Run& run, StopReason reason, Time now, bool refunded = false);

/// Gives back the room of a list that a crowd has left nearly empty, apart from what the host reserved.
template <class Item> void trim(std::vector<Item>& list, std::size_t reserved) {
    if (list.capacity() > std::max(reserved, small_list) && list.size() < list.capacity() / 4) [[unlikely]] {
        std::vector<Item> smaller;
        smaller.reserve(std::max({reserved, small_list, 2 * list.size()}));
        smaller.assign(list.begin(), list.end());
        list = std::move(smaller);
    }
}

} // namespace reckon::detail
