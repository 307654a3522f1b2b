#pragma once

#include <reckon/handles.hpp>

#include <optional>
#include <string>

namespace reckon {

/// One part of a right decision. It names things by text, so it holds under any definition that has those names.
/// What is left empty matches anything: `{.runs = false, .priority = "hands"}` says that nothing runs in `hands`.
struct Expectation {
    bool runs = true;       ///< True: some active decision matches. False: none does.
    std::string behavior{}; ///< A behavior or, if none has this name, a type.
    std::optional<TargetId> target{};
    std::string priority{};

    bool operator==(const Expectation&) const = default;
};

} // namespace reckon
