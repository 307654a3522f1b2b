#include "stored/recording_writer.hpp"

#include <reckon/internal/prefetch.hpp>

#include "stored/mark_record.hpp"
#include "stored/record_writing.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

namespace reckon::detail {
namespace {

/// Further threads share slots. ThreadSanitizer lets one thread hold 64 locks.
constexpr std::size_t most_slots = 48;
constexpr unsigned shard_bits = 8;
/// After this many of one thread's records, the writer counts the ids that had none. A keyframe forgets them, which
/// bounds the memory of the writer and the reader even if the host never reports a despawn.
constexpr std::uint32_t records_per_period = 1U << 17U;
/// On the host's clock: how long a thread keeps its records while others record, so that times stay nearly in order.
constexpr Duration longest_hold{250};
/// Of a bot's values. The processor fetches the rest of a longer run by itself.
constexpr std::size_t most_prefetched_bytes = 512;
constexpr std::size_t usual_record_bytes = 256;

void prefetch_bytes(const void* start, std::size_t size) noexcept {
    for (std::size_t offset = 0; offset < size + cache_line - 1; offset += cache_line) {
        prefetch(start, offset);
    }
}

} // namespace

RecordingWriter::RecordingWriter(Use use, ChunkQueue::Sink sink)
    : use_(use), queue_(std::move(sink), use == Use::file), shards_(use == Use::file ? 1U << shard_bits : 1),
      owners_(use == Use::file ? most_slots : 1) {
    while (slots_.size() < owners_.size()) {
        slots_.push_back(std::make_unique<Slot>(queue_, definitions_));
    }
    claimed_ = use == Use::file ? 0 : 1;
}

template <class Work> void RecordingWriter::guarded(const Work& work) noexcept {
    try {
        work();
    } catch (const std::exception&) {
        const std::lock_guard lock{mutex_};
        failure_ = failure_ ? failure_ : std::current_exception();
        stop();
    }
}

template <class Write> void RecordingWriter::record(std::uint64_t id, Time time, const Write& write) noexcept {
    if (is_over()) {
        return;
    }
    bool begins_interval = false;
    guarded([&] {
        Slot& slot = own_slot();
        Lock lock{slot.mutex};
        begins_interval = slot.timer.begin_interval_if_due(time);
        if (begins_interval) [[unlikely]] {
            lock.unlock();
            begin_interval(time);
            lock.lock();
            slot.held_since = time;
        }
        while (!is_over() && !try_record(slot, lock, id, write)) {
            lock.lock();
        }
        after_record(slot, lock, time);
    });
    // A few bots take minutes to fill a chunk, and a crash should not lose the very thinks that led to it.
    if ((begins_interval || is_over()) && use_ == Use::file) [[unlikely]] {
        flush();
    }
}

/// If something else must be written first, it unlocks the slot, writes that and returns false.
template <class Write> bool RecordingWriter::try_record(Slot& slot, Lock& lock, std::uint64_t id, const Write& write) {
    if (needs_keyframe_.load(std::memory_order_relaxed)) [[unlikely]] {
        lock.unlock();
        write_keyframe();
        return false;
    }
    Shard& shard = shard_of(id);
    Lock shard_lock{shard.mutex};
    Found& found = find(slot, shard, id);
    Subject& subject = *found.subject;
    if (Slot* const other = subject.slot;
        other != &slot && other != nullptr && other->buffer.handovers() == subject.handovers) [[unlikely]] {
        shard_lock.unlock();
        lock.unlock();
        const Lock other_lock{other->mutex};
        other->buffer.hand_over();
        return false;
    }
    if (write(slot, subject)) [[likely]] {
        subject.slot = &slot;
        subject.handovers = slot.buffer.handovers();
        subject.period = period_;
        const std::span<const std::uint32_t> values = subject.bot.last.values.words();
        found.values = values.data();
        found.value_bytes = std::min(values.size_bytes(), most_prefetched_bytes);
        return true;
    }
    shard.subjects.erase(id);
    ++shard.removals;
    if (2 * ++slot.despawns > slot.found.size()) {
        slot.found.clear();
        slot.despawns = 0;
    }
    if (has_many_threads()) {
        slot.buffer.hand_over(); // Nothing is left to tell another thread where the id's records are.
    }
    return true;
}

RecordingWriter::Shard& RecordingWriter::shard_of(std::uint64_t id) noexcept {
    // Fibonacci hashing, which spreads ids that count up and GUIDs that differ only in their high bits.
    return shards_[static_cast<std::size_t>(id * 0x9E37'79B9'7F4A'7C15U >> (64 - shard_bits)) & (shards_.size() - 1)];
}

/// The slot and the shard are locked. It adds the subject if there is none.
RecordingWriter::Found& RecordingWriter::find(Slot& slot, Shard& shard, std::uint64_t id) {
    const auto is_at = [&](std::size_t place) { return place < slot.found.size() && slot.found[place].id == id; };
    std::size_t place = slot.next_found;
    if (!is_at(place) || slot.found[place].removals != shard.removals) {
        Subject& subject = shard.subjects[id];
        place = is_at(place) ? place : subject.found_at;
        if (!is_at(place)) {
            place = slot.found.size();
            slot.found.emplace_back();
        }
        subject.found_at = place;
        slot.found[place] = {id, &subject, shard.removals};
    }
    slot.next_found = place + 1;
    return slot.found[place];
}

void RecordingWriter::prefetch_next_record(const Slot& slot) noexcept {
    if (slot.next_found < slot.found.size()) {
        const Found& next = slot.found[slot.next_found];
        prefetch_bytes(next.subject, sizeof(Subject));
        prefetch_bytes(next.values, next.value_bytes);
        prefetch(&shard_of(next.id));
        prefetch(&next, 2 * sizeof(Found));
    }
    prefetch_bytes(slot.buffer.end(), usual_record_bytes);
}

void RecordingWriter::after_record(Slot& slot, Lock& lock, Time time) {
    const bool is_old = has_many_threads() && elapsed(slot.held_since, time) > longest_hold;
    if (is_old || slot.buffer.size() >= usual_chunk_bytes) {
        slot.buffer.hand_over();
        slot.held_since = std::max(slot.held_since, time);
    }
    const std::uint64_t handovers = slot.buffer.handovers();
    const bool has_handed_over = std::exchange(slot.checked_handovers, handovers) != handovers;
    const bool ends_period = ++slot.period_records == records_per_period;
    prefetch_next_record(slot);
    lock.unlock();
    if (ends_period) [[unlikely]] {
        end_period();
    }
    if (has_handed_over) [[unlikely]] {
        queue_.limit_backlog();
    }
}

RecordingWriter::Slot& RecordingWriter::own_slot() {
    if (use_ == Use::memory) {
        return *slots_.front();
    }
    const std::thread::id self = std::this_thread::get_id();
    const std::size_t claimed = claimed_.load(std::memory_order_acquire);
    for (std::size_t slot = 0; slot < claimed; ++slot) {
        if (owners_[slot] == self) {
            return *slots_[slot];
        }
    }
    return claimed == slots_.size() ? *slots_[std::hash<std::thread::id>{}(self) % claimed] : claim_slot();
}

RECKON_NOINLINE RecordingWriter::Slot& RecordingWriter::claim_slot() {
    Lock lock{mutex_};
    const std::size_t slot = std::min(claimed_.load(), slots_.size() - 1);
    if (slot == claimed_) {
        owners_[slot] = std::this_thread::get_id();
        ++claimed_;
    }
    lock.unlock();
    // While one thread was alone, it kept even its marks and despawns.
    hand_over_all();
    return *slots_[slot];
}

std::vector<RecordingWriter::Lock> RecordingWriter::lock_all_slots() {
    std::vector<Lock> locks;
    locks.reserve(slots_.size());
    for (const std::unique_ptr<Slot>& slot : slots_) {
        locks.emplace_back(slot->mutex);
    }
    return locks;
}

void RecordingWriter::hand_over_all() {
    for (std::size_t slot = 0; slot < claimed_; ++slot) {
        const Lock lock{slots_[slot]->mutex};
        slots_[slot]->buffer.hand_over();
    }
}

RECKON_NOINLINE void RecordingWriter::begin_interval(Time now) {
    hand_over_all();
    queue_.close_records();
    definitions_.note_interval(now);
}

RECKON_NOINLINE void RecordingWriter::end_period() {
    const std::vector<Lock> locks = lock_all_slots();
    std::size_t all = 0;
    std::size_t idle = 0;
    for (const Shard& shard : shards_) {
        all += shard.subjects.size();
        for (const auto& entry : shard.subjects) {
            idle += entry.second.period == period_ ? 0 : 1;
        }
    }
    if (4 * idle > all) {
        needs_keyframe_ = true;
    }
    ++period_;
    for (const std::unique_ptr<Slot>& slot : slots_) {
        slot->period_records = 0;
        slot->found.clear(); // That bounds it, and lets it follow a host whose order changes.
    }
}

RECKON_NOINLINE void RecordingWriter::write_keyframe() {
    const std::vector<Lock> locks = lock_all_slots();
    if (!needs_keyframe_ || is_over()) {
        return;
    }
    write_refusal_counts();
    queue_.add_chunk(keyframe_tag, {});
    for (Shard& shard : shards_) {
        shard.subjects.clear();
        ++shard.removals;
    }
    definitions_.begin_again();
    needs_keyframe_ = false;
}

/// All slots are locked. It leaves every buffer empty.
void RecordingWriter::write_refusal_counts() {
    for (const std::unique_ptr<Slot>& slot : slots_) {
        slot->buffer.hand_over();
    }
    std::map<BotId, Subject*> refused; // Ordered, so that every platform writes the same bytes.
    for (Shard& shard : shards_) {
        for (auto& [id, subject] : shard.subjects) {
            if (subject.refusals) {
                refused.emplace(id, &subject);
            }
        }
    }
    RecordBuffer& buffer = slots_.front()->buffer;
    for (const auto& entry : refused) {
        end_refusals(buffer, *entry.second);
        buffer.hand_over();
    }
}

void RecordingWriter::note_refusal(RecordBuffer& buffer, Subject& subject, const RecordedRefusal& refusal) {
    if (!subject.refusals) {
        subject.refusals = std::make_unique<RefusalRun>();
    }
    RefusalRun& run = *subject.refusals;
    if (!run.try_extend(refusal)) {
        buffer.add_refusal_count(run);
        run.begin(refusal);
        buffer.add_refusal(refusal);
    } else if (is_an_interval_apart(run.written_at(), refusal.to)) {
        buffer.add_refusal_count(run);
    }
}

void RecordingWriter::end_refusals(RecordBuffer& buffer, Subject& subject) {
    if (subject.refusals) [[unlikely]] {
        buffer.add_refusal_count(*subject.refusals);
        subject.refusals.reset();
    }
}

void RecordingWriter::observe(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept {
    record(before.bot(), thought ? thought.time : now, [&](Slot& slot, Subject& subject) {
        if (has_refusal(thought)) [[unlikely]] {
            note_refusal(slot.buffer, subject, refusal_of(before, now, thought));
        } else {
            end_refusals(slot.buffer, subject);
        }
        if (!thought) [[unlikely]] {
            has_refusals_ = true;
            return true;
        }
        if (!is_key_of(subject.definition, before.definition())) [[unlikely]] {
            subject.definition = before.definition();
            subject.bot.forget();
        }
        // Each other thread may number one more definition before the keyframe.
        if (slot.buffer.add_think(subject.bot, before, now, senses, thought) + slots_.size() >= most_definitions) {
            needs_keyframe_ = true;
        }
        ++slot.thinks;
        return true;
    });
}

void RecordingWriter::mark(const Mark& event) noexcept {
    // A mark says what came before it, so it keeps its place among all threads' records.
    if (has_many_threads()) {
        guarded([&] { hand_over_all(); });
    }
    record(event.bot.value_or(0), event.time, [&](Slot& slot, const Subject& /*subject*/) {
        slot.buffer.add_record(RecordKind::mark, [&](ByteWriter& out) { write_mark(out, event); });
        if (has_many_threads()) {
            slot.buffer.hand_over();
        }
        return true;
    });
}

void RecordingWriter::annotate(Time now, const Annotation& annotation) noexcept {
    record(annotation.id, now, [&](Slot& slot, const Subject& /*subject*/) {
        slot.buffer.add_record(RecordKind::annotation,
                               [&](ByteWriter& out) { write_annotation(out, now, annotation); });
        return true;
    });
}

void RecordingWriter::despawn(Time now, std::uint64_t id) noexcept {
    record(id, now, [&](Slot& slot, Subject& subject) {
        end_refusals(slot.buffer, subject);
        slot.buffer.add_record(RecordKind::despawn, [&](ByteWriter& out) { write_id_and_time(out, id, now); });
        return false;
    });
}

void RecordingWriter::gap(const Gap& gap) noexcept {
    record(gap.bot, gap.time, [&](Slot& slot, Subject& subject) {
        end_refusals(slot.buffer, subject);
        slot.buffer.add_record(RecordKind::gap, [&](ByteWriter& out) { write_gap(out, gap); });
        return true;
    });
}

void RecordingWriter::trigger(const Trigger& trigger) noexcept {
    record(trigger.bot, trigger.time, [&](Slot& slot, const Subject& /*subject*/) {
        slot.buffer.add_record(RecordKind::trigger, [&](ByteWriter& out) { write_trigger(out, trigger); });
        return true;
    });
}

void RecordingWriter::refusal(const RecordedRefusal& refusal) noexcept {
    record(refusal.bot, refusal.to, [&](Slot& slot, const Subject& /*subject*/) {
        slot.buffer.add_refusal(refusal);
        has_refusals_ = true;
        return true;
    });
}

void RecordingWriter::end_segment() noexcept {
    guarded([&] {
        const std::vector<Lock> locks = lock_all_slots();
        write_refusal_counts();
        needs_keyframe_ = true;
    });
}

void RecordingWriter::flush() noexcept {
    guarded([&] {
        hand_over_all();
        queue_.drain();
    });
}

Result<> RecordingWriter::status() const {
    const std::lock_guard lock{mutex_};
    try {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    } catch (const std::bad_alloc&) {
        return Error{"cannot record: out of memory"};
    } catch (const std::exception& error) {
        return Error{std::string{"cannot record: "} + error.what()};
    }
    return {};
}

std::uint64_t RecordingWriter::thinks() const noexcept {
    std::uint64_t total = 0;
    for (std::size_t slot = 0; slot < claimed_; ++slot) {
        const Lock lock{slots_[slot]->mutex};
        total += slots_[slot]->thinks;
    }
    return total;
}

std::size_t RecordingWriter::pending() const noexcept {
    std::size_t total = queue_.waiting_bytes();
    for (std::size_t slot = 0; slot < claimed_; ++slot) {
        const Lock lock{slots_[slot]->mutex};
        total += slots_[slot]->buffer.size();
    }
    return total;
}

} // namespace reckon::detail
