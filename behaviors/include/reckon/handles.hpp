#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace reckon {

using BotId = std::uint64_t;
using TargetId = std::uint64_t;

/// A name of a definition, looked up once. It stays valid in every definition that is loaded from that one.
/// A default handle names nothing.
template <class Kind> struct Handle {
    std::uint32_t slot = 0;
    std::uint32_t tag = 0; ///< A hash of the name, never 0. It exposes a handle from an unrelated definition.

    explicit operator bool() const noexcept { return tag != 0; }
    bool operator==(const Handle&) const = default;
    std::strong_ordering operator<=>(const Handle&) const = default;
};

using InputId = Handle<struct InputKind>;
using GroupId = Handle<struct GroupKind>;
using TargetInputId = Handle<struct TargetInputKind>;
using BehaviorId = Handle<struct BehaviorKind>;
using TypeId = Handle<struct TypeKind>;
using PriorityId = Handle<struct PriorityKind>;
using SetId = Handle<struct SetKind>;
using KindId = Handle<struct BotKind>;
using ParamId = Handle<struct ParamKind>;

namespace detail {

/// What a handle's slot stands for in one definition.
struct Slot {
    std::uint32_t tag = 2;   ///< The handle's tag while its name is in use. Tags are odd, so no handle has the default.
    std::uint32_t index = 2; ///< Its position; or, after an edit removed the name, the tag that it had.
};

/// A direct-mapped cache from a handle to the offset of its values, indexed by the low byte of its slot.
struct HandleCache {
    std::array<std::uint32_t, 256> tags = [] {
        std::array<std::uint32_t, 256> none{};
        none.fill(Slot{}.tag);
        return none;
    }();
    std::array<std::uint32_t, 256> offsets{};

    template <class Kind> [[nodiscard]] bool has(const Handle<Kind>& handle) const noexcept {
        return tags[static_cast<std::uint8_t>(handle.slot)] == handle.tag;
    }

    template <class Kind> [[nodiscard]] std::size_t offset(const Handle<Kind>& handle) const noexcept {
        return offsets[static_cast<std::uint8_t>(handle.slot)];
    }
};

} // namespace detail

} // namespace reckon
