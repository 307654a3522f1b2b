#pragma once

#include <reckon/time.hpp>
#include <reckon/types/value.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace reckon {

/// The raw values that map to x = 0 and x = 1. `from` above `to` runs backwards.
struct Range {
    float from = 0;
    float to = 1;

    /// Only `no_range` is.
    [[nodiscard]] constexpr bool empty() const noexcept { return from == 0 && to == 0; }
    bool operator==(const Range&) const = default;
};

/// The range of an input that has none.
inline constexpr Range no_range{0, 0};

/// A range of durations: what a curve on a duration spans, or what a delay is drawn from.
struct TimeRange {
    Duration from{};
    Duration to{};

    bool operator==(const TimeRange&) const = default;
};

enum class CurveKind : std::uint8_t { linear, polynomial, logistic, logit, normal, sine, points };

struct Point {
    float x = 0;
    float y = 0;

    bool operator==(const Point&) const = default;
};

/// Maps an input to a response in [0, 1]. Setting a parameter that the kind does not use is an error.
struct Curve {
    CurveKind kind = CurveKind::linear;
    /// Unset: the input's own range, which it must then have. A curve on a duration takes a `TimeRange`.
    std::variant<std::monostate, Range, TimeRange> range{};
    std::optional<float> slope{};    ///< Unset: 1. Within ±1,000.
    std::optional<float> exponent{}; ///< Unset: 1. Above 0, at most 100. Polynomial, logistic and normal only.
    std::optional<float> x_shift{};  ///< Unset: 0. Within ±10.
    std::optional<float> y_shift{};  ///< Unset: 0. Within ±10.
    std::vector<Point> points{};     ///< `CurveKind::points` only: two or more, x rising, all in [0, 1].
    bool invert = false;             ///< Gives 1 - y.

    bool operator==(const Curve&) const = default;
};

/// A number, a duration, or a name: that of a named value or, if there is no such value, of one of the bot's own
/// inputs.
using Bound = std::variant<float, Duration, std::string>;

/// Which candidates a gate applies to; the others pass it.
enum class When : std::uint8_t { always, starting, running };

/// Gives 1 if every comparison that is set holds for the raw value, or if its `condition` does. Otherwise it gives 0.
struct Gate {
    std::optional<bool> is{}; ///< True: the value is not zero.
    std::optional<Bound> equals{};
    std::optional<Bound> above{};
    std::optional<Bound> below{};
    std::optional<Bound> at_least{};
    std::optional<Bound> at_most{};
    When when = When::always;
    std::string condition{};       ///< The file's `if`: a formula, in place of an input and comparisons.
    std::optional<float> factor{}; ///< If set, the gate multiplies the score by this when it holds, and else by 1.
    std::optional<Bound> grace{}; ///< A running decision outlasts a failure this short. A duration, or an input's name.

    bool operator==(const Gate&) const = default;
};

/// One factor of a score: an input or a formula and the gate or curve that judges it, or else a `use` of a shared one.
struct Consideration {
    std::string input{}; ///< `NAME`, `target.NAME` or `history.NAME`.
    std::variant<std::monostate, Gate, Curve> rule{};
    std::string of{};   ///< For a history input: the behavior or type to read instead of the candidate's.
    std::string use{};  ///< The key of a shared consideration. Only `note` may be set beside it.
    std::string name{}; ///< A label for explanations.
    std::string note{};
    std::string value{}; ///< A formula, in place of `input`.

    bool operator==(const Consideration&) const = default;
};

/// The curve's response at each x, from the kernel that scores thinks. x is clamped to [0, 1], and NaN gives 0.
std::vector<float> sample(const Curve& curve, std::span<const float> xs);

/// The word that definition files use.
std::string_view to_string(CurveKind kind) noexcept;
std::string_view to_string(When when) noexcept;

} // namespace reckon
