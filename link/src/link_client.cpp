#include <reckon/link_client.hpp>

#include "channel.hpp"
#include "secure_client.hpp"

#include <algorithm>
#include <thread>

namespace reckon {
namespace {

using detail::Tcp;
using detail::WallClock;
using detail::WallTime;
namespace net = detail::net;

constexpr Duration retry_interval{500};
constexpr Duration connect_limit = std::chrono::seconds{10};

std::string why_unreachable(const std::error_code& error) {
    if (error == net::error::connection_refused) {
        return "nobody is listening";
    }
    if (error == net::error::operation_aborted || error == net::error::timed_out) {
        return "nothing answers at that address";
    }
    return "cannot connect: " + error.message();
}

} // namespace

struct LinkClient::State {
    State(LinkAddress where, std::string token) : address(std::move(where)), secure(std::move(token)) {}

    void step() {
        if (!channel && !dialing_until && session.state() != LinkState::refused && WallClock::now() >= next_attempt) {
            dial();
        }
        if (dialing_until) {
            context.restart();
            context.poll();
        }
        if (std::error_code ignored; dialing_until && WallClock::now() >= *dialing_until) {
            socket.close(ignored);
        }
        if (channel) {
            exchange();
        }
    }

    void dial() {
        dialing_until = WallClock::now() + connect_limit;
        std::error_code is_a_name;
        if (const net::ip::address numeric = net::ip::make_address(address.host, is_a_name); !is_a_name) {
            connect({Tcp::endpoint{numeric, address.port}});
            return;
        }
        resolver.async_resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service,
                               [this](const std::error_code& error, const Tcp::resolver::results_type& found) {
                                   if (error) {
                                       give_up("cannot find that host: " + error.message());
                                   } else {
                                       connect({found.begin(), found.end()});
                                   }
                               });
    }

    void connect(const std::vector<Tcp::endpoint>& endpoints) {
        dialing_until = WallClock::now() + connect_limit;
        net::async_connect(socket, endpoints, [this](const std::error_code& error, const Tcp::endpoint& reached) {
            try {
                // With nobody listening on a port of its own machine, a socket can be given that port and reach itself.
                if (error || socket.local_endpoint() == reached) {
                    give_up(why_unreachable(error ? error : net::error::connection_refused));
                    return;
                }
                channel.emplace(std::move(socket));
                dialing_until.reset();
                secure.begin(WallClock::now());
            } catch (const std::system_error& late) {
                give_up(why_unreachable(late.code()));
            }
        });
    }

    void exchange() {
        const bool is_alive = channel->exchange(secure, WallClock::now());
        if (!session.is_open()) {
            hang_up();
        } else if (!is_alive) {
            give_up("the server closed the connection");
        }
    }

    void give_up(std::string reason) {
        session.lose(std::move(reason));
        hang_up();
    }

    void hang_up() {
        std::error_code ignored;
        socket.close(ignored);
        channel.reset();
        dialing_until.reset();
        next_attempt = WallClock::now() + retry_interval;
    }

    LinkAddress address;
    detail::SecureClient secure;
    detail::ClientSession& session = secure.session;
    net::io_context context{1};
    Tcp::resolver resolver{context};
    Tcp::socket socket{context}; ///< Until it is connected.
    std::optional<detail::Channel> channel;
    std::optional<WallTime> dialing_until;
    WallTime next_attempt = WallTime::min();
};

LinkClient::LinkClient(LinkAddress address, std::string token)
    : state_(std::make_unique<State>(std::move(address), std::move(token))) {}
LinkClient::LinkClient(LinkClient&&) noexcept = default;
LinkClient& LinkClient::operator=(LinkClient&&) noexcept = default;
LinkClient::~LinkClient() = default;

LinkNews LinkClient::poll(Duration wait) {
    const WallTime start = WallClock::now();
    const LinkState before = state();
    for (state_->step(); !state_->session.has_news() && state() == before; state_->step()) {
        const Duration left = wait - std::chrono::duration_cast<Duration>(WallClock::now() - start);
        if (left <= Duration{}) {
            break;
        }
        std::this_thread::sleep_for(std::min(left, detail::channel_interval));
    }
    return state_->session.take_news();
}

LinkState LinkClient::state() const noexcept {
    return state_->session.state();
}

const std::string& LinkClient::reason() const noexcept {
    return state_->session.reason();
}

bool LinkClient::may_edit() const noexcept {
    return state_->session.may_edit();
}

void LinkClient::request_bots() {
    state_->session.request_bots();
}

Result<> LinkClient::watch(std::vector<BotId> bots) {
    return state_->session.watch(std::move(bots));
}

std::uint64_t LinkClient::push(std::string bytes, FileName file) {
    return state_->session.push(std::move(bytes), std::move(file));
}

std::uint64_t LinkClient::revert() {
    return state_->session.revert();
}

} // namespace reckon
