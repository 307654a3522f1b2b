#include <reckon/brain_data.hpp>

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

} // namespace reckon::detail
