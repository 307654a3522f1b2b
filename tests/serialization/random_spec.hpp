#pragma once

#include <reckon/types/spec.hpp>

#include <cstdint>

namespace reckon::test {

/// A valid spec with awkward names and floats. Over many seeds, every field takes every kind of value.
DefinitionSpec random_written_spec(std::uint32_t seed);

} // namespace reckon::test
