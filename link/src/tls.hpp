#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

// All that the link asks of OpenSSL. Only tls.cpp has to compile its headers.

struct ssl_ctx_st; // NOLINT(readability-identifier-naming): OpenSSL's SSL_CTX
struct ssl_st;     // NOLINT(readability-identifier-naming): OpenSSL's SSL

namespace reckon::detail {

using LinkKey = std::array<unsigned char, 32>;

/// What each function here throws. It never leaves the library.
class TlsFailure : public std::runtime_error {
public:
    TlsFailure(const std::string& reason, bool from_peer) : std::runtime_error(reason), is_from_peer(from_peer) {}

    bool is_from_peer; ///< The other end sent an alert. In a handshake, that means that the keys differ.
};

/// From the system's secure source.
std::string random_bytes(std::size_t count);

/// scrypt, which is slow on purpose and takes 32 MiB.
LinkKey stretch(std::string_view password, std::string_view salt);

enum class LinkRole : std::uint8_t { client, server };

/// The settings for all connections of one end: TLS 1.3 with a pre-shared key and a key exchange, and nothing else.
class TlsContext {
public:
    explicit TlsContext(LinkRole role);

    [[nodiscard]] LinkRole role() const noexcept { return role_; }

private:
    friend class Tls;

    LinkRole role_;
    std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
};

/// One end of a TLS connection, with no socket.
class Tls {
public:
    Tls(const TlsContext& context, const LinkKey& key);
    Tls(const Tls&) = delete;
    Tls& operator=(const Tls&) = delete;

    /// Whether the other end has proved that it has the key.
    [[nodiscard]] bool is_open() const noexcept { return is_open_; }

    /// Takes the other end's bytes, and returns the text that they complete.
    std::string decrypt(std::string_view bytes);
    /// Appends the bytes to send: those of the handshake, an alert, and `text`, which is empty until `is_open`.
    void encrypt(std::string_view text, std::string& bytes);

private:
    void expect_more(int status) const;

    LinkKey key_;
    std::unique_ptr<ssl_st, void (*)(ssl_st*)> connection_;
    bool is_open_ = false;
};

} // namespace reckon::detail
