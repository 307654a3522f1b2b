#pragma once

#include <reckon/senses.hpp>
#include <reckon/types/explanation.hpp>

#include <string>

namespace reckon::detail {

/// `value_text` to about four digits, or to as many as it takes to stay on its side of each bound of its gate. A bound
/// that names an input counts only with `senses`.
std::string short_value_text(const Reading& reading, const Senses* senses = nullptr);

/// Why a reading is 0: `health is 35, needs below 20`.
std::string veto_text(const Reading& reading, const Senses& senses);

} // namespace reckon::detail
