#pragma once

#include "session.hpp"
#include "tuning/graph.hpp"

#include <cstddef>
#include <vector>

namespace reckon::ui {

/// What a consideration is in the saved definition and in Fit's proposal, where that differs from what it is now.
/// `behavior` is an index in the document's spec, and `consideration` one in `list_considerations`.
std::vector<Ghost> ghosts_of(Session& session, std::size_t behavior, std::size_t consideration);

} // namespace reckon::ui
