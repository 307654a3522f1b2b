#pragma once

#include "client_session.hpp"
#include "handshake.hpp"

namespace reckon::detail {

/// A client's session inside TLS. The session hears nothing from a server that has not proved that it has the token.
class SecureClient final : public Session {
public:
    /// An empty token stands for the one in this user's file, which is read once a server has greeted.
    explicit SecureClient(std::string token);

    /// A connection was made.
    void begin(WallTime now);

    [[nodiscard]] bool has_room() const override { return session.has_room(); }
    void receive(std::string_view bytes, WallTime now) override;
    void advance(WallTime now) override;
    void send(std::string& bytes, WallTime now) override;

    ClientSession session;

private:
    /// Runs a step of the connection, and closes the session with the cause if it fails.
    template <class Step> void attempt(const Step& step);
    void give_token();

    std::string token_;
    std::optional<TlsContext> context_;
    std::optional<Handshake> handshake_;
};

} // namespace reckon::detail
