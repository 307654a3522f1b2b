#include <reckon/internal/text.hpp>
#include <reckon/link_client.hpp>

#include <fmt/format.h>

#include <charconv>

namespace reckon {

Result<LinkAddress> parse_link_address(std::string_view text) {
    LinkAddress address;
    const std::size_t colon = text.rfind(':');
    const std::string_view port = colon == std::string_view::npos ? text : text.substr(colon + 1);
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    bool is_valid = error == std::errc{} && end == port.data() + port.size() && address.port != 0;
    if (colon != std::string_view::npos) {
        const std::string_view host = text.substr(0, colon);
        const bool has_brackets = host.starts_with('[') && host.ends_with(']');
        address.host = has_brackets ? host.substr(1, host.size() - 2) : host;
        is_valid = is_valid && !address.host.empty() && detail::printable(host) == host &&
                   address.host.find_first_of(has_brackets ? "[]/ " : "[]/ :") == std::string::npos;
    }
    if (!is_valid) {
        return Error{"an address is HOST:PORT, [IPV6]:PORT or PORT, with a port from 1 to 65535, not " +
                     detail::quote(text)};
    }
    return address;
}

std::string to_string(const LinkAddress& address) {
    const bool is_ipv6 = address.host.find(':') != std::string::npos;
    return fmt::format("{}:{}", is_ipv6 ? fmt::format("[{}]", address.host) : address.host, address.port);
}

} // namespace reckon
