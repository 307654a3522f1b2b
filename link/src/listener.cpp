#include "listener.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/link_client.hpp>

#include "channel.hpp"
#include "secure_server.hpp"
#include "token_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <thread>

namespace reckon::detail {
namespace {

/// Connections that hold no client slot. One more closes the oldest, so idle ones cannot keep a client out.
constexpr std::ptrdiff_t most_unadmitted = 32;
constexpr std::size_t least_remote_token_bytes = 16;

struct Connection {
    Connection(Tcp::socket socket, Service& service, Credentials& credentials, WallTime now)
        : channel(std::move(socket)), session(service, credentials, now) {}

    Channel channel;
    SecureServer session;
};

/// It sleeps until somebody connects, and then polls every few milliseconds, accepting one connection each time.
class SocketListener final : public Listener {
public:
    SocketListener(Service& service, std::string token, const Tcp::endpoint& endpoint)
        : service_(service), credentials_(std::move(token)) {
        acceptor_.open(endpoint.protocol());
        keep_from_children(acceptor_.native_handle());
#ifndef _WIN32
        // A restarted server gets its port back at once. On Windows it does anyway, and this would share the port.
        acceptor_.set_option(Tcp::acceptor::reuse_address{true});
#endif
        acceptor_.bind(endpoint);
        acceptor_.listen();
        acceptor_.non_blocking(true);
        port_ = acceptor_.local_endpoint().port();
        schedule_poll();
        thread_ = std::thread{[this] { run(); }};
    }

    SocketListener(const SocketListener&) = delete;
    SocketListener& operator=(const SocketListener&) = delete;

    ~SocketListener() override {
        context_.stop();
        thread_.join();
    }

    [[nodiscard]] std::uint16_t port() const noexcept override { return port_; }

private:
    void run() noexcept {
        try {
            context_.run();
        } catch (const std::exception&) {
            // There is no memory even to wait. The game goes on without its link.
            connections_.clear();
            std::error_code ignored;
            acceptor_.close(ignored);
        }
    }

    void schedule_poll() {
        timer_.expires_after(channel_interval);
        timer_.async_wait([this](const std::error_code&) {
            if (connections_.empty()) {
                acceptor_.async_wait(Tcp::acceptor::wait_read, [this](const std::error_code&) { poll_connections(); });
            } else {
                poll_connections();
            }
        });
    }

    void poll_connections() {
        accept_one();
        connections_.remove_if([](Connection& connection) {
            try {
                const WallTime now = WallClock::now();
                return !connection.channel.exchange(connection.session, now) || connection.session.is_over(now);
            } catch (const std::exception&) {
                return true;
            }
        });
        schedule_poll();
    }

    void accept_one() {
        Tcp::socket socket{context_};
        std::error_code error;
        acceptor_.accept(socket, error);
        if (error) {
            return;
        }
        const auto is_unadmitted = [](const Connection& connection) { return !connection.session.is_admitted(); };
        if (std::count_if(connections_.begin(), connections_.end(), is_unadmitted) >= most_unadmitted) {
            connections_.erase(std::find_if(connections_.begin(), connections_.end(), is_unadmitted));
        }
        try {
            connections_.emplace_back(std::move(socket), service_, credentials_, WallClock::now());
        } catch (const std::exception&) {
            // It has gone already, or there is no memory for it.
        }
    }

    Service& service_;
    Credentials credentials_;
    net::io_context context_{1};
    Tcp::acceptor acceptor_{context_};
    net::steady_timer timer_{context_};
    std::list<Connection> connections_;
    std::uint16_t port_ = 0;
    std::thread thread_;
};

} // namespace

Result<std::unique_ptr<Listener>> Listener::open(Service& service) {
    const LinkOptions& options = service.options;
    std::error_code unreadable;
    const net::ip::address address = net::ip::make_address(options.address, unreadable);
    if (unreadable) {
        return Error{"the link's address must be numeric, such as 127.0.0.1, not " + quote(options.address)};
    }
    if (!address.is_loopback() && !options.token.empty() && options.token.size() < least_remote_token_bytes) {
        return Error{fmt::format("a link on {}, which is not loopback, needs a token of at least {} bytes, or none, so "
                                 "that it makes its own",
                                 address.to_string(), least_remote_token_bytes)};
    }
    try {
        const Result<std::string> token = options.token.empty() ? ensure_own_token() : options.token;
        if (!token) {
            return token.errors();
        }
        return {std::make_unique<SocketListener>(service, token.value(), Tcp::endpoint{address, options.port})};
    } catch (const TlsFailure& failure) {
        return Error{std::string{"OpenSSL cannot secure the link: "} + failure.what()};
    } catch (const std::system_error& error) {
        return Error{fmt::format("cannot listen on {}: {}", to_string(LinkAddress{options.address, options.port}),
                                 error.code().message())};
    }
}

} // namespace reckon::detail
