#pragma once

#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/types/value.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

// Deciding a recorded think again under another definition. See docs/testing.md.

namespace reckon {

/// What a recorded think may lack, and how to give it in `Assumptions`.
enum class Unknown : std::uint8_t {
    input,   ///< `mana` for one of the bot's own inputs, or `enemies.distance` for a target's.
    group,   ///< `enemies`, with the value 0: a new group has no targets. 1 keeps the points of edited `positions`.
    set,     ///< `healer`: 1 if a new set was on, 0 if it was off.
    claim,   ///< `revive.claim`: 1 if a claim that the bot did not request would have been granted, 0 if taken.
    delay,   ///< `look.waited`: 1 if a wait that began before the file did is over, 0 if none had begun.
    history, ///< `heal.history`, with the value 0: a behavior or a type has no stops but those that the file shows.
    kind,    ///< `sniper.kind`: 1 if a bot with no recorded kind was of this new one, 0 if it was not.
    grace,   ///< `shoot.held`: 1 if a run held its edited gates with a `grace` until the file began, 0 if it never did.
};

std::string_view to_string(Unknown kind) noexcept;

/// Values to use where a recorded think lacks one; a recorded value wins. `Unknown` lists the keys. A think also lacks
/// an input whose `default` was edited, where it holds the old default. An input takes a value of its type, and a trait
/// also `std::nullopt`, which says that the host left it to the kind.
using Assumptions = std::map<std::string, Value>;

/// A recorded think under another definition.
struct Carried {
    /// The state and the senses, carried over by name, and what is decided now. Its definition is the carrier's, or a
    /// copy with the same handles in which whatever the think lacks is lazy and not asked. Where its state is
    /// not known, new sets are on, waits are over, gates have held, and no forgotten stop happened.
    Snapshot snapshot;
    /// Empty, or what the decision depends on and the think lacks, as a key of `Assumptions`. The thought is then
    /// refused as `unanswered`.
    std::string lacking{};
};

/// Carries thinks of any definitions over to one. Keep it: the first think of a definition may cost a compilation.
/// One thread uses it at a time.
class Carrier {
public:
    /// `definition` is not null. The error is for an assumption that names nothing in it.
    static Result<Carrier> create(DefinitionPtr definition, Assumptions assumptions = {});

    /// One that was moved from may only be assigned to or destroyed.
    Carrier(Carrier&& other) noexcept;
    Carrier& operator=(Carrier&& other) noexcept;
    ~Carrier();

    /// The note, the annotations and the expectations are kept. A behavior that is expected to run gets its open
    /// claims, and its `delay` is over, unless only that delay was in its way. The error is for senses that are not of
    /// the brain's definition.
    Result<Carried> carry(const Snapshot& recorded);

private:
    struct State;
    explicit Carrier(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace reckon
