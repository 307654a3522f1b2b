#include "channel.hpp"

#include <array>

namespace reckon::detail {
namespace {

constexpr std::size_t read_bytes = std::size_t{16} << 10U;
constexpr int reads_at_once = 64;
/// Left alone, the system would queue megabytes of old thinks for a stalled client.
constexpr int send_buffer_bytes = 256 << 10;

bool would_wait(const std::error_code& error) {
    return error == net::error::would_block || error == net::error::try_again || error == net::error::interrupted;
}

} // namespace

void keep_from_children(Tcp::socket::native_handle_type socket) noexcept {
#ifdef _WIN32
    SetHandleInformation(reinterpret_cast<HANDLE>(static_cast<SOCKET>(socket)), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
}

Channel::Channel(Tcp::socket socket) : socket_(std::move(socket)) {
    keep_from_children(socket_.native_handle());
    socket_.non_blocking(true);
    socket_.set_option(Tcp::no_delay{true});
    socket_.set_option(Tcp::socket::send_buffer_size{send_buffer_bytes});
}

bool Channel::exchange(Session& session, WallTime now) {
    if (!read(session, now)) {
        return false;
    }
    session.advance(now);
    return write(session, now);
}

bool Channel::read(Session& session, WallTime now) {
    std::array<char, read_bytes> buffer;
    for (int reads = 0; reads < reads_at_once && session.has_room(); ++reads) {
        std::error_code error;
        const std::size_t size = socket_.read_some(net::buffer(buffer), error);
        if (error) {
            return would_wait(error);
        }
        session.receive({buffer.data(), size}, now);
    }
    return true;
}

bool Channel::write(Session& session, WallTime now) {
    if (sent_ == unsent_.size()) {
        unsent_.clear();
        sent_ = 0;
        session.send(unsent_, now);
    }
    std::error_code error;
    if (!unsent_.empty()) {
        sent_ += socket_.write_some(net::buffer(unsent_) + sent_, error);
    }
    return !error || would_wait(error);
}

} // namespace reckon::detail
