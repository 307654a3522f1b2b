#include "flight/flight_writer.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "flight/flight_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon {

std::string to_string(const FlightReport& report) {
    std::string line;
    for (const Trigger& trigger : report.triggers) {
        line += line.empty() ? fmt::format("bot {} at {} ms: ", trigger.bot, trigger.time.count()) : ", ";
        line += to_string(trigger.kind);
        line += trigger.cause.empty() ? "" : fmt::format(" ({})", detail::printable(trigger.cause));
    }
    if (report.error) {
        return fmt::format("{}; not written: {}", line, to_string(*report.error));
    }
    return fmt::format("{}; wrote {} to {}", line, detail::counted(report.thinks, "think"),
                       detail::printable(detail::path_text(report.file)));
}

namespace detail {
namespace {

Result<> save_flight(const FlightOptions& options, Flight& flight, FlightReport& report) {
    try {
        const Result<FlightRoom> room = find_flight_room(options, flight.triggers);
        if (!room) {
            return room.errors();
        }
        report.triggers = flight.triggers;
        const FlightFile file = encode_flight(flight, options.max_file_bytes);
        Result<> added = add_flight_file(options, room.value(), file.bytes, report);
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

bool FlightWriter::has_room(const std::vector<Trigger>& triggers) const noexcept {
    const std::lock_guard lock{mutex_};
    return has_room_locked(triggers);
}

// Each bot has a reserved slot for each kind of trigger, so a burst of one kind cannot crowd out another.
bool FlightWriter::has_room_locked(const std::vector<Trigger>& triggers) const noexcept {
    const auto has_reserved_slot = [&](const Trigger& trigger) {
        const std::multiset<BotId>& bots = waiting_[static_cast<std::size_t>(trigger.kind)];
        return bots.size() < options_.max_bots + options_.max_waiting &&
               (trigger.kind == TriggerKind::requested || !bots.contains(trigger.bot));
    };
    return taken_ - reported_ < options_.max_waiting ||
           std::any_of(triggers.begin(), triggers.end(), has_reserved_slot);
}

bool FlightWriter::try_enqueue(Flight flight) {
    {
        const std::lock_guard lock{mutex_};
        if (!has_room_locked(flight.triggers)) {
            return false;
        }
        // Whatever can fail for want of memory comes first, so the two lists never disagree.
        std::array<std::multiset<BotId>, trigger_kinds> added;
        for (const Trigger& trigger : flight.triggers) {
            added[static_cast<std::size_t>(trigger.kind)].insert(trigger.bot);
        }
        queue_.push_back(std::move(flight));
        for (std::size_t kind = 0; kind < trigger_kinds; ++kind) {
            waiting_[kind].merge(added[kind]);
        }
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
        for (const Trigger& trigger : flight.triggers) {
            std::multiset<BotId>& bots = waiting_[static_cast<std::size_t>(trigger.kind)];
            bots.erase(bots.find(trigger.bot));
        }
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
