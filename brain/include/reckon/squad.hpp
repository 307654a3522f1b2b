#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/time.hpp>
#include <reckon/types/thought.hpp>
#include <reckon/types/value.hpp>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <ratio>
#include <span>
#include <string_view>
#include <variant>

namespace reckon {

namespace detail {
struct SquadAccess;
} // namespace detail

/// A value that every bot of a squad senses for a while: one of its own inputs, or an input of one target.
struct Order {
    InputId input{};              ///< Set for one of the bot's own.
    TargetInputId target_input{}; ///< Set, with `group` and `target`, for a target's.
    GroupId group{};
    TargetId target = 0;
    Value value{}; ///< A named value is its position.
    Time until{};  ///< The first moment at which it no longer holds.
    /// Of `order_for`, until the next `settle` turns it into `until`.
    std::optional<Duration> duration{};

    bool operator==(const Order&) const = default;
};

/// One bot's slot in a claim on one target.
struct Lease {
    BehaviorId behavior{}; ///< Of those that share the claim, the one that the holder last requested.
    std::optional<TargetId> target{};
    BotId bot = 0;
    float score = 0; ///< Of the holder's last request.
    Time until{};    ///< From then on the holder's next think is overdue, and another bot may take the slot.

    bool operator==(const Lease&) const = default;
};

/// The orders and claims that some bots share. A member is any bot that the host briefs.
///
/// In each tick, for each bot that is due: fill its senses, `brief`, think, `submit`. Then `settle`, once.
/// `brief`, `submit` and the const functions may run on many threads at once. The others run alone.
///
/// Its clock is the latest time given to `settle`. After a step back of more than `limits::clock_jitter`, orders and
/// leases carry on from the new time.
class Squad {
public:
    /// `definition` is not null, and is that of the members' brains.
    explicit Squad(DefinitionPtr definition);
    /// A squad that was moved from may only be assigned to or destroyed.
    Squad(Squad&& other) noexcept;
    Squad& operator=(Squad&& other) noexcept;
    ~Squad();

    // Orders. A value is whatever `Senses::set` takes for that input, and any other is an error. An order for an input
    // that an edit removed does nothing; any other unknown handle is an error, and so is an order that has already
    // expired. After an error nothing has changed.

    /// Sets an input of every member until a time, which may be `forever`. It replaces the input's earlier order.
    template <detail::Settable Given> Result<> order(InputId input, Given value, Time until) {
        return give({.input = input, .until = until}, as_given(value));
    }

    /// Sets an input of one target, for each member that senses that target. It replaces the earlier order for that
    /// input and target; to move an order to another target, `cancel` the input first.
    template <detail::Settable Given> Result<> order(TargetInputId input, TargetId target, Given value, Time until) {
        return give({.target_input = input, .target = target, .until = until}, as_given(value));
    }

    /// `order(input, 1, 5s)` would name a moment five seconds after the clock's epoch.
    template <detail::Settable Given, class Count, class Unit>
        requires std::ratio_not_equal_v<Unit, std::milli>
    Result<> order(InputId, Given, std::chrono::duration<Count, Unit>) = delete; // For a duration, use order_for.

    template <detail::Settable Given, class Count, class Unit>
        requires std::ratio_not_equal_v<Unit, std::milli>
    Result<> order(TargetInputId, TargetId, Given, std::chrono::duration<Count, Unit>) = delete; // Use order_for.

    /// `order`, for a duration above 0. It holds at once, and the duration counts from the next `settle`.
    template <detail::Settable Given> Result<> order_for(InputId input, Given value, Duration duration) {
        return give({.input = input, .until = forever, .duration = duration}, as_given(value));
    }

    template <detail::Settable Given>
    Result<> order_for(TargetInputId input, TargetId target, Given value, Duration duration) {
        return give({.target_input = input, .target = target, .until = forever, .duration = duration}, as_given(value));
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

    /// Renews the leases that were requested again, ends those that their holders let go, and gives free slots to the
    /// highest scores, then the lowest bot ids. Slots that are still free go to the `fallbacks` of the bots that lost.
    /// The order of submitting never matters. It also forgets expired orders.
    /// Returns the new leases, valid until the next `settle` or `rebind`: wake their bots to start sooner.
    ///
    /// A lease lasts until its holder's next think. Another bot can take the slot only once that think is overdue:
    /// after twice the longest of the holder's last eight gaps between thinks, plus the claim's `lease`.
    std::span<const Lease> settle(Time now);

    /// Frees a bot's slots at once and drops what it submitted, for a despawn, a reset or a change of squad.
    void release(BotId bot) noexcept;

    /// Swaps in a definition that was loaded from the current one; after a `reload`, the squad does this itself. Orders
    /// and leases stay unless their input, named value or claim is gone. If a `limit` shrank, the holders with the
    /// highest scores stay. A new `lease` applies from each holder's next request.
    void rebind(DefinitionPtr definition);

    /// What the squad holds, until it next changes. An order that has expired is listed until `settle` forgets it.
    [[nodiscard]] std::span<const Order> orders() const noexcept;
    [[nodiscard]] std::span<const Lease> leases() const noexcept;

    /// How often the clock has stepped back by more than `limits::clock_jitter`.
    [[nodiscard]] std::uint64_t clock_went_back() const noexcept;

    [[nodiscard]] const DefinitionPtr& definition() const noexcept;

private:
    friend struct detail::SquadAccess;
    struct State;

    /// A number, id or duration, or the name of a value.
    using OrderValue = std::variant<Value, std::string_view>;

    template <class Given> static OrderValue as_given(const Given& value) {
        if constexpr (std::convertible_to<Given, Value>) {
            return Value{value};
        } else {
            return std::string_view{value};
        }
    }

    Result<> give(Order order, OrderValue value);
    void follow_reload();

    std::unique_ptr<State> state_;
};

} // namespace reckon
