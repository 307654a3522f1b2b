#pragma once

#include <reckon/describe.hpp>

#include <string>

namespace reckon::detail {

/// An input's value, as an explanation words it: `35`, `NaN`, `infinity`.
inline std::string sensed_text(float value) {
    const Consideration plain{};
    return value_text({.consideration = &plain, .raw = value});
}

} // namespace reckon::detail
