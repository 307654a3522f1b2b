#include "handshake.hpp"

#include "wire.hpp"

#include <charconv>
#include <utility>

namespace reckon::detail {
namespace {

/// Several times what a handshake takes.
constexpr std::size_t most_unproven_bytes = std::size_t{16} << 10U;

} // namespace

std::optional<LinkKey> spelled_key(std::string_view token) {
    LinkKey key{};
    if (token.size() != 2 * key.size()) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < key.size(); ++i) {
        const char* const digits = token.data() + 2 * i;
        if (std::from_chars(digits, digits + 2, key[i], 16).ptr != digits + 2) {
            return std::nullopt;
        }
    }
    return key;
}

Handshake::Handshake(const TlsContext& context) : context_(context), our_salt_(random_bytes(wire::salt_bytes)) {
    if (context.role() == LinkRole::client) {
        unsent_ = wire::greeting() + our_salt_;
    }
}

std::string Handshake::receive(std::string_view bytes) {
    std::string text;
    if (tls_) {
        text = tls_->decrypt(bytes);
    } else {
        unread_ += bytes;
        if (their_salt_.empty()) {
            read_greeting();
        } else if (is_ready(key_)) {
            text = tls_.emplace(context_, key_.get()).decrypt(std::exchange(unread_, {}));
        }
    }
    unproven_bytes_ = is_open() ? 0 : unproven_bytes_ + bytes.size();
    if (unproven_bytes_ > most_unproven_bytes) {
        throw wire::Violation{"its handshake is too long"};
    }
    return text;
}

void Handshake::read_greeting() {
    const std::optional<std::uint32_t> version = wire::read_greeting(unread_);
    if (!version || (version == wire::version && unread_.size() < wire::greeting_bytes + wire::salt_bytes)) {
        return;
    }
    // A peer that never sent a greeting is not a Reckon client, and gets no reply.
    if (context_.role() == LinkRole::server) {
        unsent_ = wire::greeting() + our_salt_;
    }
    if (version != wire::version) {
        throw OtherVersion{*version};
    }
    their_salt_ = unread_.substr(wire::greeting_bytes, wire::salt_bytes);
    unread_.erase(0, wire::greeting_bytes + wire::salt_bytes);
}

std::shared_future<LinkKey> Handshake::use_token(std::string_view token) {
    if (const std::optional<LinkKey> key = spelled_key(token)) {
        std::promise<LinkKey> known;
        known.set_value(*key);
        key_ = known.get_future();
    } else {
        // With a salt from each end, neither can have stretched its guesses beforehand. Without the final byte,
        // scrypt would take a token and the same with zeros after it for one.
        const bool is_client = context_.role() == LinkRole::client;
        key_ = std::async(std::launch::async, stretch, std::string{token} + '\1',
                          is_client ? our_salt_ + their_salt_ : their_salt_ + our_salt_);
    }
    return key_;
}

void Handshake::send(std::string_view text, std::string& bytes) {
    bytes += std::exchange(unsent_, {});
    if (tls_) {
        tls_->encrypt(text, bytes);
    }
}

} // namespace reckon::detail
