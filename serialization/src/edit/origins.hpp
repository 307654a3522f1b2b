#pragma once

#include "edit/written.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace reckon::detail {

/// Where an item of an edited list comes from.
struct ItemOrigin {
    enum class How : std::uint8_t { added, stayed, moved, copied };

    How how = How::added;
    std::size_t item = 0; ///< Its position before the edit, unless it was added.
};

/// One origin for each of `after`, judged by name, else by equal content, else by the most alike. An item of `before`
/// stays or moves at most once, and those that stay keep their order.
std::vector<ItemOrigin> find_origins(std::span<const Written> before, std::span<const Written> after);

} // namespace reckon::detail
