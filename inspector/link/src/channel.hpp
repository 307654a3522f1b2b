#pragma once

#include "inspector/link/src/session.hpp"

#if defined(_WIN32) && !defined(_WIN32_WINNT)
#define _WIN32_WINNT 0x0601 // NOLINT(readability-identifier-naming): Asio asks which Windows to build for
#endif

// A host may link its own Asio, of another version.
#define asio reckon_asio // NOLINT(readability-identifier-naming): it renames a namespace
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#undef asio

#include <cstddef>
#include <string>
#include <utility>

namespace reckon::detail {

namespace net = reckon_asio;
using Tcp = net::ip::tcp;

/// How often an open connection is looked at.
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
