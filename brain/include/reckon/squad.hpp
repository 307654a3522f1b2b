#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/thought.hpp>
#include <reckon/time.hpp>

#include <memory>
#include <optional>
#include <span>

namespace reckon {

/// A value that every bot of a squad senses for a while: one of its own inputs, or an input of one target.
struct Order {
    InputId input{};              ///< Set for one of the bot's own.
    TargetInputId target_input{}; ///< Set, with `group` and `target`, for a target's.
    GroupId group{};
    TargetId target = 0;
    float value = 0;
    Time until{}; ///< The first moment at which it no longer holds.

    bool operator==(const Order&) const = default;
};

/// One bot's place in the claim on a behavior and target.
struct Lease {
    BehaviorId behavior{};
    std::optional<TargetId> target{};
    BotId bot = 0;
    float score = 0; ///< Of the holder's last request.
    Time until{};    ///< The time of that request plus the claim's `lease`: the first moment at which it is void.

    bool operator==(const Lease&) const = default;
};

/// The orders and claims that some bots share. It keeps no list of members: a member is any bot that the host briefs.
///
/// In each tick, for each bot that is due: fill its senses, `brief`, think, `submit`. Then `settle`, once.
/// `brief`, `submit` and the const functions may run on many threads at once. The others run alone.
///
/// A grant reaches a bot at its next think and is renewed by its thinks, so **a claim's `lease` must be longer than
/// the longest gap between a bot's thinks**. If it is not, the lease runs out first and the behavior never starts.
class Squad {
public:
    /// `definition` is not null, and is that of the members' brains.
    explicit Squad(DefinitionPtr definition);
    /// A squad that was moved from may only be assigned to or destroyed.
    Squad(Squad&& other) noexcept;
    Squad& operator=(Squad&& other) noexcept;
    ~Squad();

    // Orders. One for an input that an edit removed does nothing; any other unknown handle is an error.

    /// Sets an input of every member until a time, which may be `forever`. It replaces the input's earlier order.
    template <InputValue Value> Result<> order(InputId input, Value value, Time until) {
        return give({.input = input, .value = static_cast<float>(value), .until = until});
    }

    /// Sets an input of one target, for each member that senses that target. It replaces the earlier order for that
    /// input and target; to move an order to another target, `cancel` the input first.
    template <InputValue Value> Result<> order(TargetInputId input, TargetId target, Value value, Time until) {
        return give({.target_input = input, .target = target, .value = static_cast<float>(value), .until = until});
    }

    void cancel(InputId input) noexcept;
    /// Without a target, cancels this input's orders on every target.
    void cancel(TargetInputId input, std::optional<TargetId> target = std::nullopt) noexcept;

    // The tick

    /// Writes the orders and claims that hold at `now` into a bot's senses. Call it last, **after the targets are
    /// added**: it tells only of targets that the bot senses, and an order overwrites the host's own value.
    /// It allocates only when the senses list more claims than they ever have.
    void brief(BotId bot, Time now, Senses& senses) const;

    /// Hands in a bot's thought for the next `settle`. Submit every thought: one without a request is how a holder
    /// lets go. A refused thought is ignored, and of a bot's several the latest counts. It takes a short lock.
    void submit(BotId bot, const Thought& thought);

    /// Renews the leases that were requested again, ends those that were not or have run out, and gives free places to
    /// the highest scores, then the lowest bot ids. No holder is pre-empted, and the order of submitting never matters.
    /// It also forgets expired orders. Returns the new leases, valid until the next `settle` or `rebind`: wake their
    /// bots to start sooner.
    std::span<const Lease> settle(Time now);

    /// Frees a bot's places at once and drops what it submitted, for a despawn, a reset or a change of squad.
    void release(BotId bot) noexcept;

    /// Swaps in a definition that was loaded from the current one. Orders and leases stay unless their input or claim
    /// is gone. If a `limit` shrank, the holders with the highest scores stay. A new `lease` applies from each
    /// holder's next request.
    void rebind(DefinitionPtr definition);

    /// What the squad holds, until it next changes. Whatever has run out is listed until the next `settle`.
    [[nodiscard]] std::span<const Order> orders() const noexcept;
    [[nodiscard]] std::span<const Lease> leases() const noexcept;

    [[nodiscard]] const DefinitionPtr& definition() const noexcept;

private:
    struct State;

    Result<> give(Order order);

    std::unique_ptr<State> state_;
};

} // namespace reckon
