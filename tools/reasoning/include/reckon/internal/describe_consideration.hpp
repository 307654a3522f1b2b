#pragma once

#include <reckon/describe.hpp>
#include <reckon/types/explanation.hpp>

#include <cstddef>
#include <functional>
#include <string>

namespace reckon::detail {

class ThinkValues;

/// `value_text` to about four digits, or to as many as it takes to stay on its side of each fixed bound of its gate.
std::string short_value_text(const Reading& reading);

/// A number to about four digits, or to as many as it takes for `is_faithful` to accept it.
std::string short_number_text(float number, const std::function<bool(float)>& is_faithful);

/// Why one of a candidate's readings is 0: `health is 35, needs below 20`.
std::string veto_text(const Definition& definition, const Candidate& candidate, std::size_t position,
                      ThinkValues& values, const TargetNames& names = {});

} // namespace reckon::detail
