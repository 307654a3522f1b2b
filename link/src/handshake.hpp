#pragma once

#include "tls.hpp"

#include <future>
#include <optional>
#include <string>
#include <string_view>

namespace reckon::detail {

/// The key that a token of 64 hexadecimal digits spells. Any other token may be guessable, and has to be stretched.
std::optional<LinkKey> spelled_key(std::string_view token);

/// The other end greeted with a version that is not ours.
struct OtherVersion {
    std::uint32_t version = 0;
};

/// Takes one end of a connection from the greetings, through the token's key, into TLS, and then carries its text.
class Handshake {
public:
    /// The context outlives it.
    explicit Handshake(const TlsContext& context);

    /// Takes the other end's bytes, if any, and returns the text that they complete. It throws `wire::Violation`,
    /// `OtherVersion` or `TlsFailure`, and after that only `send` may be called, for the other end to learn why.
    std::string receive(std::string_view bytes);
    /// Appends the bytes to send. `text` is empty until `is_open`.
    void send(std::string_view text, std::string& bytes);

    /// True from the other end's greeting until `use_token`.
    [[nodiscard]] bool needs_token() const noexcept { return !their_salt_.empty() && !key_.valid(); }
    /// Stretches it, if need be, on another thread. The result is ready once that is over.
    std::shared_future<LinkKey> use_token(std::string_view token);

    /// Whether the other end has proved that it has the token.
    [[nodiscard]] bool is_open() const noexcept { return tls_ && tls_->is_open(); }

private:
    void read_greeting();

    const TlsContext& context_;
    std::string our_salt_;
    std::string their_salt_;
    std::string unsent_;
    std::string unread_; ///< Until there is a key.
    std::size_t unproven_bytes_ = 0;
    std::shared_future<LinkKey> key_;
    std::optional<Tls> tls_;
};

[[nodiscard]] inline bool is_ready(const std::shared_future<LinkKey>& key) {
    return key.valid() && key.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

} // namespace reckon::detail
