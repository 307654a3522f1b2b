#pragma once

#include <reckon/brain.hpp>
#include <reckon/describe.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/time.hpp>
#include <reckon/types/explanation.hpp>
#include <reckon/what_if.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Why a behavior did not run, and what would make it. See docs/command.md. Any thread.

namespace reckon {

/// How the behavior wins after a remedy, as thinking again showed.
struct Win {
    std::optional<TargetId> target{};
    Duration delay{};         ///< What is left of its `delay`: it starts this much later, if the senses stay the same.
    bool needs_lease = false; ///< It wins once its squad grants its claim, which is open.
};

/// Which values win, seen from a threshold.
enum class Comparison : std::uint8_t { equals, above, below, at_least, at_most };

/// The word that gates use.
std::string_view to_string(Comparison comparison) noexcept;

/// The smallest change of one input that was found to win. It is never a derived input, an id or a target's named
/// value. The numbers are milliseconds for a duration, and for a named value its position.
struct InputRemedy {
    InputRef input{};
    float from = 0;
    float to = 0; ///< A round value that wins, at the threshold or just past it.
    /// Where losing turns into winning, exact to the last bit. Values far past it may lose again.
    float threshold = 0;
    Comparison comparison = Comparison::equals;
    float share = 0; ///< From `from` to `threshold`, as a share of the input's range; 1 if `from` is not finite.
    Win win{};
    KindId kind{}; ///< Set if `from` is a trait of the bot's kind.
};

/// The `weight` in the definition that would win. The bot's own scale stays on top of it.
struct WeightRemedy {
    float from = 0;
    float to = 0;        ///< A round weight that wins.
    float threshold = 0; ///< The least that was found to win.
    Win win{};
    KindId kind{}; ///< Set if the bot's kind replaces the behavior's weight. The new one then goes in its `weights`.
};

/// It wins if this set is turned on.
struct SetRemedy {
    SetId set{};
    Win win{};
};

/// It wins if the bot is of this kind.
struct KindRemedy {
    KindId kind{};
    Win win{};
};

/// It wins this long after the think, if the senses stay the same and the host reports nothing.
struct WaitRemedy {
    Duration wait{}; ///< With any `delay`. 0: at the next think, however soon.
    Win win{};
};

enum class Standing : std::uint8_t {
    chosen,        ///< It does run.
    lost,          ///< Its candidates' obstacles say why.
    no_targets,    ///< Its group is empty, so it has no candidate.
    target_absent, ///< The target asked about is not in its group.
};

std::string_view to_string(Standing standing) noexcept;

struct WhyNot {
    Explanation explanation{};
    BehaviorId behavior{};
    std::optional<TargetId> target{}; ///< As asked.
    Standing standing = Standing::lost;
    /// Those asked about, as positions in `explanation.candidates`; the nearest to running is first.
    std::vector<std::size_t> candidates{};

    // Each remedy is enough by itself. All are empty if none was found.
    std::vector<InputRemedy> inputs{}; ///< At most one for each input, the smallest `share` first.
    std::optional<WeightRemedy> weight{};
    std::optional<WaitRemedy> wait{};
    bool lease_suffices = false; ///< It wins as soon as its squad grants its claim.

    /// Lazy inputs that were never asked and kept some change from being judged. No value is assumed for them.
    std::vector<InputRef> unasked{};
    /// The think is so large that the search stopped at its work limit. It tries the likeliest inputs first.
    bool cut_short = false;

    // More remedies, in file order.
    std::vector<SetRemedy> sets{};
    std::vector<KindRemedy> kinds{};

    // What vetoes the nearest candidate, and is no matter of tuning.
    std::vector<InputRef> mismatches{}; ///< Its target's named values, and ids.
    std::vector<PriorityId> choices{};  ///< The priorities whose choice it reads with `chosen`.
};

/// Without `target`, a win on any target counts. It is an error if the behavior is unknown, if it takes no targets
/// and one is given, or if the think is refused for another cause than a lazy input.
Result<WhyNot> why_not(const Brain& before, Time now, const Senses& senses, BehaviorId behavior,
                       std::optional<TargetId> target = {});

/// For people, as in describe.hpp: `flee does not run: vetoed: health is 35, needs below 20.`
std::string describe(const WhyNot& answer, const Senses& senses, const TargetNames& names = {});

/// One of the answer's remedies: `health below 20, such as 19 (it is 35)`, `weight 1.4 (it is 1)`, `waiting 1.2s`.
std::string describe(const WhyNot& answer, const InputRemedy& remedy, const TargetNames& names = {});
std::string describe(const WhyNot& answer, const WeightRemedy& remedy, const TargetNames& names = {});
std::string describe(const WhyNot& answer, const WaitRemedy& remedy, const TargetNames& names = {});
std::string describe(const WhyNot& answer, const SetRemedy& remedy, const TargetNames& names = {});
std::string describe(const WhyNot& answer, const KindRemedy& remedy, const TargetNames& names = {});

/// A sentence for each of the `mismatches` and `choices`: `Target 7 is of the wrong kind: its kind is armor.`
std::vector<std::string> describe_causes(const WhyNot& answer, const Senses& senses, const TargetNames& names = {});

} // namespace reckon
