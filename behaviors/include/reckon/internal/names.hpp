#pragma once

#include <reckon/handles.hpp>
#include <reckon/internal/hash.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// The names of one kind. A name keeps its slot through every edit, even one that removes it, so handles stay valid.
template <class Kind> class Names {
public:
    /// Keeps every slot of the definition before, with none in use yet.
    void inherit(const Names& previous) {
        entries_ = previous.entries_;
        slot_of_ = previous.slot_of_;
        for (const Entry& entry : entries_) {
            slots_.push_back({.index = entry.tag});
        }
    }

    /// Puts a name in use at position `index` of its list. Target inputs give their group as `scope`.
    Handle<Kind> add(std::string_view name, std::size_t index, GroupId scope = {}) {
        const auto [found, is_new] = slot_of_.emplace(key(name, scope), static_cast<std::uint32_t>(entries_.size()));
        if (is_new) {
            // The low bits keep it from being the tag of a default handle or of an empty slot.
            const auto tag = static_cast<std::uint32_t>(mix(hash_name(name), scope.tag)) | 3U;
            entries_.push_back({std::string{name}, tag, scope});
            slots_.emplace_back();
        }
        const Handle<Kind> handle{found->second, entries_[found->second].tag};
        slots_[handle.slot] = {handle.tag, static_cast<std::uint32_t>(index)};
        handles_.push_back(handle);
        guesses_[hash_name(name) % guesses_.size()] = handle;
        return handle;
    }

    /// The handle of a name that is in use, else a default one.
    [[nodiscard]] Handle<Kind> find(std::string_view name, GroupId scope = {}) const {
        // A cache in front of the map, whose lookups divide: reading a recording makes millions of them.
        if (const Handle<Kind> guess = guesses_[hash_name(name) % guesses_.size()];
            guess && entries_[guess.slot].name == name && entries_[guess.slot].scope == scope) {
            return guess;
        }
        const auto found = scope ? slot_of_.find(key(name, scope)) : slot_of_.find(name);
        if (found == slot_of_.end() || slots_[found->second].tag != entries_[found->second].tag) {
            return {};
        }
        return {found->second, slots_[found->second].tag};
    }

    [[nodiscard]] std::optional<std::size_t> index(Handle<Kind> handle) const noexcept {
        if (knows(handle) && slots_[handle.slot].tag == handle.tag) {
            return slots_[handle.slot].index;
        }
        return std::nullopt;
    }

    /// The position of a name that is known to be in use.
    [[nodiscard]] std::uint32_t at(std::string_view name, GroupId scope = {}) const {
        return slots_[find(name, scope).slot].index;
    }

    /// Whether the handle is of this definition or of one that it was loaded from.
    [[nodiscard]] bool knows(Handle<Kind> handle) const noexcept {
        return handle.slot < entries_.size() && entries_[handle.slot].tag == handle.tag;
    }

    [[nodiscard]] std::string_view name(Handle<Kind> handle) const noexcept {
        return knows(handle) ? std::string_view{entries_[handle.slot].name} : std::string_view{};
    }

    [[nodiscard]] GroupId scope(Handle<Kind> handle) const noexcept {
        return knows(handle) ? entries_[handle.slot].scope : GroupId{};
    }

    /// The slots with all those of other scopes emptied.
    [[nodiscard]] std::vector<Slot> slots_in(GroupId scope) const {
        std::vector<Slot> slots(slots_.size());
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            slots[slot] = entries_[slot].scope == scope ? slots_[slot] : Slot{};
        }
        return slots;
    }

    /// Those in use, in the order added.
    [[nodiscard]] std::span<const Handle<Kind>> handles() const noexcept { return handles_; }
    [[nodiscard]] std::span<const Slot> slots() const noexcept { return slots_; }

private:
    struct Entry {
        std::string name;
        std::uint32_t tag;
        GroupId scope;
    };

    struct Hash {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name.
        std::size_t operator()(std::string_view text) const noexcept { return std::hash<std::string_view>{}(text); }
    };

    static std::string key(std::string_view name, GroupId scope) {
        return (scope ? std::to_string(scope.slot) + '.' : std::string{}).append(name);
    }

    std::vector<Slot> slots_;
    std::vector<Entry> entries_;
    std::vector<Handle<Kind>> handles_;
    std::array<Handle<Kind>, 256> guesses_{}; ///< For each low byte of a hash, a name in use that has it.
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> slot_of_;
};

} // namespace reckon::detail
