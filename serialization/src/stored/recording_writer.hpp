#pragma once

#include <reckon/annotation.hpp>
#include <reckon/result.hpp>
#include <reckon/types/recording_stream.hpp>

#include "stored/interval_timer.hpp"
#include "stored/record_buffer.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

namespace reckon::detail {

/// Makes the chunks of a recording, for `Recorder` and `RecordingEncoder`. After an error it adds nothing more.
///
/// Each thread fills a buffer of its own, and the bots are spread over many locks. A record about an id whose previous
/// record is still in another thread's buffer first has that buffer handed over, which keeps each id's records in
/// order. Locks are taken in this order: threads' slots, a shard, the definitions, the queue.
class RecordingWriter {
public:
    enum class Use : std::uint8_t {
        memory, ///< By one thread at a time. The sink is called only from the writer's functions.
        file,   ///< By any number of threads. It starts one of its own, and flushes at each interval.
    };

    RecordingWriter(Use use, ChunkQueue::Sink sink);

    /// The think may be a refused one.
    void observe(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept;
    void mark(const Mark& event) noexcept;
    void annotate(Time now, const Annotation& annotation) noexcept;
    void despawn(Time now, std::uint64_t id) noexcept;
    void gap(const Gap& gap) noexcept;
    void trigger(const Trigger& trigger) noexcept;
    void refusal(const RecordedRefusal& refusal) noexcept;

    /// Brings the counts of refusals up to date, and puts a keyframe before the next record.
    void end_segment() noexcept;
    /// Returns once the sink has all that was recorded before.
    void flush() noexcept;
    /// Ignores all later records.
    void stop() noexcept { is_over_ = true; }

    [[nodiscard]] bool is_over() const noexcept { return is_over_.load(std::memory_order_relaxed); }
    Result<> status() const;
    [[nodiscard]] std::uint64_t thinks() const noexcept;
    [[nodiscard]] bool has_refusals() const noexcept { return has_refusals_; }
    /// The bytes that the sink has yet to get, before packing.
    [[nodiscard]] std::size_t pending() const noexcept;

private:
    struct Subject;

    /// Where a thread last found an id. Most servers go through their bots in the same order at each tick, so the next
    /// in that order needs no search, and can be brought into the cache while its bot thinks.
    struct Found {
        std::uint64_t id = 0;
        Subject* subject = nullptr;
        std::uint64_t removals = 0;   ///< Its shard's count then. With another count, `subject` may be gone.
        const void* values = nullptr; ///< Only to prefetch, as they may have moved.
        std::size_t value_bytes = 0;
    };

    /// One thread's. Others lock it only to hand its buffer over.
    struct Slot {
        Slot(ChunkQueue& queue, DefinitionNumbers& definitions) : buffer(queue, definitions) {}

        RecordBuffer buffer;
        std::mutex mutex;
        IntervalTimer timer;
        Time held_since = Time::min();
        std::uint64_t checked_handovers = 0; ///< The buffer's count when the backlog was last limited.
        std::uint32_t period_records = 0;
        std::uint64_t thinks = 0;
        std::vector<Found> found; ///< In the order of their first records in this period.
        std::size_t next_found = 0;
        std::size_t despawns = 0; ///< Since `found` was cleared for them.
    };

    /// A bot, or any other id that has had a record.
    struct Subject {
        Slot* slot = nullptr;        ///< Of its latest record.
        std::uint64_t handovers = 0; ///< That slot's count then.
        std::uint64_t period = 0;    ///< The writer's then.
        std::size_t found_at = 0;    ///< In that slot's `found`, if that has its id there.
        DefinitionKey definition{};
        std::unique_ptr<RefusalRun> refusals{}; ///< If its latest think had one.
        EncodedBot bot{};
    };

    struct alignas(64) Shard {
        std::mutex mutex;
        std::uint64_t removals = 0; ///< It rises whenever `subjects` loses any.
        std::unordered_map<std::uint64_t, Subject> subjects;
    };

    using Lock = std::unique_lock<std::mutex>;

    /// `write(Slot&, Subject&)` returns whether to keep the subject.
    template <class Write> void record(std::uint64_t id, Time time, const Write& write) noexcept;
    template <class Write> bool try_record(Slot& slot, Lock& lock, std::uint64_t id, const Write& write);
    template <class Work> void guarded(const Work& work) noexcept;
    void after_record(Slot& slot, Lock& lock, Time time);

    Shard& shard_of(std::uint64_t id) noexcept;
    static Found& find(Slot& slot, Shard& shard, std::uint64_t id);
    void prefetch_next_record(const Slot& slot) noexcept;

    Slot& own_slot();
    Slot& claim_slot();
    [[nodiscard]] bool has_many_threads() const noexcept { return claimed_.load(std::memory_order_relaxed) > 1; }
    [[nodiscard]] std::vector<Lock> lock_all_slots();
    void hand_over_all();
    void begin_interval(Time now);
    void end_period();
    void write_keyframe();
    void write_refusal_counts();
    static void note_refusal(RecordBuffer& buffer, Subject& subject, const RecordedRefusal& refusal);
    static void end_refusals(RecordBuffer& buffer, Subject& subject);

    const Use use_;
    ChunkQueue queue_;
    DefinitionNumbers definitions_{queue_};
    std::vector<std::unique_ptr<Slot>> slots_;
    std::vector<Shard> shards_;
    mutable std::mutex mutex_; ///< Over `failure_`, and over claiming a slot.
    std::exception_ptr failure_;

    // Every think reads these, and they seldom change.
    alignas(64) std::vector<std::thread::id> owners_; ///< Of the slots. The first `claimed_` are set for good.
    std::atomic<std::size_t> claimed_{0};
    std::uint64_t period_ = 0; ///< It changes while all slots are locked.
    std::atomic<bool> needs_keyframe_{true};
    std::atomic<bool> is_over_{false};
    std::atomic<bool> has_refusals_{false};
};

} // namespace reckon::detail
