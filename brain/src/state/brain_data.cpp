#include <reckon/detail/brain_data.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace reckon::detail {

Runs& Runs::operator=(Runs&& other) noexcept {
    if (this == &other) {
        return *this;
    }
    if (capacity_ > 1) {
        release();
    }
    if (other.capacity_ > 1) {
        several = other.several;
        std::construct_at(&other.single);
    } else {
        single = other.single;
    }
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 1);
    return *this;
}

void Runs::release() noexcept {
    std::allocator<Run>{}.deallocate(several, std::exchange(capacity_, 1));
    std::construct_at(&single);
}

void Runs::reserve(std::size_t count) {
    if (count > capacity_) {
        Run* const larger = std::allocator<Run>{}.allocate(count);
        std::uninitialized_value_construct_n(larger, count);
        std::copy_n(all().begin(), size_, larger);
        if (capacity_ > 1) {
            release();
        }
        several = larger;
        capacity_ = static_cast<std::uint32_t>(count);
    }
}

void Runs::assign(std::span<const Run> runs) {
    reserve(runs.size());
    size_ = static_cast<std::uint32_t>(runs.size());
    std::copy(runs.begin(), runs.end(), all().begin());
}

OptionalExtras& OptionalExtras::operator=(const OptionalExtras& other) {
    if (this == &other || (!extras_ && !other.extras_)) {
        return *this;
    }
    // Like a vector, it keeps the room that it has.
    Extras& own = make();
    const std::size_t stops = own.reserved_stops;
    const std::size_t waits = own.reserved_waits;
    const Extras none;
    own = other.extras_ ? *other.extras_ : none;
    own.reserved_stops = std::max(own.reserved_stops, stops);
    own.reserved_waits = std::max(own.reserved_waits, waits);
    return *this;
}

Extras& OptionalExtras::make() {
    if (!extras_) {
        extras_ = std::make_unique<Extras>();
    }
    return *extras_;
}

} // namespace reckon::detail
