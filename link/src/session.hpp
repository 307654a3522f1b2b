#pragma once

#include <reckon/time.hpp>

#include <chrono>
#include <string>
#include <string_view>

namespace reckon::detail {

/// Real time, which only paces the link. A think's `Time` is the host's.
using WallClock = std::chrono::steady_clock;
using WallTime = WallClock::time_point;

inline constexpr Duration ping_interval = std::chrono::seconds{1};

/// One end of the protocol, with no socket and no clock: bytes and the time go in, and bytes come out.
class Session {
public:
    virtual ~Session() = default;

    /// While it is false, what arrives waits in the system's buffers, which slows the sender.
    [[nodiscard]] virtual bool has_room() const = 0;
    virtual void receive(std::string_view bytes, WallTime now) = 0;
    /// Acts on what was received, and on the time.
    virtual void advance(WallTime now) = 0;
    /// Appends what is due. It is called only once all earlier bytes are sent, so nothing piles up behind a slow peer.
    virtual void send(std::string& bytes, WallTime now) = 0;
};

} // namespace reckon::detail
