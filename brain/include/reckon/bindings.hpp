#pragma once

#include <reckon/brain.hpp>
#include <reckon/detail/host_model.hpp>
#include <reckon/positions.hpp>
#include <reckon/types/input_field.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

// What the headers of `reckon bindings` are built on: see docs/bindings.md.

namespace reckon {

namespace detail {

/// A generated enum starts past any named value's number. So an enumerator that is used as that number, or a number
/// that is cast to the enum, refuses the think rather than stand for another value.
inline constexpr std::uint16_t first_enumerator = limits::named_values;

/// It stops at the first that does, as a later generic handler may not compile for this argument.
template <class Argument, class... Handlers>
inline constexpr bool is_handled = std::disjunction_v<std::is_invocable<Handlers&, const Argument&>...>;

/// Calls the first handler that takes the argument.
template <class Argument, class First, class... Rest>
decltype(auto) call_handler(const Argument& argument, First& first, [[maybe_unused]] Rest&... rest) {
    if constexpr (std::is_invocable_v<First&, const Argument&>) {
        return first(argument);
    } else {
        return detail::call_handler(argument, rest...);
    }
}

/// A model's names, looked up in a definition. The indexes that it takes are positions in the model's lists.
class Binder {
public:
    /// Fails if the model cannot serve the definition. Otherwise every later edit of the definition must suit it too.
    static Result<Binder> bind(const DefinitionPtr& definition, HostModel model);

    [[nodiscard]] InputId input(std::size_t index) const noexcept { return inputs_[index].own; }
    [[nodiscard]] TargetInputId target_input(std::size_t index) const noexcept { return inputs_[index].of_target; }
    [[nodiscard]] GroupId group(std::size_t index) const noexcept { return groups_[index]; }
    [[nodiscard]] KindId kind(std::size_t index) const noexcept { return kinds_[index]; }
    [[nodiscard]] SetId set(std::size_t index) const noexcept { return sets_[index]; }

    /// Sets the input `id`, which is at `index`, in the senses or in one of their targets.
    template <class Into, class Id, class T, class Name>
    void give(const Senses& senses, Into& into, const Id& id, std::size_t index, const Required<T, Name>& field) const {
        give_value<T>(senses, into, id, index, field.value());
    }

    template <class Into, class Id, class T>
    void give(const Senses& senses, Into& into, const Id& id, std::size_t index, const Optional<T>& field) const {
        if (field) {
            give_value<T>(senses, into, id, index, field.value());
        }
    }

    /// A handler's answer to the lazy input at `index`.
    template <class T, class Answer>
    [[nodiscard]] Value answer([[maybe_unused]] const Senses& senses, [[maybe_unused]] std::size_t index,
                               const Answer& given) const {
        static_assert(
            std::is_convertible_v<Answer, std::conditional_t<std::same_as<T, TargetId>, Optional<T>, Required<T>>>,
            "a handler's answer is not of its lazy input's type");
        if constexpr (std::is_enum_v<T>) {
            return named_value(*senses.definition(), index, static_cast<std::size_t>(given));
        } else {
            return Value{given};
        }
    }

    /// The position of a decision's type in the model, or a number past the last.
    [[nodiscard]] std::size_t type_of(const Definition& definition, const Decision& decision) const noexcept;
    [[noreturn]] static void throw_unknown_type(const Definition& definition, const Decision& decision);

    [[nodiscard]] Param param(const Definition& definition, const Decision& decision, std::size_t type,
                              std::size_t index) const noexcept;

    /// For a type that has both sorts of target: the decision's, if it is of this sort.
    static std::optional<TargetId> entity(const Definition& definition, const Decision& decision) noexcept;
    static std::optional<TargetId> position(const Definition& definition, const Decision& decision) noexcept;

private:
    struct Input {
        InputId own{};
        GroupId group{};
        TargetInputId of_target{};
        std::vector<std::uint16_t> numbers{}; ///< Of the model's values, in the definition that was bound.
    };

    struct TypeSlot {
        std::uint32_t tag = 0;
        std::size_t index = (std::numeric_limits<std::size_t>::max)();
    };

    Binder(const Definition& definition, std::shared_ptr<const HostModel> model);

    template <class T, class Into, class Id>
    void give_value([[maybe_unused]] const Senses& senses, Into& into, const Id& id, [[maybe_unused]] std::size_t index,
                    const FieldValue<T>& value) const {
        if constexpr (std::is_enum_v<T>) {
            into.set(id, named_value(*senses.definition(), index, static_cast<std::size_t>(value)));
        } else if (std::same_as<T, float> && !value.is_rounded()) {
            into.set(id, value.number());
        } else {
            into.set(id, Value{value});
        }
    }

    /// An enumerator's number in this definition. For no enumerator, a value that the input does not take.
    [[nodiscard]] Value named_value(const Definition& definition, std::size_t index,
                                    std::size_t enumerator) const noexcept;

    std::shared_ptr<const HostModel> model_;
    std::vector<Input> inputs_;
    std::vector<GroupId> groups_;
    std::vector<KindId> kinds_;
    std::vector<SetId> sets_;
    // A definition may lack a type or a param, and a later edit bring it back. It is then found by name.
    std::vector<TypeSlot> type_slots_;
    std::vector<std::vector<ParamId>> params_;
};

constexpr std::optional<MapPosition> position_if_any(std::optional<TargetId> target) noexcept {
    return target ? std::optional{position_of(*target)} : std::nullopt;
}

} // namespace detail

/// The enumerator of a generated enum that has this name in the definition, if one has.
template <class Enum>
    requires std::same_as<std::underlying_type_t<Enum>, std::uint16_t>
constexpr std::optional<Enum> from_string(std::string_view name) noexcept {
    for (auto number = detail::first_enumerator; !to_string(static_cast<Enum>(number)).empty(); ++number) {
        if (to_string(static_cast<Enum>(number)) == name) {
            return static_cast<Enum>(number);
        }
    }
    return std::nullopt;
}

} // namespace reckon
