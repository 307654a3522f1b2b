#include "stored/chunk_queue.hpp"

#include "stored/chunks.hpp"
#include "stored/record_writing.hpp"

#include <algorithm>
#include <utility>

namespace reckon::detail {
namespace {

constexpr std::size_t most_waiting_chunks = 16;

} // namespace

ChunkQueue::~ChunkQueue() {
    if (thread_.joinable()) {
        Lock lock{mutex_};
        is_stopping_ = true;
        lock.unlock();
        has_work_.notify_one();
        thread_.join();
    }
}

void ChunkQueue::add_records(ByteWriter& records) {
    const Lock lock{mutex_};
    const std::size_t size = records.size();
    if (!jobs_.empty() && jobs_.back().size + size > usual_chunk_bytes) {
        close_last();
    }
    Job& job = !jobs_.empty() && jobs_.back().stage == Job::Stage::open ? jobs_.back() : add_job();
    if (job.size == 0 && size >= usual_chunk_bytes / 2) {
        std::swap(job.records, records);
    } else {
        job.records.append(records.bytes());
    }
    records.clear();
    job.size += size;
    waiting_bytes_ += size;
    if (job.size >= usual_chunk_bytes / 2) {
        close_last();
        wake_thread();
    }
}

void ChunkQueue::close_records() {
    const Lock lock{mutex_};
    close_last();
}

void ChunkQueue::add_chunk(std::string_view tag, std::string_view payload) {
    std::string chunk;
    append_chunk(chunk, tag, payload);
    const Lock lock{mutex_};
    close_last();
    Job& job = add_job();
    job.chunk = std::move(chunk);
    job.size = job.chunk.size();
    job.stage = Job::Stage::packed;
    waiting_bytes_ += job.size;
}

void ChunkQueue::limit_backlog() {
    Lock lock{mutex_};
    work_until(lock, [this] { return jobs_.size() <= most_waiting_chunks; });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

void ChunkQueue::drain() {
    Lock lock{mutex_};
    close_last();
    work_until(lock, [this, added = finished_ + jobs_.size()] { return finished_ >= added; });
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

std::size_t ChunkQueue::waiting_bytes() const {
    const Lock lock{mutex_};
    return waiting_bytes_;
}

ChunkQueue::Job& ChunkQueue::add_job() {
    if (spare_jobs_.empty()) {
        spare_jobs_.emplace_back();
    }
    jobs_.splice(jobs_.end(), spare_jobs_, spare_jobs_.begin());
    Job& job = jobs_.back();
    job.stage = Job::Stage::open;
    job.size = 0;
    job.records.clear();
    job.chunk.clear();
    return job;
}

void ChunkQueue::close_last() noexcept {
    if (!jobs_.empty() && jobs_.back().stage == Job::Stage::open) {
        jobs_.back().stage = Job::Stage::closed;
    }
}

void ChunkQueue::wake_thread() noexcept {
    has_work_.notify_one();
    if (!std::exchange(wants_thread_, false)) {
        return;
    }
    try {
        thread_ = std::thread{[this] {
            Lock lock{mutex_};
            while (!is_stopping_) {
                if (failure_ || !(try_write(lock) || try_pack(lock))) {
                    has_work_.wait(lock);
                }
            }
        }};
    } catch (const std::exception&) {
        return; // `limit_backlog` and `drain` do the work without it.
    }
}

template <class IsDone> void ChunkQueue::work_until(Lock& lock, const IsDone& is_done) noexcept {
    while (!failure_ && !is_done()) {
        if (!try_write(lock) && !try_pack(lock)) {
            has_progress_.wait(lock);
        }
    }
    if (!jobs_.empty()) {
        has_work_.notify_one();
    }
}

bool ChunkQueue::try_write(Lock& lock) {
    if (jobs_.empty() || jobs_.front().stage != Job::Stage::packed) {
        return false;
    }
    Job& job = jobs_.front();
    job.stage = Job::Stage::writing;
    lock.unlock();
    try {
        sink_(job.chunk);
        lock.lock();
    } catch (const std::exception&) {
        lock.lock();
        failure_ = std::current_exception();
    }
    waiting_bytes_ -= job.size;
    ++finished_;
    spare_jobs_.splice(spare_jobs_.begin(), jobs_, jobs_.begin());
    has_progress_.notify_all();
    return true;
}

bool ChunkQueue::try_pack(Lock& lock) {
    const auto job =
        std::find_if(jobs_.begin(), jobs_.end(), [](const Job& each) { return each.stage == Job::Stage::closed; });
    if (job == jobs_.end()) {
        return false;
    }
    job->stage = Job::Stage::packing;
    std::list<ChunkPacker> packer;
    if (!spare_packers_.empty()) {
        packer.splice(packer.end(), spare_packers_, spare_packers_.begin());
    }
    lock.unlock();
    try {
        (packer.empty() ? packer.emplace_back() : packer.front()).append_records(job->chunk, job->records.bytes());
        lock.lock();
        job->stage = Job::Stage::packed;
    } catch (const std::exception&) {
        lock.lock();
        failure_ = std::current_exception();
    }
    spare_packers_.splice(spare_packers_.begin(), packer);
    has_progress_.notify_all();
    return true;
}

} // namespace reckon::detail
