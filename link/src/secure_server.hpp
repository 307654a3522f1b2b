#pragma once

#include "handshake.hpp"
#include "server_session.hpp"

namespace reckon::detail {

/// What a server's handshakes share.
class Credentials {
public:
    /// Whoever connects can make the server stretch a typed token, so it does one at a time, and this far apart.
    static constexpr Duration stretch_interval{250};

    explicit Credentials(std::string token) : token_(std::move(token)) {}

    [[nodiscard]] const TlsContext& context() const noexcept { return context_; }
    /// Gives the handshake the token, unless it has to wait its turn.
    void offer(Handshake& handshake, WallTime now);

private:
    TlsContext context_{LinkRole::server};
    std::string token_;
    std::shared_future<LinkKey> stretching_;
    WallTime next_stretch_ = WallTime::min();
};

/// The server's side of one connection. It has a session only once the client has proved that it has the token.
class SecureServer final : public Session {
public:
    static constexpr Duration handshake_limit = std::chrono::seconds{5};

    /// The service and the credentials outlive it.
    SecureServer(Service& service, Credentials& credentials, WallTime now);

    [[nodiscard]] bool has_room() const override { return !session_ || session_->has_room(); }
    void receive(std::string_view bytes, WallTime now) override;
    void advance(WallTime now) override;
    void send(std::string& bytes, WallTime now) override;

    /// As in `ServerSession`.
    [[nodiscard]] bool is_admitted() const noexcept { return session_ && session_->is_admitted(); }
    [[nodiscard]] bool is_over(WallTime now) const noexcept {
        return session_ ? session_->is_over(now) : now >= deadline_;
    }

private:
    void fail(WallTime deadline) noexcept;

    Service& service_;
    Credentials& credentials_;
    Handshake handshake_;
    WallTime deadline_; ///< While there is no session.
    bool has_failed_ = false;
    std::optional<ServerSession> session_;
};

} // namespace reckon::detail
