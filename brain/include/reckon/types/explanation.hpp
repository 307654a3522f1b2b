#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/time.hpp>
#include <reckon/types/consideration.hpp>
#include <reckon/types/thought.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

/// What became of a candidate. When several apply, the first in this order is its result.
enum class Verdict : std::uint8_t {
    disabled,        ///< Its set is off.
    cooldown,        ///< It stopped too recently, or runs on another target and leaving that would start a cooldown.
    target_cooldown, ///< It stopped on this target too recently.
    retry_after,     ///< It failed or timed out too recently.
    vetoed,          ///< A gate or a response is 0.
    below_min_score,
    delayed,        ///< It has not stayed viable for its `delay` yet.
    claim_taken,    ///< Other bots hold every slot of its claim.
    lower_tier,     ///< A higher tier of its priority has a viable candidate.
    committed,      ///< A running decision of its tier is within its `commit`.
    outscored,      ///< Another scores higher or wins the tie, or it is under a weighted priority's cutoff.
    not_drawn,      ///< A weighted priority drew another, or kept its running decision.
    overridden,     ///< Its priority is overridden by one that has a choice.
    excluded,       ///< Its priority is excluded by one that runs, or is under an exclusive one.
    outranked,      ///< Higher priorities took all of `max_active`.
    awaiting_claim, ///< It has no lease on its claim.
    not_asked,      ///< Only in a think refused as `unanswered`: nothing known settles it.
    chosen,
};

/// The word that `reckon run --json` prints as `result`.
std::string_view to_string(Verdict verdict) noexcept;

/// One consideration of one candidate.
struct Reading {
    const Consideration* consideration = nullptr; ///< Resolved; owned by the explanation's definition.
    bool required = false;                        ///< It comes from the priority's `requires`.
    bool waived = false;                          ///< A gate that passes because of its `when`.
    /// The raw value, as `Senses::get` gives it; for a history input milliseconds, or infinity if it has no entry.
    /// None if it depends on a lazy input that was not asked.
    std::optional<double> raw{};
    std::optional<float> x{};        ///< For a curve with a raw value that is not NaN.
    std::optional<float> response{}; ///< 0 to 1, before compensation. None if it depends on an input not asked.
    /// For a gate with a `factor`, if it has a response: that factor if it holds, and else 1. Its response is 1, unless
    /// this is 0 because of a NaN or a factor of 0.
    std::optional<float> factor{};
    std::optional<Duration>
        grace_left{}; ///< For a gate that fails, and passes for this much longer because of `grace`.
    /// Its formula, or its derived input's, with the values put in: `450 / 600`. For a named value, an id or a duration
    /// that the host gives: that value. Otherwise empty. `?` stands for what was not asked.
    std::string with_values{};
    std::string raw_text{}; ///< If `raw` is a named value, an id or an input's duration: that in words, as `laser`.
};

/// One thing in a candidate's way, and who or what put it there.
struct Obstacle {
    Verdict verdict = Verdict::vetoed;
    /// For `vetoed`: a position in the candidate's `readings`.
    std::optional<std::size_t> reading{};
    /// For `cooldown`, `target_cooldown`, `retry_after`, `delayed` and `committed`: how long it still holds.
    std::optional<Duration> time_left{};
    /// The candidate that beat or blocked it, as a position in `Explanation::candidates`.
    std::optional<std::size_t> rival{};
    /// For `overridden`, `excluded` and `outranked`: the priority that did it.
    PriorityId priority{};
};

/// A behavior without targets, or a behavior with one target.
struct Candidate {
    BehaviorId behavior{};
    PriorityId priority{}; ///< For this bot.
    std::optional<TargetId> target{};
    bool running = false;        ///< As the think scored it; the score then includes momentum.
    float weight = 1;            ///< With this bot's kind and scale.
    float score = 0;             ///< Computed even when it is not viable.
    bool score_is_bound = false; ///< A lazy input was not asked, so `score` is the most that it could be.
    Verdict verdict = Verdict::chosen;
    /// The cause of the verdict, then all else that would stop it if that were gone. Empty if it is chosen.
    std::vector<Obstacle> obstacles{};
    std::vector<Reading> readings{}; ///< Its considerations in file order, then its priority's `requires`.
    float momentum = 1;              ///< The factor that running has put on its score.
    float factor = 1;                ///< The product of its readings' factors, or the most that it could be.
};

/// Why a think decides as it does.
struct Explanation {
    DefinitionPtr definition{};
    Thought thought{};
    /// In file order, then by target id. Empty if the think is refused for any cause but `unanswered`.
    std::vector<Candidate> candidates{};
    BotId bot = 0;
    KindId kind{}; ///< The bot's. A default handle if it has none.
};

} // namespace reckon
