#include <reckon/types/spec.hpp>

#include <reckon/internal/text.hpp>

#include <array>

namespace reckon {

std::string_view to_string(Pick pick) noexcept {
    constexpr std::array<std::string_view, 2> words{"best", "weighted"};
    return detail::word_for(pick, words);
}

std::string_view to_string(StopReason reason) noexcept {
    constexpr std::array<std::string_view, 5> words{"done", "failed", "timed_out", "target_lost", "interrupted"};
    return detail::word_for(reason, words);
}

std::string_view to_string(RetryScope scope) noexcept {
    constexpr std::array<std::string_view, 2> words{"target", "behavior"};
    return detail::word_for(scope, words);
}

std::string_view to_string(Preset preset) noexcept {
    constexpr std::array<std::string_view, 2> words{"none", "playerbot"};
    return detail::word_for(preset, words);
}

} // namespace reckon
