#pragma once

#include <reckon/definition.hpp>
#include <reckon/handles.hpp>
#include <reckon/types/thought.hpp>
#include <reckon/types/value.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace reckon {

namespace detail {

struct InputRules;
struct SensesAccess;

/// A mistake that was made in filling the senses.
struct SensesFault {
    Refusal refusal = Refusal::none;
    SensesHandle handle{};
};

using PointLanes = ShortList<std::uint16_t, limits::active>;

/// A group's targets in blocks of 8: a block holds 8 values of the first input, then 8 of the next.
struct TargetTable {
    const HandleCache* handle_cache = nullptr;
    std::span<const Slot> slots;
    const float* defaults = nullptr; ///< One block.
    std::size_t stride = 0;          ///< Values in one block.
    std::size_t count = 0;
    std::size_t ready = 0; ///< The lanes that have been filled with defaults.
    const InputRules* rules = nullptr;
    SensesFault fault;
    std::vector<TargetId> ids;
    std::vector<float> values;
    std::vector<std::uint64_t> id_values; ///< Laid out as `values`, if an input is an id.
    PointLanes stray_points;              ///< Those of running decisions that are in no area of `add_positions` so far.

    /// The offset in `values` of a target's first input. Its other inputs follow, 8 apart.
    [[nodiscard]] std::size_t first_value(std::size_t target) const noexcept {
        return target / 8 * stride + target % 8;
    }
};

/// Fills the first `count` lanes of a block, with no loop.
template <class T, class ValueOf, std::size_t... Lane>
void fill_block(T* block, std::size_t position, std::size_t count, const ValueOf& value_of,
                std::index_sequence<Lane...> /*lanes*/) {
    static_cast<void>(((Lane < count && (block[Lane] = static_cast<T>(value_of(position + Lane)), true)) && ...));
}

/// Fills `count` values from `lane` of the block that begins at `values[block]`. The blocks are `stride` apart.
template <class T, class ValueOf>
void fill_column(T* values, std::size_t block, std::size_t stride, std::size_t lane, std::size_t count,
                 const ValueOf& value_of) {
    std::size_t position = 0;
    if (lane != 0) [[unlikely]] {
        for (; position < count; ++position, ++lane) {
            values[block + lane / 8 * stride + lane % 8] = static_cast<T>(value_of(position));
        }
        return;
    }
    for (; position + 8 <= count; position += 8, block += stride) {
        fill_block(values + block, position, 8, value_of, std::make_index_sequence<8>{});
    }
    if (position != count) {
        fill_block(values + block, position, count - position, value_of, std::make_index_sequence<7>{});
    }
}

/// What `Senses` take for an input.
template <class T>
concept Settable = std::convertible_to<T, Value> || std::convertible_to<T, std::string_view>;

} // namespace detail

/// Answers lazy inputs. It refers to a callable `value(const Question&)` and does not own it: pass it, do not keep it.
/// The callable returns a number, or a `Value` if the inputs differ in type.
class Answers {
public:
    Answers() = default;

    template <class Ask>
        requires(!std::same_as<Ask, Answers> &&
                 std::convertible_to<std::invoke_result_t<const Ask&, const Question&>, Value>)
    Answers(const Ask& ask) noexcept
        : callable_(std::addressof(ask)), call_([](const void* callable, const Question& question) -> Value {
              return (*static_cast<const Ask*>(callable))(question);
          }) {}

    explicit operator bool() const noexcept { return call_ != nullptr; }
    Value operator()(const Question& question) const { return call_(callable_, question); }

private:
    const void* callable_ = nullptr;
    Value (*call_)(const void*, const Question&) = nullptr;
};

enum class ClaimStatus : std::uint8_t {
    granted, ///< This bot holds a lease.
    taken,   ///< Other bots hold every slot.
};

/// What a bot knows of one claim. A claim that its senses do not list is open.
struct Claim {
    BehaviorId behavior{};
    std::optional<TargetId> target{};
    ClaimStatus status = ClaimStatus::granted;

    bool operator==(const Claim&) const = default;
};

/// All that one bot knows at one think. Keep one for each thread, and `clear` and fill it for each bot.
///
/// Setting what an edit of the definition removed does nothing. Any other unknown handle makes the think refuse,
/// and so does a value that is not of its input's type.
class Senses {
public:
    /// One target, to set its inputs. Valid until the senses are cleared, moved or assigned.
    class Target {
    public:
        template <InputValue Number> Target set(TargetInputId input, Number value) const noexcept {
            float* const values = table_->values.data() + first_; // Before the test, so that a run of sets shares it.
            if (table_->handle_cache->has(input) && !detail::is_rounded_whole(value)) [[likely]] {
                values[table_->handle_cache->offset(input)] = static_cast<float>(value);
            } else {
                set_slowly(*table_, first_, input, value);
            }
            return *this;
        }

