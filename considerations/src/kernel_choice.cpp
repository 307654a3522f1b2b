#include "considerations/src/kernel.hpp"

#if defined(RECKON_HAS_AVX2_KERNEL) && defined(_MSC_VER)
#include <array>
#include <intrin.h>
#endif

namespace reckon::detail {

const Kernel* find_avx2_kernel() noexcept {
#if !defined(RECKON_HAS_AVX2_KERNEL)
    return nullptr;
#elif defined(_MSC_VER)
    std::array<int, 4> registers{};
    __cpuid(registers.data(), 1);
    constexpr int saves_and_has_avx = 1 << 27 | 1 << 28;
    if ((registers[2] & saves_and_has_avx) != saves_and_has_avx || (_xgetbv(0) & 6) != 6) {
        return nullptr;
    }
    __cpuidex(registers.data(), 7, 0);
    return (registers[1] & 1 << 5) != 0 ? &avx2::kernel : nullptr;
#else
    __builtin_cpu_init(); // A workspace may be made before main().
    return __builtin_cpu_supports("avx2") ? &avx2::kernel : nullptr;
#endif
}

} // namespace reckon::detail
