#pragma once

#include <reckon/describe.hpp>
#include <reckon/internal/typed_input.hpp>

#include <string>

namespace reckon::detail {

/// An input's value, as an explanation words it: `35`, `NaN`, `infinity`.
inline std::string sensed_text(float value) {
    const Consideration plain{};
    return reckon::value_text({.consideration = &plain, .raw = value});
}

/// The same for a value of any type: `laser`, `200ms`, an id or `none`.
inline std::string sensed_text(Value value, const InputSpec& input) {
    return input.type == InputType::number && input.values.empty() ? sensed_text(value.number())
                                                                   : value_text(value, input);
}

} // namespace reckon::detail
