#pragma once

#include <reckon/link.hpp>

#include "client_stream.hpp"

#include <array>
#include <atomic>
#include <list>
#include <mutex>

namespace reckon::detail {

/// Every client's stream, for any thread. It never holds its lock while it waits for the network or the host.
class ClientStreams {
public:
    /// `most` is the number of clients.
    ClientStreams(std::size_t most, std::size_t queue_bytes) : most_(most), queue_bytes_(queue_bytes) {}

    /// Null if there are too many. Only the functions here may use the stream, until `close`.
    ClientStream* open();
    void close(const ClientStream& stream) noexcept;
    void watch(ClientStream& stream, std::span<const BotId> bots);
    Result<std::string> take(ClientStream& stream);

    /// False for nearly every bot that nobody watches, at the cost of one load.
    [[nodiscard]] bool may_follow(BotId bot) const noexcept {
        const std::size_t bit = bit_of(bot);
        return (filter_[bit / 64].load(std::memory_order_relaxed) >> (bit % 64) & 1U) != 0;
    }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept;
    void flush(Time now, const LinkHost& host);

private:
    static constexpr unsigned filter_bits = 14;
    static constexpr std::size_t filter_words = (std::size_t{1} << filter_bits) / 64;

    static std::size_t bit_of(BotId bot) noexcept {
        return static_cast<std::size_t>(bot * 0x9E3779B97F4A7C15 >> (64 - filter_bits));
    }

    void rebuild_filter() noexcept;

    /// Every thinking thread reads it, so it shares no cache line with the lock.
    alignas(64) std::array<std::atomic<std::uint64_t>, filter_words> filter_{};
    std::mutex mutex_;
    std::list<ClientStream> streams_;
    std::size_t most_;
    std::size_t queue_bytes_;
};

} // namespace reckon::detail
