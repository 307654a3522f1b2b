#pragma once

#include "private_asio.hpp"
#include "session.hpp"

#include <cstddef>
#include <string>
#include <utility>

namespace reckon::detail {

using Tcp = net::ip::tcp;

/// How often an open connection is polled.
inline constexpr Duration channel_interval{5};

/// Keeps the programs that the host starts from holding a socket open.
void keep_from_children(Tcp::socket::native_handle_type socket) noexcept;

/// Carries a session's bytes over a connected socket, and never waits for it.
class Channel {
public:
    /// Throws `std::system_error` if the connection is gone already.
    explicit Channel(Tcp::socket socket);

    /// Moves a bounded number of bytes each way. False once the connection has ended.
    bool exchange(Session& session, WallTime now);

private:
    bool read(Session& session, WallTime now);
    bool write(Session& session, WallTime now);

    Tcp::socket socket_;
    std::string unsent_;
    std::size_t sent_ = 0; ///< Of `unsent_`.
};

} // namespace reckon::detail
