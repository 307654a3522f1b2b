#pragma once

#include <reckon/definition.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The second baseline: what a careful programmer would write by hand to get Reckon's decisions in the arena and the
// shooter. These are its tables. They have only the features that those two games use.

namespace reckon::bench::same_rules {

using Milliseconds = std::int32_t;

inline constexpr Milliseconds long_ago = -1'000'000'000;
inline constexpr std::size_t most_runs = 3;
inline constexpr std::size_t most_priorities = 16;
inline constexpr std::size_t most_timers = 12;
inline constexpr std::uint8_t none = 0xFF;

enum class Source : std::uint8_t {
    own,
    target,
    lazy_own,
    lazy_target,
    // The arena's derived inputs.
    dead,
    target_dead,
    in_combat,
    party_readiness,
    // The history.
    never,
    runtime,
    since_behavior,
    since_type,
    since_context,
    since_target,
};

/// The first three are gates.
enum class Response : std::uint8_t {
    within,
    below_input,
    at_most_input,
    linear,
    square,
    cube,
    root,
    power,
    logistic,
    logit,
    normal,
    points,
};

struct Axis {
    Source source = Source::own;
    Response response = Response::within;
    bool invert = false;
    std::uint8_t input = 0;   ///< Among the bot's values or a target's. For a time since a stop, a timer.
    std::uint8_t second = 0;  ///< Another input that the source or the gate reads.
    std::uint8_t subject = 0; ///< The group, behavior or type that the source reads. `none` is any type.
    Milliseconds reach = 0;   ///< An older stop has the response of no stop.
    float low = 0;
    float high = 0; ///< For a curve: 1 / the length of its range.
    float slope = 1;
    float exponent = 1;
    float x_shift = 0;
    float y_shift = 0;
    std::span<const Point> points{};
};

/// A behavior's considerations, the cheapest first.
struct Plan {
    std::vector<Axis> own{}; ///< The same for every target.
    std::vector<Axis> theirs{};
    std::vector<Axis> lazy{};
    std::vector<Axis> cooldowns{}; ///< If it has a delay: those that do not start the wait again.
};

struct Row {
    std::uint64_t sets = 0; ///< 0: it is always on.
    float weight = 1;
    float min_score = 0;
    float compensation = 0;
    Milliseconds cooldown = 0;
    std::uint8_t index = 0;
    std::uint8_t type = 0;
    std::uint8_t priority = 0;
    std::uint8_t tier = 0; ///< Its position in the priority's.
    std::uint8_t group = none;
    std::uint8_t timer = 0; ///< Where a bot keeps the time of its last stop. Nobody reads timer 0.
    std::uint8_t type_timer = 0;
    bool has_claim = false;
    bool has_delay = false;
    bool refunds_cooldown = false;
    bool caps_momentum = false;
    float momentum = 1;
    std::uint32_t slot = 0; ///< Of its handle.
    Milliseconds commit = 0;
    Milliseconds max_run = 0;
    Milliseconds shortest_delay = 0;
    Milliseconds longest_delay = 0;
    Milliseconds first_retry = 0;
    Milliseconds last_retry = 0;
    Milliseconds keep_failure = 0;
    Milliseconds keep_pause = 0;
    Milliseconds keep_context = 0; ///< How long any history input can see its stop on a target.
    std::uint64_t salt = 0;
    Plan starting{};
    Plan running{};

    [[nodiscard]] bool is_on(std::uint64_t sets_on) const { return sets == 0 || (sets & sets_on) != 0; }

    [[nodiscard]] Milliseconds retry_wait(int repeats) const;
};

struct Priority {
    /// The highest tier first. Each has its rows without a delay, the heaviest first.
    std::vector<std::vector<std::uint8_t>> tiers{};
    std::uint32_t excludes = 0;
    std::uint32_t overridden_by = 0;
    bool exclusive = false;
    bool is_weighted = false;
    float cutoff = 1;
    std::uint64_t salt = 0;
};

/// A gate that some priorities require.
struct Requirement {
    Axis gate{};
    std::uint32_t priorities = 0;
};

struct Rules {
    /// `definition` must outlive them. Throws if it uses a feature that they lack.
    explicit Rules(const Definition& definition);

    std::vector<Row> rows; ///< In the order of the file.
    std::vector<Priority> priorities;
    std::vector<Requirement> requirements;
    std::vector<std::uint8_t> delayed; ///< The rows with a delay.
    std::vector<std::size_t> strides;  ///< How many values a target of each group has.
    std::uint32_t claiming_priorities = 0;
    std::size_t max_active = 1;
};

} // namespace reckon::bench::same_rules
