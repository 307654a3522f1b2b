#pragma once

#include <reckon/snapshot.hpp>

#include "tests/support/random.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

// What the fuzz targets do with what they have loaded, and what they demand of it.

/// libFuzzer's own mutations, for a target's mutator to apply to a part of an input.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace reckon::fuzz {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Aborts with the promise, and any errors that show how it was broken.
void demand(bool holds, std::string_view promise, const std::vector<Error>& errors = {});

template <class T> T demand_value(Result<T> result, std::string_view promise) {
    demand(static_cast<bool>(result), promise, result.errors());
    return std::move(result).value();
}

/// A refusal has a cause, in one line of UTF-8.
void check_errors(const std::vector<Error>& errors);

/// Choices that depend only on the input, so that a finding repeats.
test::Random dice_for(std::string_view input);

/// Every input is given: most within their range, some odd.
Senses random_senses(const DefinitionPtr& definition, test::Random& dice);

/// Decides on both kernels, explains and thinks, and demands that all agree and that the state saves and loads.
void use_think(const Brain& before, Time now, const Senses& senses);

/// `use_think`, and writes it in one of the forms, reads that back, and now and then asks why not.
void use_snapshot(const Snapshot& snapshot, test::Random& dice);

/// The definition of the sample files, which has priorities, a set, a claim, a delay and a lazy input.
const DefinitionPtr& sample_definition();

} // namespace reckon::fuzz
