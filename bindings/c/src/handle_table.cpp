#include "handle_table.hpp"

#include <reckon/internal/text.hpp>

#include <array>
#include <atomic>
#include <mutex>
#include <new>

namespace reckon::c {
namespace {

// From its low bits up, a handle holds the index of a slot, a type and a generation. The last two are its key.
constexpr unsigned index_bits = 24;
constexpr unsigned type_bits = 3;
constexpr std::uint64_t type_mask = (1U << type_bits) - 1;
constexpr std::uint64_t last_generation = (std::uint64_t{1} << (53 - index_bits - type_bits)) - 1;
constexpr std::uint32_t slots_in_page = 1024;
constexpr std::uint32_t most_slots = 1U << index_bits;

/// A cache line of its own, or threads that think on neighboring objects would slow each other down.
struct alignas(64) Slot {
    /// The key, above 32 bits that count the references. A live handle is one of them. Destroying it clears the type.
    std::atomic<std::uint64_t> state = 0;
    Object* object = nullptr;
    std::uint32_t next_free = 0; ///< One more than an index, or 0 for none.
};

/// Reckon's only global. A destroyed handle can be refused only by memory that outlives its object, so pages are never
/// freed. No decision depends on what is here.
struct HandleTable {
    std::array<std::atomic<Slot*>, most_slots / slots_in_page> pages{};
    std::uint32_t used = 0;
    std::uint32_t first_free = 0;
} handle_table;

/// For `used`, the list of free slots and all messages. It is never destroyed, since a host's finalizers may run after
/// static destructors.
std::mutex& table_mutex() {
    static auto* const mutex = new std::mutex;
    return *mutex;
}

std::uint32_t index_of(reckon_handle handle) noexcept {
    return static_cast<std::uint32_t>(handle % most_slots);
}

Slot& slot_at(std::uint32_t index) noexcept {
    return handle_table.pages[index / slots_in_page].load(std::memory_order_acquire)[index % slots_in_page];
}

/// Null for a number that cannot have been a handle.
Slot* slot_of(reckon_handle handle) noexcept {
    const std::uint32_t index = index_of(handle);
    Slot* const page = handle_table.pages[index / slots_in_page].load(std::memory_order_acquire);
    return page != nullptr && type_of(handle) != ObjectType::none ? page + index % slots_in_page : nullptr;
}

bool has_key(std::uint64_t state, reckon_handle handle) noexcept {
    return state >> 32U == handle >> index_bits;
}

std::uint64_t generation_in(std::uint64_t state) noexcept {
    return state >> (32U + type_bits);
}

std::uint32_t take_slot() {
    const std::scoped_lock lock{table_mutex()};
    if (handle_table.first_free != 0) {
        const std::uint32_t index = handle_table.first_free - 1;
        handle_table.first_free = slot_at(index).next_free;
        return index;
    }
    if (handle_table.used == most_slots) {
        throw std::bad_alloc{};
    }
    if (handle_table.used % slots_in_page == 0) {
        handle_table.pages[handle_table.used / slots_in_page].store(new Slot[slots_in_page], std::memory_order_release);
    }
    return handle_table.used++;
}

/// Changes the state if the handle is live.
template <class Change> Slot* change_if_live(reckon_handle handle, const Change& change) noexcept {
    Slot* const slot = slot_of(handle);
    std::uint64_t state = slot != nullptr ? slot->state.load(std::memory_order_relaxed) : 0;
    while (slot != nullptr && has_key(state, handle)) {
        if (slot->state.compare_exchange_weak(state, change(state), std::memory_order_acq_rel)) {
            return slot;
        }
    }
    return nullptr;
}

} // namespace

std::string_view to_string(ObjectType type) noexcept {
    constexpr std::array<std::string_view, 8> words{"nothing", "a definition", "a brain",     "senses",
                                                    "a batch", "a squad",      "a recording", "a link"};
    return detail::word_for(type, words);
}

void Object::set_message(std::string_view text) noexcept {
    std::unique_ptr<std::string> message;
    try {
        message = std::make_unique<std::string>(text);
    } catch (const std::bad_alloc&) {
        // No message is better than that of an earlier error.
    }
    const std::scoped_lock lock{table_mutex()};
    message_.swap(message);
}

std::string Object::message() const {
    const std::scoped_lock lock{table_mutex()};
    return message_ ? *message_ : std::string{};
}

ObjectType type_of(reckon_handle handle) noexcept {
    return static_cast<ObjectType>(handle >> index_bits & type_mask);
}

reckon_handle add_object(ObjectType type, std::unique_ptr<Object> object) {
    const std::uint32_t index = take_slot();
    Slot& slot = slot_at(index);
    const std::uint64_t generation = generation_in(slot.state.load(std::memory_order_relaxed)) + 1;
    const std::uint64_t key = generation << type_bits | static_cast<std::uint64_t>(type);
    slot.object = object.release();
    slot.state.store(key << 32U | 1U, std::memory_order_release);
    return key << index_bits | index;
}

bool destroy_object(reckon_handle handle) noexcept {
    Slot* const slot = change_if_live(handle, [](std::uint64_t state) { return state & ~(type_mask << 32U); });
    if (slot != nullptr) {
        slot->object->on_destroy();
        release(handle);
    }
    return slot != nullptr;
}

bool is_live(reckon_handle handle) noexcept {
    const Slot* const slot = slot_of(handle);
    return slot != nullptr && has_key(slot->state.load(std::memory_order_acquire), handle);
}

std::string why_not_live(reckon_handle handle) {
    if (handle == 0) {
        return "is null";
    }
    const Slot* const slot = slot_of(handle);
    const std::uint64_t generation = handle >> (index_bits + type_bits);
    return slot != nullptr && generation != 0 && generation <= generation_in(slot->state.load())
               ? "is of " + std::string{to_string(type_of(handle))} + " that was destroyed"
               : "is not one that Reckon gave out";
}

Object* retain(reckon_handle handle) noexcept {
    const Slot* const slot = change_if_live(handle, [](std::uint64_t state) { return state + 1; });
    return slot != nullptr ? slot->object : nullptr;
}

void retain_again(reckon_handle handle) noexcept {
    slot_at(index_of(handle)).state.fetch_add(1, std::memory_order_relaxed);
}

void release(reckon_handle handle) noexcept {
    Slot& slot = slot_at(index_of(handle));
    const std::uint64_t before = slot.state.fetch_sub(1, std::memory_order_acq_rel);
    if (static_cast<std::uint32_t>(before) != 1) {
        return;
    }
    delete std::exchange(slot.object, nullptr);
    // A slot that has run out of generations is not used again, so a stale handle never comes back to life.
    if (generation_in(before) < last_generation) {
        const std::scoped_lock lock{table_mutex()};
        slot.next_free = std::exchange(handle_table.first_free, index_of(handle) + 1);
    }
}

} // namespace reckon::c
