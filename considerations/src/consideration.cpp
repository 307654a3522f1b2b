#include <reckon/consideration.hpp>

#include "considerations/src/text.hpp"

#include <array>

namespace reckon {

std::string_view to_string(CurveKind kind) noexcept {
    constexpr std::array<std::string_view, 7> words{"linear", "polynomial", "logistic", "logit",
                                                    "normal", "sine",       "points"};
    return detail::word_for(kind, words);
}

std::string_view to_string(When when) noexcept {
    constexpr std::array<std::string_view, 3> words{"always", "starting", "running"};
    return detail::word_for(when, words);
}

} // namespace reckon
