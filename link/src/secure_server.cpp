#include "secure_server.hpp"

namespace reckon::detail {

void Credentials::offer(Handshake& handshake, WallTime now) {
    if (spelled_key(token_)) {
        handshake.use_token(token_);
    } else if (now >= next_stretch_ && (!stretching_.valid() || is_ready(stretching_))) {
        next_stretch_ = now + stretch_interval;
        stretching_ = handshake.use_token(token_);
    }
}

SecureServer::SecureServer(Service& service, Credentials& credentials, WallTime now)
    : service_(service), credentials_(credentials), handshake_(credentials.context()),
      deadline_(now + handshake_limit) {}

void SecureServer::fail(WallTime deadline) noexcept {
    has_failed_ = true;
    deadline_ = deadline;
    session_.reset();
}

void SecureServer::receive(std::string_view bytes, WallTime now) {
    if (has_failed_) {
        return;
    }
    try {
        const std::string text = handshake_.receive(bytes);
        if (handshake_.needs_token()) {
            credentials_.offer(handshake_, now);
        } else if (handshake_.is_open()) {
            (session_ ? *session_ : session_.emplace(service_, now)).receive(text, now);
        }
    } catch (const wire::Violation&) {
        fail(now);
    } catch (const OtherVersion&) {
        fail(now + ServerSession::farewell_time);
    } catch (const TlsFailure&) {
        fail(now + ServerSession::farewell_time);
    }
}

void SecureServer::advance(WallTime now) {
    if (session_) {
        session_->advance(now);
    } else {
        // Its turn may have come, or its key have become ready.
        receive({}, now);
    }
}

void SecureServer::send(std::string& bytes, WallTime now) {
    std::string text;
    if (session_) {
        session_->send(text, now);
    }
    handshake_.send(text, bytes);
}

} // namespace reckon::detail
