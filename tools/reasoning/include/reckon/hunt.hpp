#pragma once

#include <reckon/definition.hpp>
#include <reckon/report.hpp>
#include <reckon/snapshot.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

// A search for thinks that break a definition's rules, and for a think that each behavior wins. See docs/rules.md.

namespace reckon {

struct HuntOptions {
    std::uint64_t seed = 0;
    /// The effort: about the most thinks that the search plays. A think counts as several if the definition is large,
    /// or if the search has to explain it. Shortening what was found may take as many again.
    std::uint64_t thinks = 100'000;
    bool rules_only = false; ///< Does not try to make each behavior win.
    /// Called often, with the effort spent so far and `thinks`. Return false to stop with what has been found.
    std::function<bool(std::uint64_t spent, std::uint64_t total)> progress{};
};

/// A way to break a rule.
struct RuleBreak {
    std::size_t rule = 0;   ///< Its position in the spec's `rules`.
    std::string text{};     ///< As `BrokenRule::text`.
    std::string scenario{}; ///< JSON Lines. Played with the seed 0, its last line breaks the rule.
    Snapshot snapshot;      ///< The think of that line, with every lazy input known.
};

/// What a search found. That it found no break proves nothing.
struct Hunt {
    std::vector<RuleBreak> breaks{}; ///< One for each broken rule, in the spec's order.
    /// The behaviors that it could not make win, in the spec's order. A blocker's `share` is of the attempts at that
    /// behavior, each taken where it came nearest, and it has no `example`.
    std::vector<NeverWins> never_win{};
    std::vector<std::size_t> never_applied{}; ///< The positions of the rules whose `if` it could not make hold.
    /// The rules and behaviors that are in none of those lists only because the effort ran out before their turn.
    std::size_t rules_left = 0;
    std::size_t behaviors_left = 0;
    std::uint64_t thinks = 0; ///< That the search played.
    std::uint64_t scenarios = 0;
    bool stopped = false; ///< `progress` returned false.
};

/// `definition` is not null. The same options give the same result. It ends early once every rule is broken and every
/// behavior has won. Safe on any thread.
Hunt hunt(const DefinitionPtr& definition, const HuntOptions& options = {});

} // namespace reckon
