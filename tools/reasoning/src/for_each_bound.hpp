#pragma once

#include <reckon/types/consideration.hpp>

#include <variant>

namespace reckon::detail {

/// Calls `visit` with each bound of the consideration that is a `Kind`. A curve has none.
template <class Kind, class Visit> void for_each_bound(const Consideration& consideration, const Visit& visit) {
    if (const auto* gate = std::get_if<Gate>(&consideration.rule)) {
        for (const auto* bound : {&gate->equals, &gate->above, &gate->below, &gate->at_least, &gate->at_most}) {
            if (const Kind* value = *bound ? std::get_if<Kind>(&**bound) : nullptr) {
                visit(*value);
            }
        }
    }
}

} // namespace reckon::detail
