#pragma once

#include <reckon/carry.hpp>
#include <reckon/definition.hpp>
#include <reckon/recording.hpp>
#include <reckon/result.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/time.hpp>
#include <reckon/types/refused_thinks.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Which recorded decisions another definition flips, and why. See docs/testing.md.
// A think flips if its active behaviors or their targets differ. Results are plain values that name things by text, so
// they outlive both definitions. Any thread may call these functions, several at once.

namespace reckon {

/// Where a think is.
struct ThinkLocation {
    BotId bot = 0;
    Time time{};
    std::size_t position = 0; ///< Among the bot's thinks in a recording, as `Recording::snapshot` takes it.
    std::uint32_t line = 0;   ///< In a scenario, from 1; elsewhere 0.

    bool operator==(const ThinkLocation&) const = default;
};

struct NamedDecision {
    std::string behavior{};
    std::optional<TargetId> target{};
    std::optional<float> score{}; ///< None for a scenario's `expect`.
    bool is_position = false;     ///< Its target is one, for `position_of`.

    bool operator==(const NamedDecision&) const = default;
};

enum class CauseKind : std::uint8_t {
    consideration, ///< A consideration was edited, added or removed, or a formula or a trait that it reads.
    weight,
    rule,        ///< Any other key of a behavior, a kind, a priority or the definition.
    behavior,    ///< A behavior was added or removed.
    expectation, ///< There is no edit to blame: a scenario's `expect`, or a snapshot whose decision was rewritten.
    correction,  ///< There is no edit to blame: release 1 recorded it, under a rule that has since been corrected.
    assumption,  ///< The think flips with the value that was assumed, and might not with another.
};

std::string_view to_string(CauseKind kind) noexcept;

/// What flipped a think. The texts are for people, one line each: do not parse them.
struct Cause {
    CauseKind kind = CauseKind::rule;
    std::string behavior{}; ///< The one that was edited. Empty for a rule of a priority or of the whole definition.
    /// The position among that behavior's considerations in the new definition, if it has one there.
    std::optional<std::size_t> consideration{};
    std::string change{}; ///< The edit, the same for every think: `heal: weight 1 → 0.8`.
    std::string effect{}; ///< What it did in this think: `heal scores 0.900 → 0.720`.

    bool operator==(const Cause&) const = default;
};

/// One think that flipped.
struct Flip {
    ThinkLocation location{};
    std::vector<NamedDecision> before{}; ///< All that were active, in rank order.
    std::vector<NamedDecision> after{};
    Cause cause{};
    /// Empty, or a key of `Assumptions`: the think flips whatever that is, but what it decides instead depends on it.
    /// `after` is then empty.
    std::string lacking{};

    bool operator==(const Flip&) const = default;
};

struct FlipExample {
    Flip flip{};             ///< The first think found with this `cause.change`.
    std::uint64_t count = 0; ///< How many of the group's explained thinks have it.

    bool operator==(const FlipExample&) const = default;
};

/// The thinks that flipped from the same behaviors to the same behaviors, or one think that misses expectations.
struct FlipGroup {
    /// Sorted, and without the decisions that stayed. A behavior that only changed its target is in both.
    std::vector<std::string> from{};
    std::vector<std::string> to{};
    std::uint64_t count = 0;
    std::uint64_t bots = 0;
    /// Explaining is slow, so causes come from the group's 1st, 2nd, 4th, 8th... think. This is how many that makes.
    std::uint64_t explained = 0;
    /// One for each cause, the most frequent first. Never empty. A think has a cause for each priority that flipped.
    std::vector<FlipExample> examples{};
    std::vector<ThinkLocation> locations{}; ///< In the order recorded: see `DiffOptions::locations`.
    std::string lacking{};                  ///< As in each of its flips. If it is set, `from` has all that were active.
    /// In words, the expectations of a snapshot or a scenario's line that are not met. Each has one or more examples.
    std::vector<std::string> unmet{};
    /// False if only `unmet` is wrong. Then `from` and `to` say how the decision differs from a snapshot's, if at all.
    bool is_whole = true;

