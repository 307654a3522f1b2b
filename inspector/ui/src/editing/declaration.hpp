#pragma once

#include <reckon/types/spec.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The names that a definition declares. The spec may be invalid.

namespace reckon::ui {

enum class Declared : std::uint8_t {
    input,
    group,
    priority,
    set,
    kind,
    behavior_template,
    shared,
    rule,
    behavior,
    named_value,
    param,
    type, ///< Only mentioned: a behavior's name or its `type` declares it.
};

struct Declaration {
    Declared sort = Declared::input;
    std::string name{};
    std::string group{}; ///< Of an input or a named value. Empty: the bot's own.
    std::string input{}; ///< Of a named value.

    [[nodiscard]] Declaration called(std::string other) const { return {sort, std::move(other), group, input}; }
    bool operator==(const Declaration&) const = default;
};

struct Rename {
    Declaration from{};
    std::string to{};

    bool operator==(const Rename&) const = default;
};

/// `input`, `shared consideration`.
std::string_view noun_of(Declared sort);

/// The names that are declared beside this one, with it if it is. The priorities include the preset's and `default`.
std::vector<std::string> sibling_names(const DefinitionSpec& spec, const Declaration& declaration);

bool is_declared(const DefinitionSpec& spec, const Declaration& declaration);

/// An input of a group, or with an empty `group` of the bot. Null if there is none.
const InputSpec* find_input(const DefinitionSpec& spec, std::string_view group, std::string_view name);

} // namespace reckon::ui
