#pragma once

namespace reckon::test {

#ifdef RECKON_SANITIZED
inline constexpr unsigned case_divisor = 5;
#else
inline constexpr unsigned case_divisor = 1;
#endif

/// How many of `all` random cases to run, or to expect. Under a sanitizer each takes many times as long.
template <class Count> constexpr Count cases(Count all) {
    return all / static_cast<Count>(case_divisor);
}

} // namespace reckon::test
