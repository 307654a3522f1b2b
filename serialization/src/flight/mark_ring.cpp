#include "flight/mark_ring.hpp"

#include <reckon/internal/lost_marks.hpp>

#include "stored/chunks.hpp"
#include "stored/mark_record.hpp"

#include <utility>

namespace reckon::detail {
namespace {

/// With the node of the list, the shared block and the allocator's own bytes.
std::size_t memory_of(const RingMark& mark) noexcept {
    return mark.record->bytes.size() + 144;
}

} // namespace

MarkRecord::MarkRecord(const Mark& mark) : time(mark.time) {
    ByteWriter body;
    write_mark(body, mark);
    ByteWriter whole;
    whole.number(static_cast<std::uint64_t>(RecordKind::mark));
    whole.text(body.bytes());
    bytes = whole.bytes();
}

void MarkRing::add(RingMark mark) {
    bytes_ += memory_of(marks_.emplace_back(std::move(mark)));
    for (; bytes_ > most_bytes_ && marks_.size() > 1; marks_.pop_front()) {
        bytes_ -= memory_of(marks_.front());
        last_forgotten_ = std::move(marks_.front());
    }
}

std::vector<RingMark> MarkRing::marks() const {
    std::vector<RingMark> all;
    all.reserve(marks_.size() + 1);
    if (last_forgotten_) {
        const Mark note = lost_marks(last_forgotten_->record->time, "the ring had no room for earlier marks");
        all.push_back({last_forgotten_->offset, std::make_shared<const MarkRecord>(note)});
    }
    all.insert(all.end(), marks_.begin(), marks_.end());
    return all;
}

} // namespace reckon::detail