        /// A duration, an enumerator, or an id that may be none.
        Target set(TargetInputId input, Value value) const noexcept {
            set_slowly(*table_, first_, input, value);
            return *this;
        }

        /// One of the input's named values.
        Target set(TargetInputId input, std::string_view name) const noexcept {
            set_slowly(*table_, first_, input, name);
            return *this;
        }

    private:
        friend class Senses;
        friend struct detail::SensesAccess;
        Target(detail::TargetTable& table, std::size_t first) noexcept : table_(&table), first_(first) {}

        // Two words, so that a compiler keeps it in registers.
        detail::TargetTable* table_;
        std::size_t first_; ///< The offset of its first input in the table's values.
    };

    /// Targets that were added together, to set one input of all at a time. Valid as long as a `Target` is.
    class Targets {
    public:
        /// Sets the input of each to `value_of(position)`, for positions from 0 in the order added.
        template <class ValueOf>
            requires detail::Settable<std::invoke_result_t<const ValueOf&, std::size_t>>
        Targets set(const TargetInputId& input, const ValueOf& value_of) const {
            if constexpr (InputValue<std::remove_cvref_t<std::invoke_result_t<const ValueOf&, std::size_t>>>) {
                if (table_->handle_cache->has(input)) [[likely]] {
                    fill(input, value_of);
                    return *this;
                }
            }
            const std::size_t count = is_in_use(*table_, input) ? count_ : 0;
            for (std::size_t position = 0; position < count; ++position) {
                set_slowly(*table_, block_ + table_->first_value(lane_ + position), input, value_of(position));
            }
            return *this;
        }

    private:
        friend class Senses;
        friend class PositionTargets;
        friend struct detail::SensesAccess;
        Targets(detail::TargetTable& table, std::size_t first, std::size_t count) noexcept
            : table_(&table), first_(first), block_(first / 8 * table.stride), lane_(first % 8), count_(count) {}

        [[nodiscard]] TargetId id(std::size_t position) const noexcept { return table_->ids[first_ + position]; }
        [[nodiscard]] std::size_t size() const noexcept { return count_; }
        [[nodiscard]] Target at(std::size_t position) const noexcept {
            return {*table_, table_->first_value(first_ + position)};
        }

        template <class ValueOf> void fill(const TargetInputId& input, const ValueOf& value_of) const {
            const auto checked_value_of = [&](std::size_t position) {
                const auto value = value_of(position);
                if (detail::is_rounded_whole(value)) [[unlikely]] {
                    note_rounded(*table_, input);
                }
                return value;
            };
            detail::fill_column(table_->values.data(), block_ + table_->handle_cache->offset(input), table_->stride,
                                lane_, count_, checked_value_of);
        }

        detail::TargetTable* table_;
        std::size_t first_;
        std::size_t block_; ///< Where the first one's block begins in the table's values.
        std::size_t lane_;
        std::size_t count_;
    };

    /// `definition` is not null.
    explicit Senses(DefinitionPtr definition);

    /// Back to the start: no targets, no claims, no lazy input asked, and no value but the defaults. After a `reload`,
    /// they take the new definition here.
    void clear();

    /// Makes room, so that adding this many targets allocates nothing.
    void reserve(GroupId group, std::size_t targets);

    /// A lazy input that is set is never asked.
    template <InputValue Number> void set(const InputId& input, Number value) noexcept {
        float* const values = values_.data();
        if (input_cache_->has(input) && !detail::is_rounded_whole(value)) [[likely]] {
            values[input_cache_->offset(input)] = static_cast<float>(value);
        } else {
            set(input, Value{value});
        }
    }

    /// A duration, an enumerator, or an id that may be none.
    void set(const InputId& input, Value value) noexcept;

    /// One of the input's named values.
    void set(const InputId& input, std::string_view name) noexcept;

    /// Adds a target with default inputs. Order never matters. The ids in a group should differ: one that is added
    /// twice is safe, but which of its values count is not promised. Past `limits::targets` in a group, a target is
    /// left out and counted in the thought.
    Target add_target(GroupId group, TargetId id) {
        if (group_cache_->has(group)) [[likely]] {
            if (detail::TargetTable& table = groups_[group_cache_->offset(group)]; table.count < table.ready)
                [[likely]] {
                return append(table, id);
            }
        }
        return add_slowly(group, id);
    }

