// What a careless host brings into the program: Eigen and the standard library's inline functions, compiled with its
// own flags and linked ahead of Reckon's copies, and denormals flushed to zero from start-up on.

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

volatile float tiny = 0x1p-126F;
volatile float sink = 0;

/// An optimizer keeps a function whose address is taken.
template <class Function> void keep(Function* function) {
    static Function* volatile kept = nullptr;
    kept = function;
    static_cast<void>(kept);
}

void check_flushing() {
    sink = tiny / 4;
    if (sink * 0x1p100F != 0) {
        std::fputs("This host was meant to flush denormals, and does not.\n", stderr);
        std::_Exit(2);
    }
}

bool behave_carelessly() {
    namespace ei = Eigen::internal;
    using Packet = ei::packet_traits<float>::type;
    keep(&ei::pmul<Packet>);
    keep(&ei::pdiv<Packet>);
    keep(&ei::pmin<Packet>);
    keep(&ei::pmax<Packet>);
    keep(&ei::pcmp_le<Packet>);
    keep<bool(float)>(std::isnan);
    keep<bool(double)>(std::isnan);
    keep<bool(float)>(std::isinf);
    keep<bool(double)>(std::isinf);
    keep<bool(float)>(std::isfinite);
    keep<bool(double)>(std::isfinite);

    const Eigen::Array<float, 8, 1> values = Eigen::Array<float, 8, 1>::Constant(float{tiny});
    const float sum = (values * values + values / 3).exp().max(values).sum();
    sink = std::clamp(sum, std::min(sum, 0.0F), std::max(sum, 1.0F));

    // The compiler's start-up code may turn flushing on only after this has run.
    return std::atexit(check_flushing) == 0;
}

[[maybe_unused]] const bool has_behaved_carelessly = behave_carelessly();

} // namespace