    bool operator==(const FlipGroup&) const = default;
};

/// The thinks that cannot be decided for lack of one thing.
struct UndecidableGroup {
    std::string lacking{}; ///< As a key of `Assumptions`.
    std::uint64_t count = 0;
    std::uint64_t bots = 0;
    ThinkLocation first{};
    std::vector<ThinkLocation> locations{};
    Unknown kind = Unknown::input;
    std::string cause{};         ///< For people. Empty where the kind and the key say it all.
    std::string edit{};          ///< For people: the edit that made it matter in the first think, if one was found.
    bool has_old_points = false; ///< It is a group whose `positions` were edited. Assume 1 to keep the recorded points.
    bool is_lazy = false;        ///< It is a lazy input, which a host can be made to answer whenever it records.

    bool operator==(const UndecidableGroup&) const = default;
};

/// One think that breaks a rule.
struct BrokenRuleExample {
    ThinkLocation location{};
    std::string text{}; ///< For people, as in `BrokenRule`.

    bool operator==(const BrokenRuleExample&) const = default;
};

/// The thinks whose new decision breaks one `[[rule]]` of the new definition.
struct BrokenRuleGroup {
    std::string rule{}; ///< Its name.
    std::uint64_t count = 0;
    std::uint64_t bots = 0;
    std::uint64_t flipped = 0; ///< How many of them flip. The others broke it as they were recorded.
    /// The first three. Of a recorded bot's thinks in a row, only the first is one.
    std::vector<BrokenRuleExample> examples{};
    std::vector<ThinkLocation> locations{}; ///< Each group lists up to `DiffOptions::locations`.

    bool operator==(const BrokenRuleGroup&) const = default;
};

/// What became of one assumption.
struct AssumptionUse {
    std::string key{};
    std::uint64_t used = 0;      ///< Thinks that lacked a value for it.
    std::uint64_t overruled = 0; ///< Thinks that had another value, and kept it.

    bool operator==(const AssumptionUse&) const = default;
};

struct Diff {
    std::uint64_t thinks = 0; ///< That were judged, flipped and undecidable ones included.
    std::uint64_t flipped = 0;
    std::uint64_t undecidable = 0;
    std::vector<FlipGroup> flips{};           ///< The largest first.
    std::vector<UndecidableGroup> lacking{};  ///< The largest first.
    std::optional<Error> damage{};            ///< Thinks were lost, so this is no pass. The rest were judged.
    bool stopped = false;                     ///< `progress` returned false, so the counts are of a part.
    std::vector<std::string> warnings{};      ///< Assumptions that a recorded value overruled. Show them.
    std::vector<AssumptionUse> assumptions{}; ///< In the order of their keys.
    /// What the recording lacks, so that it was not checked: refused thinks, and targets past the limit.
    std::vector<RefusedThinks> refusals{};
    std::uint64_t breaking = 0;                  ///< The thinks that break a rule, whether or not they flip.
    std::vector<BrokenRuleGroup> broken_rules{}; ///< In the definition's order.

    bool operator==(const Diff&) const = default;
};

/// How far a diff has come.
struct DiffProgress {
    std::uint64_t done = 0;  ///< In bytes.
    std::uint64_t total = 0; ///< 0 for a pipe.
    std::uint64_t flipped = 0;
    std::uint64_t undecidable = 0;
};

struct DiffOptions {
    Assumptions assumptions{};
    /// How many flipped and undecidable thinks, in all, to list in the groups' `locations`: 32 bytes each.
    std::size_t locations = 0;
    /// Called on the calling thread, about every 64 KiB. Return false to stop.
    std::function<bool(const DiffProgress&)> progress{};
};

/// Decides each think of a recording again, from its recorded state. Memory grows with the bots and the groups, not
/// with the thinks. The error is for a file that is no recording, or for a bad assumption.
Result<Diff> diff(const std::filesystem::path& recording, const DefinitionPtr& definition,
                  const DiffOptions& options = {});
Result<Diff> diff(const Recording& recording, const DefinitionPtr& definition, const DiffOptions& options = {});

/// The same for one think, such as one that a group's `locations` lead to. Its `position` is 0.
/// A snapshot with expectations is held only to those, and counts as flipped if it misses one. It is then also an error
/// if the definition lacks one of their names, or the senses one of their targets.
Result<Diff> diff(const Snapshot& snapshot, const DefinitionPtr& definition, const DiffOptions& options = {});

/// `heal → attack`, `nothing → follow and chat`, `attack → another target`, `heal → something else`, or
/// `expected that heal runs`.
std::string label(const FlipGroup& group);

/// The groups, the broken rules and the refusals, for people: a line each, then its causes and examples, indented by
/// spaces.
std::vector<std::string> describe(const Diff& diff);

} // namespace reckon
