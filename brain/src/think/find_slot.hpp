#pragma once

#include <reckon/senses.hpp>

#include <span>

namespace reckon::detail {

/// Null if the handle is not in use. That is a fault, unless an edit removed its name.
template <class Kind>
const Slot* find_slot(std::span<const Slot> slots, Handle<Kind> handle, SensesFault& fault) noexcept {
    if (handle.slot < slots.size() && slots[handle.slot].tag == handle.tag) {
        return &slots[handle.slot];
    }
    if (handle.slot >= slots.size() || !handle || slots[handle.slot].index != handle.tag) {
        fault = {Refusal::foreign_handle, handle};
    }
    return nullptr;
}

} // namespace reckon::detail
