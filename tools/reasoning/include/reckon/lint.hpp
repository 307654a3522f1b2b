#pragma once

#include <reckon/definition.hpp>
#include <reckon/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

/// A kind of likely mistake in a valid definition. docs/definition-format.md has an example of each.
enum class WarningKind : std::uint8_t {
    never_wins,            ///< A behavior can never be chosen.
    starves,               ///< A behavior is always viable, so those under it never run.
    max_run_without_retry, ///< A behavior that times out may start again at once.
    allows_no_effect,      ///< An `allows` changes no decision.
    flat_curve,            ///< A curve gives the same response for every input.
    unused_input,
    unused_consideration,
    unused_set,
    no_behaviors,         ///< The definition has none. It then gets no other warning.
    starves_with_targets, ///< A behavior is viable whenever it has a target, so others wait until it has none.
    similar_names,        ///< Two names of one kind differ only in letter case or separators.
    unused_template,
    idle_kind,   ///< A bot of this kind has no behavior that could run.
    never_holds, ///< An `if` is false whenever its inputs are within their ranges.
};

/// The enumerator's name.
std::string_view to_string(WarningKind kind) noexcept;

struct Warning {
    WarningKind kind = WarningKind::never_wins;
    std::string message{}; ///< One line: what is wrong, and how to fix it.
    SpecPath path{};       ///< The location in `Definition::spec()`.

    bool operator==(const Warning&) const = default;
};

/// The definition's likely mistakes, one warning each, for bots without per-bot changes. Safe on any thread.
std::vector<Warning> lint(const Definition& definition);

} // namespace reckon
