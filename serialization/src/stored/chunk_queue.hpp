#pragma once

#include "stored/packing.hpp"

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace reckon::detail {

/// Packs chunks and passes them on in the order added. Any thread may call it, and it never holds its lock while it
/// packs or writes. The threads that wait for it do its work, so packing keeps up with any number of them.
class ChunkQueue {
public:
    /// Gets whole chunks, on one thread at a time.
    using Sink = std::function<void(std::string_view)>;

    /// With `has_thread`, it starts a thread at the first full chunk, and nobody else need wait.
    ChunkQueue(Sink sink, bool has_thread) : sink_(std::move(sink)), wants_thread_(has_thread) {}
    ChunkQueue(const ChunkQueue&) = delete;
    ChunkQueue& operator=(const ChunkQueue&) = delete;
    ~ChunkQueue();

    /// Takes whole records, and leaves `records` empty. Short runs of records share a chunk.
    void add_records(ByteWriter& records);
    void close_records();
    void add_chunk(std::string_view tag, std::string_view payload);

    // These two throw what packing or the sink threw, after which nothing more is passed on.

    /// Returns once few enough chunks are waiting.
    void limit_backlog();
    /// Returns once the sink has all that was added before.
    void drain();

    /// The bytes that wait, before packing.
    [[nodiscard]] std::size_t waiting_bytes() const;

private:
    struct Job {
        enum class Stage : std::uint8_t { open, closed, packing, packed, writing };

        Stage stage = Stage::open;
        std::size_t size = 0;
        ByteWriter records{};
        std::string chunk{};
    };
    using Lock = std::unique_lock<std::mutex>;

    Job& add_job();
    void close_last() noexcept;
    void wake_thread() noexcept;
    template <class IsDone> void work_until(Lock& lock, const IsDone& is_done) noexcept;
    bool try_write(Lock& lock);
    bool try_pack(Lock& lock);

    Sink sink_;
    mutable std::mutex mutex_;         ///< Over all that follows.
    std::condition_variable has_work_; ///< For the thread.
    std::condition_variable has_progress_;
    std::list<Job> jobs_; ///< Only the last may be open.
    std::list<Job> spare_jobs_;
    std::list<ChunkPacker> spare_packers_;
    std::uint64_t finished_ = 0;
    std::size_t waiting_bytes_ = 0;
    std::exception_ptr failure_;
    bool wants_thread_;
    bool is_stopping_ = false;
    std::thread thread_;
};

} // namespace reckon::detail
