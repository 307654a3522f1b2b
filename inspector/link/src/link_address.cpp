#include <reckon/link_client.hpp>

#include "considerations/src/text.hpp"
#include "inspector/link/src/wire.hpp"
#include "serialization/src/text_input.hpp"

#include <charconv>
#include <cstdlib>

namespace reckon {
namespace {

std::string first_line_trimmed(std::string_view text) {
    text = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return std::string{text.substr(0, text.find_last_not_of(" \t") + 1)};
}

} // namespace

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
    return (is_ipv6 ? '[' + address.host + ']' : address.host) + ':' + std::to_string(address.port);
}

Result<std::string> read_link_token(const std::optional<std::filesystem::path>& file) {
    const std::string source = file ? detail::path_text(*file) : "RECKON_TOKEN";
    std::string token;
    if (file) {
        const Result<std::string> bytes = detail::read_file(*file, std::size_t{64} << 10U);
        const Result<std::string> text = bytes ? detail::decode_text(bytes.value(), source) : bytes;
        if (!text) {
            return text.errors();
        }
        token = first_line_trimmed(text.value());
        if (token.empty()) {
            return Error{"its first line holds no token", source};
        }
    } else if (const char* variable = std::getenv(source.c_str())) {
        token = first_line_trimmed(variable);
    }
    if (token.size() > detail::wire::most_token_bytes) {
        return Error{"the token is longer than 256 bytes", source};
    }
    return token;
}

} // namespace reckon
