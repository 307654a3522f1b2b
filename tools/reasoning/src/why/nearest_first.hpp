#pragma once

#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <vector>

namespace reckon::detail {

/// All positions in `Explanation::candidates`. Of one behavior's, that which came nearest to running is first.
std::vector<std::size_t> nearest_first(const Explanation& explanation);

} // namespace reckon::detail
