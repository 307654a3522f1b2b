#include "tests/link/rig.hpp"

#include <openssl/ssl.h>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;
using detail::Handshake;
using detail::LinkRole;
using detail::SecureClient;
using detail::SecureServer;

const std::string salted_greeting = wire::greeting() + std::string(wire::salt_bytes, 's');

/// What one end says after it has heard these bytes.
std::string reply_of(detail::Session& end, std::string_view bytes, detail::WallTime now = {}) {
    end.receive(bytes, now);
    end.advance(now);
    std::string reply;
    end.send(reply, now);
    return reply;
}

TEST(LinkHandshake, OnlyTheExactTokenIsAdmitted) {
    const std::string typed = "open sesame";
    LinkRig rig{{.token = typed}};
    for (const std::string& given : {std::string{"open sesamf"}, typed + '\0', token}) {
        const auto& tool = rig.connect(given);
        EXPECT_EQ(tool.client.state(), LinkState::refused);
        EXPECT_EQ(tool.client.reason(), "the token is wrong");
        EXPECT_FALSE(tool.server.is_admitted());
        EXPECT_LT(tool.received.size(), 40U) << "a greeting, a salt and an alert";
        rig.wall += 1s;
    }
    EXPECT_EQ(rig.connect(typed).client.state(), LinkState::connected);
    EXPECT_EQ(LinkRig{}.connect('1' + token.substr(1)).client.reason(), "the token is wrong");
    EXPECT_TRUE(mentions(SecureClient{std::string(257, 'a')}.session.reason(), "longer than 256"));
}

TEST(LinkHandshake, NeitherTheTokenNorAnyTextIsOnTheWire) {
    const std::string typed = "open sesame";
    LinkRig rig{{.token = typed, .allow_edits = true}};
    auto& tool = rig.connect(typed);
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    tool.client.request_bots();
    rig.tick();
    ASSERT_TRUE(mentions(tool.heard.definition.text, "hunger"));
    ASSERT_EQ(tool.heard.bots.value().at(0).name, "Wolf 1");
    for (const char* text : {"sesame", "hunger", "mine.toml", "Wolf 1"}) {
        EXPECT_FALSE(mentions(tool.sent + tool.received, text));
    }
}

TEST(LinkHandshake, APeerThatAlwaysGivesTheSameSaltMeetsANewKeyEachTime) {
    for (const LinkRole role : {LinkRole::client, LinkRole::server}) {
        const detail::TlsContext context{role};
        const auto key = [&] {
            Handshake handshake{context};
            handshake.receive(salted_greeting);
            return handshake.use_token("1234").get();
        };
        EXPECT_NE(key(), key());
    }
}

TEST(LinkHandshake, StretchingIsScryptAndOnlyAWholeKeyIsSparedIt) {
    // From Python's hashlib.scrypt(b"1234", salt=b"salt", n=2**15, r=8, p=1, dklen=32, maxmem=2**26).
    EXPECT_EQ(detail::stretch("1234", "salt"),
              detail::spelled_key("6d5ff8d29d2957193b5ad59e5e7d0a8dc653cc509b1872f2d51993d5e648d405"));
    for (const std::string& given : {token.substr(2), token + "00", 'g' + token.substr(1), '-' + token.substr(1)}) {
        EXPECT_FALSE(detail::spelled_key(given)) << given;
    }
}

TEST(LinkHandshake, TheServerStretchesForOneConnectionAtATimeAndFourASecond) {
    detail::Credentials credentials{"1234"};
    Handshake first{credentials.context()};
    Handshake second{credentials.context()};
    first.receive(salted_greeting);
    second.receive(salted_greeting);
    credentials.offer(first, {});
    EXPECT_FALSE(first.needs_token());
    // Nothing is read until the key is ready.
    first.receive("no TLS record");
    EXPECT_THROW(
        for (;;) {
            std::this_thread::sleep_for(1ms);
            first.receive({});
        },
        detail::TlsFailure);
    credentials.offer(second, detail::WallTime{249ms});
    EXPECT_TRUE(second.needs_token());
    credentials.offer(second, detail::WallTime{250ms});
    EXPECT_FALSE(second.needs_token());
}

