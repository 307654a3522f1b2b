#pragma once

#include <reckon.h>
#include <reckon/definition.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/types/value.hpp>

#include <cstdint>
#include <optional>
#include <string>

// Between the C API's names and the handles of a definition.

namespace reckon::c {

template <class Id> inline constexpr std::int32_t sort_for = 0;
template <> inline constexpr std::int32_t sort_for<InputId> = RECKON_INPUT;
template <> inline constexpr std::int32_t sort_for<GroupId> = RECKON_GROUP;
template <> inline constexpr std::int32_t sort_for<TargetInputId> = RECKON_TARGET_INPUT;
template <> inline constexpr std::int32_t sort_for<BehaviorId> = RECKON_BEHAVIOR;
template <> inline constexpr std::int32_t sort_for<TypeId> = RECKON_TYPE;
template <> inline constexpr std::int32_t sort_for<PriorityId> = RECKON_PRIORITY;
template <> inline constexpr std::int32_t sort_for<SetId> = RECKON_SET;
template <> inline constexpr std::int32_t sort_for<KindId> = RECKON_KIND;
template <> inline constexpr std::int32_t sort_for<ParamId> = RECKON_PARAM;

// From its low bits up, a name holds the slot, the sort, and the tag without its two low bits, which are always set.
inline constexpr unsigned name_slot_bits = 19;
inline constexpr unsigned name_tag_shift = name_slot_bits + 4;
inline constexpr std::uint32_t name_slot_mask = (1U << name_slot_bits) - 1;

/// 0 for a default handle.
template <class Id> constexpr reckon_name to_name(Id id) noexcept {
    constexpr reckon_name sort = reckon_name{sort_for<Id>} << name_slot_bits;
    return id ? reckon_name{id.tag >> 2U} << name_tag_shift | sort | (id.slot & name_slot_mask) : 0;
}

/// 0 for a number that is no name.
constexpr std::int32_t sort_of(reckon_name name) noexcept {
    const auto sort = static_cast<std::int32_t>(name >> name_slot_bits & 15U);
    return name >> 53U == 0 && sort <= RECKON_PARAM ? sort : 0;
}

/// Unchecked.
template <class Id> constexpr Id to_id(reckon_name name) noexcept {
    return {static_cast<std::uint32_t>(name & name_slot_mask),
            static_cast<std::uint32_t>(name >> name_tag_shift) << 2U | 3U};
}

/// Whether the definition has the name, or had it before an edit.
template <class Id> bool knows(const Definition& definition, reckon_name name) noexcept {
    const auto has = [&]<class Kind>(Handle<Kind> id) { return definition.program().names<Kind>().knows(id); };
    return sort_of(name) == sort_for<Id> && has(to_id<Id>(name));
}

[[noreturn]] void fail_name(reckon_name name, std::int32_t expected_sort);
[[noreturn]] void fail_sort(std::int32_t sort);

/// Fails unless the definition `knows` it.
template <class Id> Id id_in(const Definition& definition, reckon_name name) {
    if (!knows<Id>(definition, name)) {
        fail_name(name, sort_for<Id>);
    }
    return to_id<Id>(name);
}

/// Calls `visit` with a default handle of the sort.
template <class Visit> auto visit_sort(std::int32_t sort, const Visit& visit) {
    switch (sort) {
    case RECKON_INPUT:
        return visit(InputId{});
    case RECKON_GROUP:
        return visit(GroupId{});
    case RECKON_TARGET_INPUT:
        return visit(TargetInputId{});
    case RECKON_BEHAVIOR:
        return visit(BehaviorId{});
    case RECKON_TYPE:
        return visit(TypeId{});
    case RECKON_PRIORITY:
        return visit(PriorityId{});
    case RECKON_SET:
        return visit(SetId{});
    case RECKON_KIND:
        return visit(KindId{});
    case RECKON_PARAM:
        return visit(ParamId{});
    default:
        fail_sort(sort);
    }
}

/// One of the bot's own inputs or a target's, in a definition that must outlive it.
struct AnyInput {
    InputId own{};
    TargetInputId of_target{};
    GroupId group{};
    const InputSpec* spec = nullptr; ///< Null if an edit has removed it.
    bool is_given = false;           ///< False if an edit has removed or derived it, so that setting it does nothing.
    bool is_exact = false;           ///< An `equals` reads it.

    /// Calls `visit` with its handle.
    template <class Visit> auto visit(const Visit& visit) const { return own ? visit(own) : visit(of_target); }
};

AnyInput input_in(const Definition& definition, reckon_name name);

/// `the input "health"`, or `the input "distance" of group "enemies"`.
std::string input_text(const Definition& definition, const AnyInput& input);

/// Fails if the input is derived, and so not the host's to give.
void check_not_derived(const Definition& definition, const AnyInput& input);

/// A number or an id as the value of an input that `is_given`. They fail if the input does not take it.
Value number_for(const Definition& definition, const AnyInput& input, double number);
Value id_for(const Definition& definition, const AnyInput& input, std::optional<std::uint64_t> id);

} // namespace reckon::c
