#include <reckon/detail/brain_data.hpp>

#include <algorithm>

namespace reckon::detail {

void Runs::reserve(std::size_t count) {
    if (count > capacity_) {
        auto larger = std::make_unique<Run[]>(count); // NOLINT(modernize-avoid-c-arrays): as the member is.
        std::copy_n(all().begin(), size_, larger.get());
        several_ = std::move(larger);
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
