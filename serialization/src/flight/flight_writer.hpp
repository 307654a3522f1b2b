#pragma once

#include <reckon/flight_recorder.hpp>

#include "serialization/src/flight/flight_file.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace reckon::detail {

/// The thread that writes a flight recorder's files, and its queue. It never holds its lock over the disk or a report.
class FlightWriter {
public:
    /// `options` outlive it.
    explicit FlightWriter(const FlightOptions& options) : options_(options), thread_([this] { run(); }) {}
    FlightWriter(const FlightWriter&) = delete;
    FlightWriter& operator=(const FlightWriter&) = delete;
    /// Writes what is waiting.
    ~FlightWriter();

    /// So that a storm of triggers need not copy anything. `offer` has the last word.
    [[nodiscard]] bool has_room() const noexcept;
    /// False if `max_waiting` files are waiting.
    bool offer(Flight flight);
    void wait();

    /// Only `written` and `failed`.
    [[nodiscard]] FlightCounts counts() const noexcept;

private:
    void run() noexcept;
    void write(Flight flight) noexcept;

    const FlightOptions& options_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Flight> queue_;
    std::uint64_t taken_ = 0;
    std::uint64_t reported_ = 0;
    FlightCounts counts_;
    bool is_closing_ = false;
    std::thread thread_; ///< Last, as it uses all the others.
};

} // namespace reckon::detail
