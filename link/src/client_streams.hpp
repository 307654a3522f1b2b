#pragma once

#include <reckon/link.hpp>

#include "bot_filter.hpp"
#include "client_stream.hpp"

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
    [[nodiscard]] bool may_follow(BotId bot) const noexcept { return followed_.may_contain(bot); }

    /// Answers the host, and notes that it asks.
    [[nodiscard]] bool watches(BotId bot) noexcept {
        if (!host_asks_.load(std::memory_order_relaxed)) [[unlikely]] {
            host_asks_.store(true, std::memory_order_relaxed);
        }
        return followed_.may_contain(bot) && watched_.may_contain(bot);
    }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) noexcept;
    void mark(const Mark& event) noexcept;
    void flush(Time now, const LinkHost& host);

private:
    void rebuild_filters() noexcept;

    BotFilter<0x9E37'79B9'7F4A'7C15> followed_;
    BotFilter<0xC2B2'AE3D'27D4'EB4F> watched_;
    std::atomic<bool> host_asks_{false}; ///< It has called `watches`.
    std::atomic<bool> has_clients_{false};
    alignas(64) std::mutex mutex_;
    std::list<ClientStream> streams_;
    std::size_t most_;
    std::size_t queue_bytes_;
};

} // namespace reckon::detail
