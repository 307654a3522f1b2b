#pragma once

#include <reckon/regression.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

// Both throw `BadResult`.

namespace reckon::detail {

/// By line number, the JSON that would make a failing `expect` pass.
using Corrections = std::map<std::uint32_t, std::string>;

/// Plays `result.file`, and fills in the result's diff and note. `corrections` may be null.
void judge_scenario(const DefinitionPtr& definition, const TestOptions& options, TestResult& result,
                    Corrections* corrections);

/// Replaces those values in the file, and keeps every other byte.
void correct_scenario(const std::filesystem::path& file, const Corrections& corrections);

} // namespace reckon::detail
