#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace reckon::detail {

/// What a consideration reads.
enum class Source : std::uint8_t { own, target, runtime, since_behavior, since_type, since_context, since_target };

/// The history inputs, in the order of `Source`.
inline constexpr std::array<std::string_view, 5> history_inputs{
    "history.runtime", "history.since_behavior", "history.since_type", "history.since_context", "history.since_target"};

constexpr bool is_history(Source source) {
    return source >= Source::runtime;
}

/// Whether `of` names a behavior type rather than a behavior.
constexpr bool reads_type(Source source) {
    return source == Source::since_type || source == Source::since_target;
}

struct InputName {
    Source source = Source::own;
    std::string_view name; ///< Without `target.`; empty for a history input.
};

/// Splits a consideration's `input`. None for a dotted name that is neither a target's nor a history input.
constexpr std::optional<InputName> parse_input(std::string_view input) {
    constexpr std::string_view target = "target.";
    if (input.starts_with(target)) {
        return InputName{Source::target, input.substr(target.size())};
    }
    for (std::size_t i = 0; i < history_inputs.size(); ++i) {
        if (input == history_inputs[i]) {
            return InputName{static_cast<Source>(static_cast<std::size_t>(Source::runtime) + i), {}};
        }
    }
    if (input.find('.') != std::string_view::npos) {
        return std::nullopt;
    }
    return InputName{Source::own, input};
}

/// Ranges and curve parameters nearer to 0 than 1e-30 count as 0. No difference of such numbers is then denormal, so
/// a host that flushes denormals gets the same bits.
constexpr float snap_to_zero(float value) {
    return value > -1e-30F && value < 1e-30F ? 0.0F : value;
}

} // namespace reckon::detail
