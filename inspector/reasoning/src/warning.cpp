#include <reckon/lint.hpp>

#include "considerations/src/text.hpp"

#include <array>

namespace reckon {

std::string_view to_string(WarningKind kind) noexcept {
    static constexpr std::array<std::string_view, 8> words{
        "never_wins", "starves",      "max_run_without_retry", "allows_no_effect",
        "flat_curve", "unused_input", "unused_consideration",  "unused_set"};
    return detail::word_for(kind, words);
}

} // namespace reckon
