#pragma once

#include <arena/arena.hpp>

#include <iosfwd>
#include <optional>
#include <string>

namespace arena {

struct Arguments {
    Options options{};
    reckon::Duration length{120'000}; ///< With `link`, it is `forever` unless given.
    std::optional<std::string> record{};
    std::optional<std::string> definition{};
    std::optional<reckon::LinkOptions> link{};
};

/// None after `--help`, which is written to `out`.
reckon::Result<std::optional<Arguments>> parse_arguments(int argc, const char* const* argv, std::ostream& out);

} // namespace arena
