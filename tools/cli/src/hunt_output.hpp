#pragma once

#include <reckon/hunt.hpp>

#include "json.hpp"

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace reckon::cli {

struct HuntReport {
    DefinitionPtr definition{};
    std::uint64_t seed = 0;
    Hunt found{};
    std::vector<Error> rule_locations{}; ///< For each rule of the definition.
    std::vector<std::string> saved{};    ///< The file of each break, as far as they have been saved.
};

/// Writes each break's scenario to `path`, or into it if it is a folder. It never replaces a file: where one with other
/// contents has the name, a number is added.
Result<> save_scenarios(HuntReport& report, const std::string& path);

/// Prints nothing if the definition has no rules and each behavior has won.
void print_hunt(std::ostream& out, const HuntReport& report);

Json hunt_json(const HuntReport& report);

} // namespace reckon::cli
