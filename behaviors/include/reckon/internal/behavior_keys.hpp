#pragma once

#include <reckon/types/spec.hpp>

#include <string_view>
#include <vector>

namespace reckon::detail {

/// The keys of a behavior that replace a template's: all but `name`, `extends`, `considerations` and `params`.
std::vector<std::string_view> replacing_keys();

/// Copies one of those, with any input that it names in place of a duration.
void copy_key(const BehaviorSpec& from, BehaviorSpec& to, std::string_view key);

} // namespace reckon::detail
