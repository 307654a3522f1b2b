#include <reckon/types/spec.hpp>

#include <reckon/internal/text.hpp>

#include <algorithm>
#include <array>

namespace reckon {
namespace {

template <class Behavior> auto& duration_in(Behavior& behavior, Timing timing) {
    const std::array all{&behavior.cooldown, &behavior.target_cooldown, &behavior.retry_after, &behavior.commit,
                         &behavior.max_run,  &behavior.delay.from,      &behavior.delay.to};
    return *all[std::min(static_cast<std::size_t>(timing), all.size() - 1)];
}

} // namespace

Duration& BehaviorSpec::duration(Timing timing) noexcept {
    return duration_in(*this, timing);
}

Duration BehaviorSpec::duration(Timing timing) const noexcept {
    return duration_in(*this, timing);
}

std::string_view to_string(InputType type) noexcept {
    constexpr std::array<std::string_view, 3> words{"number", "duration", "id"};
    return detail::word_for(type, words);
}

std::string_view to_string(PositionShape shape) noexcept {
    constexpr std::array<std::string_view, 2> words{"ring", "grid"};
    return detail::word_for(shape, words);
}

std::string_view to_string(Timing timing) noexcept {
    constexpr std::array<std::string_view, 7> words{"cooldown", "target_cooldown", "retry_after", "commit",
                                                    "max_run",  "delay",           "delay"};
    return detail::word_for(timing, words);
}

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
