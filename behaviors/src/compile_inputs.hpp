#pragma once

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/program.hpp>

namespace reckon::detail {

/// Lays out the inputs and groups of a program whose other names are in place. `previous` is the one that it was
/// loaded from, or null.
void compile_inputs(Program& program, const Program* previous, FormulaCompiler& formulas);

} // namespace reckon::detail
