#pragma once

#include "bindings/generators.hpp"

#include <cstddef>
#include <string>
#include <vector>

// What the parts of a model are called in C#. Each type's name ends in a word for its sort, which keeps it from the
// others.

namespace reckon::cli {

struct CsharpInput {
    std::size_t index = 0;   ///< In the model.
    std::string field{};     ///< Of its id.
    std::string parameter{}; ///< Empty if it is lazy.
    std::string answer{};    ///< Its method, if it is lazy.
    std::string enum_type{}; ///< If it has named values.
    std::vector<std::string> enumerators{};
};

/// A group, or the bot's own inputs.
struct CsharpGroup {
    std::string field{}; ///< Empty for the bot's own.
    std::string ids_class{};
    std::vector<CsharpInput> inputs{};
};

struct CsharpAction {
    std::string type{};
    std::vector<std::string> params{};
};

/// The lists are beside those of the model.
struct CsharpNames {
    /// Throws `BadResult` for a namespace that C# does not take.
    explicit CsharpNames(const BindingsSource& source);

    std::string name_space{};
    CsharpGroup own{};
    std::vector<CsharpGroup> groups{};
    std::vector<CsharpAction> actions{};
    std::vector<std::string> kinds{};
    std::vector<std::string> sets{};
};

} // namespace reckon::cli
