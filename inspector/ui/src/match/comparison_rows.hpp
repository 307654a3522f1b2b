#pragma once

#include <reckon/report.hpp>

#include "match/moment_list.hpp"

#include <array>
#include <vector>

namespace reckon::ui {

/// How two reports differ. `recordings` are those of A and B, or null for one that cannot be gone to. Any thread.
std::vector<MomentRow> comparison_rows(const Report& a, const Report& b, std::array<const Recording*, 2> recordings);

} // namespace reckon::ui
