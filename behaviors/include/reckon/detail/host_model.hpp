#pragma once

#include <reckon/types/spec.hpp>

#include <cstdint>
#include <string>
#include <vector>

// What a host gives to a definition and takes from it, in no language. Bindings are printed from this model, and carry
// it, so that a definition that they cannot serve is refused. Each list is sorted by name.

namespace reckon::detail {

enum class Supply : std::uint8_t { required, optional, lazy };

/// An input that is not derived.
struct HostInput {
    std::string group{}; ///< Empty for one of the bot's own.
    std::string name{};
    InputType type = InputType::number;
    Supply supply = Supply::required;
    std::vector<std::string> values{};
    std::vector<std::string> kinds{}; ///< Those that set it, if it is optional only for that reason.

    bool operator==(const HostInput&) const = default;
};

struct HostGroup {
    std::string name{};
    bool has_positions = false;

    bool operator==(const HostGroup&) const = default;
};

/// In how many of a type's behaviors something is.
enum class Presence : std::uint8_t { never, sometimes, always };

enum class ParamType : std::uint8_t { flag, integer, number, duration, text };

struct HostParam {
    std::string name{};
    ParamType type = ParamType::text;
    Presence presence = Presence::always;

    bool operator==(const HostParam&) const = default;
};

/// A type that the host executes.
struct HostType {
    std::string name{};
    Presence target = Presence::never;   ///< A target that is an entity.
    Presence position = Presence::never; ///< A target that is a position.
    std::vector<HostParam> params{};

    bool operator==(const HostType&) const = default;
};

struct HostModel {
    std::vector<HostInput> inputs{}; ///< Sorted by group first.
    std::vector<HostGroup> groups{};
    std::vector<HostType> types{};
    std::vector<std::string> kinds{};
    std::vector<std::string> sets{};

    bool operator==(const HostModel&) const = default;
};

} // namespace reckon::detail
