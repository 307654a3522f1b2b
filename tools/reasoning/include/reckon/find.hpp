#pragma once

#include <reckon/definition.hpp>
#include <reckon/recording.hpp>
#include <reckon/result.hpp>
#include <reckon/time.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finding moments in a recording. See docs/command.md.
// Results are plain values that name things by text. Any thread may call these functions, several at once.

namespace reckon {

/// In a list of `Search`, it stands for all, unless a behavior or a rule has this name.
inline constexpr std::string_view any_name = "any";

/// Each event that is listed is found, if it passes all that narrows the search. With a `condition` and no event, the
/// thinks in which it holds are found.
struct Search {
    // Events.
    std::vector<std::string> starts{}; ///< Behaviors or types, as in a rule. So are the next two.
    std::vector<std::string> stops{};
    std::vector<std::string> runs{};
    std::vector<std::string> breaks{}; ///< Names of rules.
    std::vector<std::string> marks{};  ///< Names of the host's marks.

    // What narrows the search.
    std::vector<StopReason> reasons{}; ///< Of a stop. Without `stops`, it finds those of any behavior.
    std::string text{};                ///< Part of a mark's text, in any case. Without `marks`, of any mark.
    std::vector<std::string> bots{};   ///< Ids, or the names that they had then.
    std::optional<Time> from{};
    std::optional<Time> to{};
    std::string condition{}; ///< A formula. `target` is the decision's or the broken rule's, or else any of `group`.
    std::string group{};     ///< Empty: the only group that the condition suits.

    Duration before{}; ///< A mark leads to its bot's latest think that is at least this much earlier.
    /// If set, all names, the condition and the rules are of this definition. The decisions stay the recorded ones.
    DefinitionPtr definition{};
};

enum class MatchKind : std::uint8_t { starts, stops, runs, breaks, mark, holds };

std::string_view to_string(MatchKind kind) noexcept;

/// A bot or a target.
struct Party {
    std::uint64_t id = 0;
    std::string name{};       ///< Empty if the host gave none.
    bool is_position = false; ///< The id is one for `position_of`.

    bool operator==(const Party&) const = default;
};

struct FoundDecision {
    std::string behavior{};
    std::optional<Party> target{};
    std::string step{}; ///< The type of its step, if the behavior has several.

    bool operator==(const FoundDecision&) const = default;
};

struct FoundThink {
    std::size_t position = 0; ///< Among the bot's thinks, as `Recording::snapshot` and `--think` take it.
    Time time{};
    std::vector<FoundDecision> active{};

    bool operator==(const FoundThink&) const = default;
};

/// One moment. For `runs`, `breaks` and `holds` it is the first of a bot's thinks in a row, and stands for them all.
struct SearchMatch {
    MatchKind kind = MatchKind::holds;
    Time time{};
    std::optional<Party> bot{};        ///< None for a mark of the whole match, unless `bots` or `condition` is set.
    std::optional<FoundThink> think{}; ///< None for a mark with no think before it.
    std::uint64_t thinks = 1;          ///< In the row.
    Time until{};                      ///< Of the last of them.
    std::string name{};                ///< Of the behavior, the rule or the mark.
    std::string step{};                ///< As in `FoundDecision`.
    std::optional<Party> target{};     ///< Of the decision or the rule, or else one for which the condition holds.
    std::optional<StopReason> reason{};
    std::string text{};   ///< A mark's own, or how the rule is broken.
    std::string values{}; ///< For people: the condition with its values put in.

    bool operator==(const SearchMatch&) const = default;
};

/// The thinks that may match, but cannot be judged for one cause.
struct UnjudgedThinks {
    std::string lacking{}; ///< If the cause is an input or a group: its key in `Assumptions`.
    std::string cause{};   ///< For people.
    std::uint64_t thinks = 0;

    bool operator==(const UnjudgedThinks&) const = default;
};

struct SearchEnd {
    std::uint64_t thinks = 0; ///< That were read, of all bots.
    std::uint64_t matches = 0;
    std::vector<UnjudgedThinks> unjudged{}; ///< The largest first.
    std::vector<std::string> warnings{};    ///< Marks that were looked for and never came. Show them.
    std::optional<Error> damage{};          ///< Thinks were lost. The rest were searched.
    bool stopped = false;                   ///< A callback returned false, so the counts are of a part.
};

/// Both are called on the calling thread, and return false to stop the search.
struct SearchCallbacks {
    /// In the order recorded, except that a row of thinks comes late if it outlasts 4,096 later matches.
    std::function<bool(const SearchMatch&)> match{};
    Recording::Progress progress{}; ///< About every 64 KiB. The total is 0 for a pipe.
};

/// Reads a file or a pipe once through. Memory grows with the bots, and not with the thinks or the matches.
/// The error is for a file that is no recording, or for a name or a condition that suits none of its definitions.
/// One in the condition has an `offset`.
Result<SearchEnd> find_moments(const std::filesystem::path& recording, const Search& search,
                               const SearchCallbacks& callbacks);
Result<SearchEnd> find_moments(const Recording& recording, const Search& search, const SearchCallbacks& callbacks);

/// For people, one line: `Brom starts fire_grenade on 7 (Wolf): 87 < 100`.
std::string describe(const SearchMatch& match);

} // namespace reckon
