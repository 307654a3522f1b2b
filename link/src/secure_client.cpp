#include "secure_client.hpp"

#include "token_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace reckon::detail {

SecureClient::SecureClient(std::string token) : token_(std::move(token)) {
    if (token_.size() > wire::most_token_bytes) {
        session.refuse(fmt::format("the token is longer than {} bytes", wire::most_token_bytes));
    }
}

template <class Step> void SecureClient::attempt(const Step& step) {
    try {
        if (session.is_open()) {
            step();
        }
    } catch (const wire::Violation& violation) {
        session.refuse(std::string{"cannot read the server: "} + violation.what());
    } catch (const OtherVersion& other) {
        session.refuse(fmt::format("the server speaks version {} of the link and this program version {}; use the "
                                   "tools of the server's Reckon",
                                   other.version, wire::version));
    } catch (const TlsFailure& failure) {
        if (handshake_ && handshake_->is_open()) {
            session.lose(std::string{"the connection was damaged: "} + failure.what());
        } else if (failure.is_from_peer) {
            session.refuse(token_.empty() ? "the server needs another token than this user's own"
                                          : "the token is wrong");
        } else {
            session.refuse(std::string{"cannot make a secure connection: "} + failure.what());
        }
    } catch (const std::system_error& error) {
        session.lose("cannot start a thread: " + error.code().message());
    }
}

void SecureClient::begin(WallTime now) {
    session.begin(now);
    attempt([&] { handshake_.emplace(context_ ? *context_ : context_.emplace(LinkRole::client)); });
}

void SecureClient::give_token() {
    if (const Result<std::string> token = token_.empty() ? read_own_token() : token_) {
        handshake_->use_token(token.value());
    } else {
        session.refuse("the server needs a token, and this user's own cannot be used: " + to_string(token.errors()));
    }
}

void SecureClient::receive(std::string_view bytes, WallTime now) {
    attempt([&] {
        const std::string text = handshake_->receive(bytes);
        if (handshake_->needs_token()) {
            give_token();
        } else if (handshake_->is_open() && !bytes.empty()) {
            session.receive(text, now);
        }
    });
}

void SecureClient::advance(WallTime now) {
    // The key may have become ready.
    receive({}, now);
    session.advance(now);
}

void SecureClient::send(std::string& bytes, WallTime now) {
    attempt([&] {
        std::string text;
        session.send(text, now);
        handshake_->send(text, bytes);
    });
}

} // namespace reckon::detail
