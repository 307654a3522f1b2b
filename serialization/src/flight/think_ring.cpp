#include "flight/think_ring.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

/// Each swap of definitions begins a segment, and each segment keeps its definition alive.
constexpr std::size_t most_ring_segments = 32;
/// A stop is a behavior, a time and its maps, and all but a few have a target.
constexpr std::size_t least_stop_bytes = 4;
/// A gap's record is three numbers.
constexpr std::size_t most_gap_bytes = most_record_head_bytes + 30;

} // namespace

void ThinkRing::add_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    bool is_stored = false;
    try {
        is_stored = try_store_think(before, now, senses, thought);
    } catch (const std::exception&) {
        is_stored = false;
    }
    if (!is_stored) {
        bot_ = {};
        order_ = {};
        gap_ = {thought.time, before.bot(), gap_.thinks + 1};
        record_ = {};
        encoder_ = {};
    }
}

bool ThinkRing::try_store_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    const auto size = [&] { return encoder_.size() + (gap_.thinks > 0 ? most_gap_bytes : 0); };
    const bool goes_on = open_.definition == before.definition();
    if (goes_on) {
        encoder_.encode(bot_, order_, 0, before, now, senses, thought);
    }
    if (!goes_on || !has_room(size())) {
        if (remembered_count(before) > most_bytes_ / least_stop_bytes) {
            return false; // Encoding them at every think, only to drop them, would take long.
        }
        bot_.forget();
        order_ = {};
        encoder_.encode(bot_, order_, 0, before, now, senses, thought);
        if (size() > most_bytes_) {
            return false;
        }
        if (!has_room(size()) || open_.definition) {
            // A large whole think gets room for the changes after it, or each think would be a whole one.
            begin_segment(size() > segment_bytes() / 2 ? std::min(size() + segment_bytes(), most_bytes_) : size());
        }
    }
    if (gap_.thinks > 0) {
        ByteWriter body;
        write_gap(body, gap_);
        append(RecordKind::gap, body.bytes());
        gap_.thinks = 0;
    }
    record_.clear();
    encoder_.append_to(record_);
    open_.records += record_.bytes();
    if (open_.thinks++ == 0) {
        open_.definition = before.definition();
    }
    return true;
}

void ThinkRing::add_annotation(Time now, const Annotation& annotation) {
    if (annotation.name.size() + annotation.kind.size() > segment_bytes()) {
        return;
    }
    record_.clear();
    write_annotation(record_, now, annotation);
    store_record(RecordKind::annotation);
}

void ThinkRing::begin_refusals(const RecordedRefusal& refusal) {
    end_refusals();
    refusals_.begin(refusal);
    store_refusal(refusal);
}

void ThinkRing::end_refusals() {
    if (const RecordedRefusal* run = refusals_.unwritten()) {
        store_refusal(*run);
    }
    refusals_.end();
}

std::optional<RecordedRefusal> ThinkRing::open_refusal() const {
    const RecordedRefusal* run = refusals_.unwritten();
    return run == nullptr ? std::nullopt : std::optional{*run};
}

void ThinkRing::store_refusal(const RecordedRefusal& refusal) {
    record_.clear();
    write_refusal(record_, refusal);
    store_record(RecordKind::refusal);
}

void ThinkRing::store_record(RecordKind kind) {
    if (const std::size_t size = record_.bytes().size() + most_record_head_bytes; !has_room(size)) {
        begin_segment(size);
    }
    append(kind, record_.bytes());
}

RingSegments ThinkRing::segments() const {
    RingSegments all = closed_;
    all.push_back(std::make_shared<const RingSegment>(open_));
    return all;
}

bool ThinkRing::has_room(std::size_t bytes) const noexcept {
    return open_.records.size() + bytes <= open_room_;
}

void ThinkRing::begin_segment(std::size_t bytes) {
    open_room_ = 0;
    if (!open_.records.empty()) {
        open_.records.shrink_to_fit();
        closed_.push_back(std::make_shared<const RingSegment>(std::exchange(open_, {.offset = offset()})));
    }
    const std::size_t room = std::max(bytes, segment_bytes());
    std::size_t total = room;
    auto oldest = closed_.end();
    for (std::size_t count = 1; oldest != closed_.begin() && count < most_ring_segments; ++count, --oldest) {
        total += (*std::prev(oldest))->records.size();
        if (total > most_bytes_) {
            break;
        }
    }
    closed_.erase(closed_.begin(), oldest);
    open_.records.reserve(room);
    open_room_ = room;
}

void ThinkRing::append(RecordKind kind, std::string_view body) {
    head_.clear();
    head_.number(static_cast<std::uint64_t>(kind));
    head_.number(body.size());
    open_.records.append(head_.bytes()).append(body);
}

} // namespace reckon::detail