    /// Adds `count` targets with default inputs. Their ids are `id_of(0)` and so on, called once each in that order.
    /// For more than a few this is quicker than `add_target`. No `id_of` or `value_of` may change these senses.
    template <class IdOf>
        requires std::integral<std::remove_cvref_t<std::invoke_result_t<const IdOf&, std::size_t>>>
    Targets add_targets(GroupId group, std::size_t count, const IdOf& id_of) {
        detail::TargetTable& table = extend(group, count);
        const Targets added{table, table.count,
                            &table == &discarded_ ? 0 : (std::min)(count, limits::targets - table.count)};
        detail::fill_column(table.ids.data(), table.count, 8, 0, added.count_, id_of);
        table.count += added.count_;
        return added;
    }

    /// A target that was added before, if it was.
    [[nodiscard]] std::optional<Target> find_target(GroupId group, TargetId id) noexcept;

    /// Tells the bot of a lease or a full claim. `Squad` does this.
    void set_claim(const Claim& claim);

    /// Asks every lazy input that the host has not set, so that the explanation of a watched bot has no gaps.
    void ask_all(Answers answers);

    /// The value; none for an input that has none yet, and for an unknown handle or position. `InputValues` also has
    /// the derived inputs and, in a definition with kinds, the traits and defaults of the bot's own.
    [[nodiscard]] std::optional<Value> value(InputId input) const noexcept;
    [[nodiscard]] std::optional<Value> value(TargetInputId input, std::size_t position) const noexcept;

    /// The same as a number: milliseconds for a duration, and for an id 1, or 0 if it is none.
    [[nodiscard]] std::optional<float> get(InputId input) const noexcept;
    [[nodiscard]] std::optional<float> get(TargetInputId input, std::size_t position) const noexcept;

    /// The group's targets, in the order added. A position here is the one that `get` takes.
    [[nodiscard]] std::span<const TargetId> targets(GroupId group) const noexcept;

    /// None for a claim that is open.
    [[nodiscard]] std::optional<ClaimStatus> claim(BehaviorId behavior, std::optional<TargetId> target) const noexcept;

    [[nodiscard]] std::span<const Claim> claims() const noexcept { return claims_; }
    [[nodiscard]] const DefinitionPtr& definition() const noexcept { return definition_; }

private:
    friend struct detail::SensesAccess;

    /// A lazy input that was asked. Without a group it is one of the bot's own.
    struct AskedInput {
        std::optional<std::uint8_t> group;
        std::uint16_t input = 0;
        std::uint16_t lane = 0;
        float answer = 0;
        std::uint64_t id = 0;
    };

    static Target append(detail::TargetTable& table, TargetId id) noexcept {
        const Target added{table, table.first_value(table.count)};
        table.ids[table.count++] = id;
        return added;
    }

    void reset() noexcept;
    void follow_reload();

    // For handles that the caches lack.
    static void set_slowly(detail::TargetTable& table, std::size_t first, TargetInputId input, Value value) noexcept;
    static void set_slowly(detail::TargetTable& table, std::size_t first, TargetInputId input,
                           std::string_view name) noexcept;
    Target add_slowly(GroupId group, TargetId id);
    static bool is_in_use(detail::TargetTable& table, TargetInputId input) noexcept;

    static void note_rounded(detail::TargetTable& table, TargetInputId input) noexcept;

    /// Makes room, with defaults, for as many of `count` more targets as fit, and returns their table; `discarded_` if
    /// none do.
    detail::TargetTable& extend(GroupId group, std::size_t count);
    detail::TargetTable& extend_slowly(GroupId group, std::size_t count);

    DefinitionPtr definition_;
    const detail::HandleCache* input_cache_ = nullptr;
    const detail::HandleCache* group_cache_ = nullptr;
    std::vector<float> values_;
    std::vector<detail::TargetTable> groups_; ///< The last is for behaviors without targets, and has one lane.
    std::vector<Claim> claims_;
    std::vector<AskedInput> asked_;
    std::optional<std::pair<BotId, Time>> asked_for_; ///< The think that asked them; none after `ask_all`.
    detail::SensesFault fault_;
    std::uint32_t targets_left_out_ = 0;
    std::uint32_t fallback_depth_ = 0;     ///< How many choices past its first the bot's squad wants it to look.
    detail::TargetTable discarded_;        ///< Where a target that could not be added sends its inputs.
    std::vector<std::uint64_t> id_values_; ///< Beside `values_`, if an input is an id.
};

} // namespace reckon
