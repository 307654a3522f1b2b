#pragma once

#include <reckon/detail/host_model.hpp>

#include <cstddef>
#include <string>
#include <vector>

// What the parts of a model are called in C++. Each struct's name ends in a word for its sort, which keeps it from the
// others and from macros such as `SendMessage`.

namespace reckon::cli {

struct CppInput {
    std::size_t index = 0; ///< In the model.
    std::string field;
    std::string type;     ///< What it holds: `float`, or its enum.
    std::string question; ///< Its struct, if it is lazy.
    std::vector<std::string> enumerators;
};

/// A group, or the bot's own inputs.
struct CppGroup {
    std::string field; ///< Empty for the bot's own.
    std::string inputs_struct;
    bool has_positions = false;
    std::vector<CppInput> inputs;
};

struct CppType {
    std::string action_struct;
    std::vector<std::string> params;
};

/// The lists are beside those of the model.
struct CppNames {
    explicit CppNames(const detail::HostModel& model);

    CppGroup own;
    std::vector<CppGroup> groups;
    std::vector<CppType> types;
    std::vector<std::string> kinds;
    std::vector<std::string> sets;
};

} // namespace reckon::cli
