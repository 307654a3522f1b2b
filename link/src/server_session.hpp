#pragma once

#include "service.hpp"
#include "session.hpp"
#include "wire.hpp"

namespace reckon::detail {

/// The server's side of the messages with one client that has the token. One thread runs all sessions of a service,
/// which outlives them.
class ServerSession final : public Session {
public:
    /// Closing at once could reset the connection before the client has read why.
    static constexpr Duration farewell_time = std::chrono::seconds{1};
    static constexpr Duration silence_limit = std::chrono::seconds{60};
    /// A client may send `burst` messages at once and then one each `message_cost`. The rest wait their turn.
    static constexpr Duration message_cost{10};
    static constexpr Duration edit_cost{100};
    static constexpr int burst = 100;

    ServerSession(Service& service, WallTime now);
    ServerSession(const ServerSession&) = delete;
    ServerSession& operator=(const ServerSession&) = delete;
    ~ServerSession() override;

    [[nodiscard]] bool has_room() const override;
    void receive(std::string_view bytes, WallTime now) override;
    void advance(WallTime now) override;
    void send(std::string& bytes, WallTime now) override;

    /// Whether it holds one of the `max_clients` slots.
    [[nodiscard]] bool is_admitted() const noexcept { return stream_ != nullptr; }
    /// Whether to close the connection.
    [[nodiscard]] bool is_over(WallTime now) const noexcept { return !is_admitted() && now >= deadline_; }

private:
    [[nodiscard]] std::size_t most_message_bytes() const noexcept;
    void read_messages(WallTime now);
    void serve(const wire::Message& message);
    void dismiss(wire::Farewell farewell, WallTime now);
    void release_slot() noexcept;

    void send_definition(WallTime now);
    void send_bots();
    void send_stream(WallTime now);

    Service& service_;
    WallTime deadline_;
    WallTime rate_limit_time_; ///< Each message moves it on by its cost.
    WallTime next_ping_;
    wire::Inbox inbox_;
    std::string outbox_;
    ClientStream* stream_ = nullptr;
    EditQueue::InUse sent_definition_;
    PendingVerdict verdict_;
    PendingBots bots_;
    std::size_t bots_sent_ = 0;
};

} // namespace reckon::detail
