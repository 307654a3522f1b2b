#include "serialization/src/flight/flight_writer.hpp"

#include "considerations/src/text.hpp"
#include "serialization/src/flight/flight_folder.hpp"
#include "serialization/src/text_input.hpp"

namespace reckon {

std::string to_string(const FlightReport& report) {
    std::string line;
    for (const Trigger& trigger : report.triggers) {
        line += line.empty()
                    ? "bot " + std::to_string(trigger.bot) + " at " + std::to_string(trigger.time.count()) + " ms: "
                    : ", ";
        line += to_string(trigger.kind);
        line += trigger.cause.empty() ? "" : " (" + detail::printable(trigger.cause) + ')';
    }
    if (report.error) {
        return line + "; not written: " + to_string(*report.error);
    }
    return line + "; wrote " + std::to_string(report.thinks) + (report.thinks == 1 ? " think to " : " thinks to ") +
           detail::printable(detail::path_text(report.file));
}

namespace detail {
namespace {

Result<> save_flight(const FlightOptions& options, const Flight& flight, FlightReport& report) {
    try {
        const FlightFile file = encode_flight(flight, options.max_file_bytes);
        Result<> added = add_flight_file(options, file.bytes, report);
        report.thinks = added ? file.thinks : 0;
        return added;
    } catch (const std::exception& error) {
        return Error{error.what()};
    }
}

} // namespace

FlightWriter::~FlightWriter() {
    {
        const std::lock_guard lock{mutex_};
        is_closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

bool FlightWriter::has_room() const noexcept {
    const std::lock_guard lock{mutex_};
    return taken_ - reported_ < options_.max_waiting;
}

bool FlightWriter::offer(Flight flight) {
    {
        const std::lock_guard lock{mutex_};
        if (taken_ - reported_ == options_.max_waiting) {
            return false;
        }
        queue_.push_back(std::move(flight));
        ++taken_;
    }
    changed_.notify_all();
    return true;
}

void FlightWriter::wait() {
    if (std::this_thread::get_id() != thread_.get_id()) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this, taken = taken_] { return reported_ >= taken; });
    }
}

FlightCounts FlightWriter::counts() const noexcept {
    const std::lock_guard lock{mutex_};
    return counts_;
}

void FlightWriter::run() noexcept {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [this] { return is_closing_ || !queue_.empty(); });
        if (queue_.empty()) {
            return;
        }
        Flight flight = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        write(std::move(flight));
        lock.lock();
        ++reported_;
        changed_.notify_all();
    }
}

void FlightWriter::write(Flight flight) noexcept {
    const auto count = [this](bool is_written) {
        const std::lock_guard lock{mutex_};
        ++(is_written ? counts_.written : counts_.failed);
    };
    bool is_counted = false;
    try {
        FlightReport report{flight.triggers};
        const Result<> saved = save_flight(options_, flight, report);
        flight = {};
        count(static_cast<bool>(saved));
        is_counted = true;
        if (!saved) {
            report.error = saved.errors().front();
        }
        if (options_.on_report) {
            options_.on_report(report);
        }
    } catch (...) {
        // Memory ran out, or the host's callback threw. This thread has nobody to throw to.
        if (!is_counted) {
            count(false);
        }
    }
}

} // namespace detail
} // namespace reckon
