#include "tls.hpp"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::string_view key_identity = "reckon";

/// It leaves this thread's queue of errors empty, for a host that uses OpenSSL too.
[[noreturn]] void throw_tls_failure() {
    const unsigned long code = ERR_peek_error();
    const char* const reason = ERR_reason_error_string(code);
    ERR_clear_error();
    throw TlsFailure{reason != nullptr ? reason : "TLS has ended",
                     ERR_GET_LIB(code) == ERR_LIB_SSL && ERR_GET_REASON(code) >= SSL_AD_REASON_OFFSET};
}

void require_tls(bool has_worked) {
    if (!has_worked) {
        throw_tls_failure();
    }
}

void start_openssl() {
    // A link with static storage outlives the handler with which OpenSSL would free itself at exit.
    require_tls(OPENSSL_init_ssl(OPENSSL_INIT_NO_ATEXIT, nullptr) == 1);
    ERR_clear_error();
}

unsigned give_server_key(SSL* connection, const char* /*identity*/, unsigned char* key, unsigned room) {
    const auto& ours = *static_cast<const LinkKey*>(SSL_get_app_data(connection));
    if (room < ours.size()) {
        return 0;
    }
    std::copy(ours.begin(), ours.end(), key);
    return static_cast<unsigned>(ours.size());
}

unsigned give_client_key(SSL* connection, const char* /*hint*/, char* identity, unsigned identity_room,
                         unsigned char* key, unsigned room) {
    if (identity_room <= key_identity.size()) {
        return 0;
    }
    identity[key_identity.copy(identity, key_identity.size())] = '\0';
    return give_server_key(connection, identity, key, room);
}

} // namespace

std::string random_bytes(std::size_t count) {
    start_openssl();
    std::string bytes(count, '\0');
    require_tls(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) == 1);
    return bytes;
}

LinkKey stretch(std::string_view password, std::string_view salt) {
    constexpr std::uint64_t cost = 1U << 15U;
    constexpr std::uint64_t block_size = 8;
    constexpr std::uint64_t most_memory = 64U << 20U;
    LinkKey key{};
    require_tls(EVP_PBE_scrypt(password.data(), password.size(), reinterpret_cast<const unsigned char*>(salt.data()),
                               salt.size(), cost, block_size, 1, most_memory, key.data(), key.size()) == 1);
    return key;
}

TlsContext::TlsContext(LinkRole role) : role_(role), context_(nullptr, SSL_CTX_free) {
    start_openssl();
    context_.reset(SSL_CTX_new(TLS_method()));
    SSL_CTX* const context = context_.get();
    require_tls(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                SSL_CTX_set_max_proto_version(context, TLS1_3_VERSION) == 1 &&
                SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256") == 1 &&
                SSL_CTX_set_num_tickets(context, 0) == 1);
    SSL_CTX_clear_options(context, SSL_OP_ALLOW_NO_DHE_KEX);
    if (role == LinkRole::client) {
        SSL_CTX_set_psk_client_callback(context, give_client_key);
    } else {
        SSL_CTX_set_psk_server_callback(context, give_server_key);
    }
}

Tls::Tls(const TlsContext& context, const LinkKey& key)
    : key_(key), connection_(SSL_new(context.context_.get()), SSL_free) {
    SSL* const connection = connection_.get();
    require_tls(connection != nullptr && SSL_set_app_data(connection, &key_) == 1);
    SSL_set_bio(connection, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    require_tls(SSL_get_rbio(connection) != nullptr && SSL_get_wbio(connection) != nullptr);
    if (context.role() == LinkRole::client) {
        SSL_set_connect_state(connection);
    } else {
        SSL_set_accept_state(connection);
    }
}

void Tls::expect_more(int status) const {
    require_tls(SSL_get_error(connection_.get(), status) == SSL_ERROR_WANT_READ);
}

std::string Tls::decrypt(std::string_view bytes) {
    SSL* const connection = connection_.get();
    ERR_clear_error();
    std::size_t size = 0;
    require_tls(bytes.empty() || BIO_write_ex(SSL_get_rbio(connection), bytes.data(), bytes.size(), &size) == 1);
    if (!is_open_) {
        if (const int status = SSL_do_handshake(connection); status != 1) {
            expect_more(status);
            return {};
        }
        // TLS lets a server pass over the key and show a certificate, which proves nothing here.
        if (SSL_session_reused(connection) != 1) {
            throw TlsFailure{"it did not prove that it has the token", false};
        }
        is_open_ = true;
    }
    std::string text;
    std::array<char, std::size_t{16} << 10U> record;
    while (SSL_read_ex(connection, record.data(), record.size(), &size) == 1) {
        text.append(record.data(), size);
    }
    expect_more(0);
    return text;
}

void Tls::encrypt(std::string_view text, std::string& bytes) {
    std::size_t size = 0;
    require_tls(text.empty() || (is_open_ && SSL_write_ex(connection_.get(), text.data(), text.size(), &size) == 1));
    BIO* const output = SSL_get_wbio(connection_.get());
    if (const std::size_t pending = BIO_ctrl_pending(output); pending > 0) {
        bytes.resize(bytes.size() + pending);
        require_tls(BIO_read_ex(output, &bytes[bytes.size() - pending], pending, &size) == 1);
    }
}

} // namespace reckon::detail
