#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace reckon::detail {

/// A list of this many is searched from end to end, and is never made smaller.
inline constexpr std::size_t small_list = 64;

struct ListIndex;

/// The storage of a list that has an index while it is long, in the room of a vector. A long list has gaps where items
/// were removed, so only the functions of `state/list_index.hpp` may change one.
template <class Item> class IndexedList {
public:
    IndexedList() = default;
    IndexedList(const IndexedList& other) { *this = other; }
    IndexedList(IndexedList&& other) noexcept { *this = std::move(other); }
    /// Like a vector, it keeps the room that it has.
    IndexedList& operator=(const IndexedList& other);
    IndexedList& operator=(IndexedList&& other) noexcept {
        items_ = std::move(other.items_);
        index_ = std::move(other.index_);
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, 0);
        return *this;
    }
    ~IndexedList() = default;

    [[nodiscard]] const Item* data() const noexcept { return items_.get(); }
    [[nodiscard]] const Item* begin() const noexcept { return items_.get(); }
    [[nodiscard]] const Item* end() const noexcept { return items_.get() + size_; }
    [[nodiscard]] Item* begin() noexcept { return items_.get(); }
    [[nodiscard]] Item* end() noexcept { return items_.get() + size_; }
    const Item& operator[](std::size_t position) const noexcept { return items_[position]; }
    Item& operator[](std::size_t position) noexcept { return items_[position]; }

    /// With the gaps.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }

    [[nodiscard]] bool is_long() const noexcept { return size_ > small_list; }
    /// It is up to date only while the list is long.
    [[nodiscard]] const ListIndex& index() const noexcept { return *index_; }
    [[nodiscard]] ListIndex& index() noexcept { return *index_; }

    /// There is room for it.
    void push_back(const Item& item) noexcept { items_[size_++] = item; }
    void erase_from(const Item* first) noexcept { size_ = static_cast<std::uint32_t>(first - items_.get()); }
    void clear() noexcept { size_ = 0; }

    /// Moves the items and the index to memory with room for this many, or for as many as they take now.
    void reallocate(std::size_t capacity);

private:
    struct DeleteIndex {
        void operator()(ListIndex* index) const noexcept;
    };

    [[nodiscard]] std::size_t room_in_use() const noexcept;
    void allocate(std::size_t capacity);
    void copy(const IndexedList& other);

    std::unique_ptr<Item[]> items_; // NOLINT(modernize-avoid-c-arrays): a vector leaves no room for the index.
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
    std::unique_ptr<ListIndex, DeleteIndex> index_; ///< Null unless there is room for a long list.
};

} // namespace reckon::detail