TEST(LinkHandshake, AReplayedConnectionIsNotAdmitted) {
    LinkRig rig;
    auto& tool = rig.connect();
    ASSERT_TRUE(tool.server.is_admitted());
    SecureServer server{rig.service, rig.credentials, {}};
    for (const char byte : tool.sent) {
        reply_of(server, {&byte, 1});
        ASSERT_FALSE(server.is_admitted());
    }
    EXPECT_TRUE(server.is_over(detail::WallTime{1s}));
}

TEST(LinkHandshake, AChangedByteEndsTheConnectionInEitherDirection) {
    LinkRig rig;
    auto& tool = rig.connect();
    tool.client.push(game_text("9"), FileName{"mine.toml"});
    std::string bytes = reply_of(tool.secure, {});
    bytes.at(bytes.size() / 2) ^= 1;
    reply_of(tool.server, bytes);
    EXPECT_FALSE(tool.server.is_admitted());

    auto& other = rig.connect();
    bytes = reply_of(other.server, {}, rig.wall + 1s);
    bytes.at(bytes.size() / 2) ^= 1;
    reply_of(other.secure, bytes);
    EXPECT_EQ(other.client.state(), LinkState::retrying);
    EXPECT_TRUE(mentions(other.client.reason(), "damaged"));
}

TEST(LinkHandshake, AServerWithACertificateInPlaceOfTheTokenIsRefused) {
    const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                                             EVP_PKEY_free};
    const std::unique_ptr<X509, void (*)(X509*)> certificate{X509_new(), X509_free};
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 60);
    X509_set_pubkey(certificate.get(), key.get());
    ASSERT_GT(X509_sign(certificate.get(), key.get(), nullptr), 0);
    const std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
    ASSERT_EQ(SSL_CTX_use_cert_and_key(context.get(), certificate.get(), key.get(), nullptr, 1), 1);
    const std::unique_ptr<SSL, void (*)(SSL*)> server{SSL_new(context.get()), SSL_free};
    SSL_set_bio(server.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));

    SecureClient client{token};
    client.begin({});
    reply_of(client, {});
    const std::string hello = reply_of(client, salted_greeting);
    BIO_write(SSL_get_rbio(server.get()), hello.data(), static_cast<int>(hello.size()));
    SSL_accept(server.get());
    std::string answer(BIO_ctrl_pending(SSL_get_wbio(server.get())), '\0');
    BIO_read(SSL_get_wbio(server.get()), answer.data(), static_cast<int>(answer.size()));
    reply_of(client, answer);
    EXPECT_EQ(client.session.state(), LinkState::refused);
    EXPECT_TRUE(mentions(client.session.reason(), "did not prove that it has the token"));
}

TEST(LinkHandshake, AnotherVersionIsToldOursAndNothingElse) {
    LinkRig rig;
    SecureServer server{rig.service, rig.credentials, {}};
    const std::string reply = reply_of(server, wire::greeting(1));
    EXPECT_EQ(wire::read_greeting(reply), 2U);
    EXPECT_EQ(reply.size(), salted_greeting.size());
    EXPECT_TRUE(server.is_over(detail::WallTime{1s}));

    SecureClient client{token};
    client.begin({});
    EXPECT_EQ(reply_of(client, {}).size(), salted_greeting.size());
    EXPECT_EQ(reply_of(client, wire::greeting(1)), "");
    EXPECT_EQ(client.session.state(), LinkState::refused);
    EXPECT_TRUE(mentions(client.session.reason(), "speaks version 1 of the link and this program version 2"));
}

TEST(LinkHandshake, OneThatIsSlowOrLongOrNoHandshakeIsCutOff) {
    LinkRig rig;
    SecureServer slow{rig.service, rig.credentials, {}};
    reply_of(slow, "RECK", rig.wall + 4s);
    EXPECT_FALSE(slow.is_over(rig.wall + 4s));
    EXPECT_TRUE(slow.is_over(rig.wall + 5s));

    SecureServer browser{rig.service, rig.credentials, {}};
    EXPECT_EQ(reply_of(browser, "GET /"), "");
    EXPECT_TRUE(browser.is_over({}));

    SecureServer wordy{rig.service, rig.credentials, {}};
    reply_of(wordy, salted_greeting + std::string(std::size_t{16} << 10U, 'a'));
    EXPECT_TRUE(wordy.is_over({}));
}

} // namespace
} // namespace reckon::test
