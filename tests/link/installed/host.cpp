#include <reckon/definition_file.hpp>
#include <reckon/link.hpp>
#include <reckon/link_client.hpp>

#include <optional>

namespace {

/// Static, as in many a server, so that it is closed after `main` with a client still connected.
std::optional<reckon::Link> host_link;
std::optional<reckon::LinkClient> client;

} // namespace

int main() {
    const auto definition = reckon::parse_definition("format = 2\n[[behavior]]\nname = 'nap'\n", "host").value();
    host_link = reckon::Link::open(definition, {}).value();
    client.emplace(reckon::LinkAddress{.port = host_link->port()});
    while (client->state() == reckon::LinkState::connecting) {
        static_cast<void>(client->poll(reckon::Duration{100}));
    }
    return client->state() == reckon::LinkState::connected ? 0 : 1;
}
