#pragma once

#include <reckon/internal/program.hpp>

namespace reckon::detail {

/// Makes, from a program's formulas, the tables that spare a think most of its scoring. None can change a decision.
void compile_scoring_tables(Program& program);

} // namespace reckon::detail
