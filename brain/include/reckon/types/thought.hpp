#pragma once

#include <reckon/detail/short_list.hpp>
#include <reckon/handles.hpp>
#include <reckon/limits.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace reckon {

class Definition;

/// One run of a behavior, on one target if it has targets.
struct Decision {
    BehaviorId behavior{};
    TypeId type{}; ///< What the host executes.
    std::optional<TargetId> target{};
    std::uint64_t run = 0;  ///< Counts the brain's starts from 1, so a late `finish` cannot end a newer run.
    float score = 0;        ///< Its score in the think that lists it as active or started; elsewhere 0.
    std::uint32_t step = 0; ///< Its position in the behavior's `steps`. Each step is a decision with its own `run`.

    bool operator==(const Decision&) const = default;
};

struct Stop {
    Decision decision{};
    StopReason reason = StopReason::interrupted;

    bool operator==(const Stop&) const = default;
};

using Decisions = ShortList<Decision, limits::active>;
using Stops = ShortList<Stop, limits::active>;

/// A bot's wish to take, or to keep, a behavior that has a `claim`.
struct ClaimRequest {
    BehaviorId behavior{};
    std::optional<TargetId> target{};
    float score = 0;

    bool operator==(const ClaimRequest&) const = default;
};

/// What a bot that keeps losing claims to others would take next, best first. They are advice for its squad and never
/// affect the think's decision, so they are not stored, and thoughts that differ only in them are equal.
struct ClaimFallbacks : ShortList<ClaimRequest, 8> {
    ClaimFallbacks() noexcept {} // NOLINT(modernize-use-equals-default): as in `ShortList`.

    bool operator==(const ClaimFallbacks& /*other*/) const noexcept { return true; }
};

/// A lazy input that a think needs: one of the bot's own, or one of a target.
struct Question {
    InputId input{};              ///< Set for one of the bot's own.
    TargetInputId target_input{}; ///< Set, with `target`, for a target's.
    TargetId target = 0;

    [[nodiscard]] bool is(InputId other) const noexcept { return input && input == other; }
    [[nodiscard]] bool is(TargetInputId other) const noexcept { return target_input && target_input == other; }
    bool operator==(const Question&) const = default;
};

/// Why a think was refused. A refused think decides nothing and leaves the brain as it was.
enum class Refusal : std::uint8_t {
    none,
    wrong_definition, ///< The senses were made for another definition than the brain's.
    foreign_handle,   ///< The senses were given a default handle, or one of an unrelated definition or another group.
    unset_input,      ///< An input that has no default was not set.
    rounded_input,    ///< An input that `equals` reads was given a whole number that a float would change.
    unanswered,       ///< The decision depends on a lazy input, and there was nobody to ask.
    workspace_busy,   ///< A callback of a think began another think on the same workspace.
    wrong_type,       ///< An input was given a value that its type does not take, or a derived input was set.
};

/// A handle that `Senses` can be given, or none.
using SensesHandle = std::variant<std::monostate, InputId, GroupId, TargetInputId, BehaviorId>;

/// The cause and its cure, as a sentence. `describe_refusal` also names what is at fault.
std::string_view to_string(Refusal refusal) noexcept;

/// The result of one think. It is a plain value that refers to nothing, so it is safe to loop over while calling
/// `finish` or thinking again. Cancel what `stopped` before beginning what `started`.
struct Thought {
    Time time{};         ///< The time given, or the brain's latest if that was up to `limits::clock_jitter` later.
    Stops stopped{};     ///< The reported ones, then lost and timed-out ones, then interrupted ones.
    Decisions started{}; ///< In rank order.
    Decisions active{};  ///< All that run now, in rank order.
    ShortList<ClaimRequest, 2 * limits::active> claims{}; ///< Hand these to the bot's `Squad`.
    std::uint32_t nan_inputs = 0;                         ///< How many of the senses' values were NaN.
    Refusal refusal = Refusal::none;
    Question unanswered{};     ///< With `unanswered` and `unset_input`: the input that has no value.
    SensesHandle bad_handle{}; ///< With `foreign_handle`, `rounded_input` and `wrong_type`: the handle that was given.
    std::uint32_t targets_left_out = 0; ///< Those that the senses were given past `limits::targets` in a group.
    ClaimFallbacks fallbacks{};         ///< For the first of `claims` that it has no lease on.

    /// False if the think was refused.
    explicit operator bool() const noexcept { return refusal == Refusal::none; }
    bool operator==(const Thought&) const = default;
};

/// Why a think of a brain with this definition was refused, naming the input or handle at fault: a line for a log.
std::string describe_refusal(const Thought& thought, const Definition& definition);

} // namespace reckon
