#pragma once

#include <reckon/flight_recorder.hpp>

#include "flight/flight_file.hpp"

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

namespace reckon::detail {

/// The thread that writes a flight recorder's files, and its queue. It never holds its lock while writing or reporting.
class FlightWriter {
public:
    /// `options` outlive it.
    explicit FlightWriter(const FlightOptions& options) : options_(options), thread_([this] { run(); }) {}
    FlightWriter(const FlightWriter&) = delete;
    FlightWriter& operator=(const FlightWriter&) = delete;
    /// Writes what is waiting.
    ~FlightWriter();

    /// Lets a caller skip copying a ring that would be refused. `try_enqueue` checks again.
    [[nodiscard]] bool has_room(const std::vector<Trigger>& triggers) const noexcept;
    /// False if there is no room for it to wait.
    bool try_enqueue(Flight flight);
    void wait();

    /// Only `written` and `failed`.
    [[nodiscard]] FlightCounts counts() const noexcept;

private:
    [[nodiscard]] bool has_room_locked(const std::vector<Trigger>& triggers) const noexcept;
    void run() noexcept;
    void write(Flight flight) noexcept;

    const FlightOptions& options_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Flight> queue_;
    /// For each kind, the bots of the triggers in `queue_`.
    std::array<std::multiset<BotId>, trigger_kinds> waiting_;
    std::uint64_t taken_ = 0;
    std::uint64_t reported_ = 0;
    FlightCounts counts_;
    bool is_closing_ = false;
    std::thread thread_; ///< Last, as it uses all the others.
};

} // namespace reckon::detail
