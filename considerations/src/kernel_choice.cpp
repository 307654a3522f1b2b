#include <reckon/internal/kernel.hpp>

#if defined(RECKON_HAS_AVX2_KERNEL) && defined(_MSC_VER)
#include <array>
#include <intrin.h>
#endif

namespace reckon::detail {

const Kernel* find_avx2_kernel() noexcept {
#if !defined(RECKON_HAS_AVX2_KERNEL)
    return nullptr;
#elif defined(_MSC_VER)
    const auto cpuid = [](int leaf) {
        std::array<int, 4> registers{};
        __cpuidex(registers.data(), leaf, 0);
        return registers;
    };
    const auto has_all = [](auto bits, auto wanted) { return (bits & wanted) == wanted; };
    // /arch:AVX2 also lets the compiler use FMA and BMI, which a virtual machine may hide separately.
    constexpr int fma_osxsave_and_avx = 1 << 12 | 1 << 27 | 1 << 28;
    constexpr int bmi1_avx2_and_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    constexpr unsigned saves_xmm_and_ymm = 6;
    const bool usable = cpuid(0)[0] >= 7 && has_all(cpuid(1)[2], fma_osxsave_and_avx) &&
                        has_all(_xgetbv(0), saves_xmm_and_ymm) && has_all(cpuid(7)[1], bmi1_avx2_and_bmi2);
    return usable ? &avx2::kernel : nullptr;
#else
    __builtin_cpu_init(); // A workspace may be made before main().
    return __builtin_cpu_supports("avx2") ? &avx2::kernel : nullptr;
#endif
}

} // namespace reckon::detail
