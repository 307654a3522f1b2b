#include <reckon/detail/brain_data.hpp>
#include <reckon/detail/indexed_list.hpp>

#include "state/list_index.hpp"

#include <algorithm>
#include <new>

namespace reckon::detail {

template <class Item> IndexedList<Item>& IndexedList<Item>::operator=(const IndexedList& other) {
    if (this == &other) {
        return *this;
    }
    if (capacity_ < other.room_in_use()) {
        IndexedList larger;
        larger.allocate(other.room_in_use());
        *this = std::move(larger);
    }
    copy(other);
    return *this;
}

template <class Item> void IndexedList<Item>::reallocate(std::size_t capacity) {
    IndexedList moved;
    moved.allocate(std::max(capacity, room_in_use()));
    moved.copy(*this);
    *this = std::move(moved);
}

template <class Item> void IndexedList<Item>::DeleteIndex::operator()(ListIndex* index) const noexcept {
    std::default_delete<ListIndex>{}(index);
}

template <class Item> std::size_t IndexedList<Item>::room_in_use() const noexcept {
    return is_long() ? index_->room() : size_;
}

template <class Item> void IndexedList<Item>::allocate(std::size_t capacity) {
    if (capacity > UINT32_MAX) {
        throw std::bad_alloc{};
    }
    items_ = std::make_unique<Item[]>(capacity); // NOLINT(modernize-avoid-c-arrays): as the member is.
    capacity_ = static_cast<std::uint32_t>(capacity);
    if (capacity > small_list) {
        index_.reset(std::make_unique<ListIndex>().release());
        for (std::size_t key = 0; key < Item::key_count; ++key) {
            index_->by_key[key].reserve(capacity);
        }
        index_->deadlines.reserve(capacity);
    }
}

/// There is room for it.
template <class Item> void IndexedList<Item>::copy(const IndexedList& other) {
    std::copy(other.begin(), other.end(), items_.get());
    size_ = other.size_;
    if (is_long()) {
        *index_ = *other.index_;
    }
}

template class IndexedList<StopRecord>;
template class IndexedList<Pause>;

} // namespace reckon::detail
