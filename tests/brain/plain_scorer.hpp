#pragma once

#include <reckon/types/consideration.hpp>

#include <functional>
#include <string>

// The formulas of docs/definition-format.md in double precision, sharing no code with the kernel.

namespace reckon::test {

/// y after clamping and `invert`, before the cut at 1e-5.
double plain_curve(const Curve& curve, double x);

/// x for a raw value, which is in milliseconds for a `TimeRange`.
double plain_x(const Curve& curve, double raw);

bool plain_gate(const Gate& gate, double raw, const std::function<double(const std::string&)>& own_input);

} // namespace reckon::test
