#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace reckon {

namespace detail {
class Think;
} // namespace detail

/// A list of at most `Capacity` plain values, stored in place. Unused places cost no time.
template <class T, std::size_t Capacity> class ShortList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    // Not `= default`, which would make `ShortList{}` zero every place.
    ShortList() noexcept {} // NOLINT(modernize-use-equals-default)

    [[nodiscard]] const T* begin() const noexcept { return storage_.items; }
    [[nodiscard]] const T* end() const noexcept { return storage_.items + size_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    const T& operator[](std::size_t position) const noexcept { return storage_.items[position]; }

    /// False, and no change, if the list is full.
    bool push_back(const T& item) noexcept {
        if (size_ == Capacity) {
            return false;
        }
        std::construct_at(storage_.items + size_++, item);
        return true;
    }

    void clear() noexcept { size_ = 0; }

    bool operator==(const ShortList& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

private:
    friend class detail::Think;

    /// Adds `T{parts...}` to a list that is not full. Unlike a copy, this need not wait for the stores that made it.
    template <class... Parts> T& emplace_back(const Parts&... parts) noexcept {
        return *::new (static_cast<void*>(storage_.items + size_++)) T{parts...};
    }

    union Storage {
        Storage() noexcept {} // NOLINT(modernize-use-equals-default)
        T items[Capacity];    // NOLINT(modernize-avoid-c-arrays)
    };

    std::size_t size_ = 0;
    Storage storage_;
};

} // namespace reckon
