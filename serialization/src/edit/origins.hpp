#pragma once

#include "edit/source_value.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace reckon::detail {

/// Where an item of an edited list comes from.
struct ItemOrigin {
    enum class How : std::uint8_t { added, stayed, moved, copied };

    How how = How::added;
    std::size_t item = 0; ///< Its index before the edit, unless it was added.
};

/// One origin for each of `after`, matched by name, then by equal content, then by similarity. An item of `before`
/// stays or moves at most once, and those that stay keep their order.
std::vector<ItemOrigin> find_origins(std::span<const SourceValue> before, std::span<const SourceValue> after);

} // namespace reckon::detail
