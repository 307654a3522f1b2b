#pragma once

#include <reckon/explanation.hpp>
#include <reckon/senses.hpp>

#include <string>

namespace reckon::detail {

/// Why a reading is 0: `health is 35, needs below 20`.
std::string veto_text(const Reading& reading, const Senses& senses);

} // namespace reckon::detail
