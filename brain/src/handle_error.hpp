#pragma once

#include <reckon/definition.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/result.hpp>

#include <string>

namespace reckon::detail {

/// The error for a handle that has no index in this definition. `what` is its kind: "behavior", "set".
template <class Kind> Error handle_error(const Definition& definition, Handle<Kind> handle, const std::string& what) {
    const std::string_view name = definition.name(handle);
    return {name.empty() ? "the " + what + " handle is a default one, or of an unrelated definition"
                         : what + ' ' + quote(name) + " is no longer in the definition"};
}

} // namespace reckon::detail
