#pragma once

#include <reckon/types/spec.hpp>

#include <cstdint>

namespace reckon::test {

/// A valid spec with awkward names and floats. Over many seeds, every field takes every kind of value. Two variants of
/// one seed share their names, and differ in their formulas, typed inputs, kinds, templates and what uses those.
DefinitionSpec random_written_spec(std::uint32_t seed, std::uint32_t variant = 0);

} // namespace reckon::test
