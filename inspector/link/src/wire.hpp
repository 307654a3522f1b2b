#pragma once

#include <reckon/limits.hpp>
#include <reckon/link_bot.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// The link's messages and their bytes. docs/link.md has the layout. Only wire.cpp has to compile cereal.

namespace reckon::detail::wire {

inline constexpr std::uint32_t version = 1;

inline constexpr std::size_t most_token_bytes = 256;
inline constexpr std::size_t most_text_bytes = 1024; ///< A name, a reason or an error's message.
inline constexpr std::size_t most_errors = 100;
inline constexpr std::size_t bots_a_page = 256;
/// Enough for any message but a definition, a page of bots, a verdict and a piece of the stream.
inline constexpr std::size_t small_message_bytes = 4096;
inline constexpr std::size_t most_message_bytes = limits::definition_bytes + small_message_bytes;

/// Either side sends one each second, so that the other can tell silence from a lost connection.
struct Ping {};

// From a client

struct Hello {
    std::string token{};
};
struct ListBots {};
struct Watch {
    std::vector<BotId> bots{};
};
struct Push {
    std::string file{};
    std::string bytes{};
};
struct Revert {};

// From a server

struct Welcome {
    bool may_edit = false;
};
struct Farewell {
    bool for_good = false;
    std::string reason{};
};
struct BotPage {
    bool is_last = false;
    std::vector<LinkBot> bots{};
};
struct Current {
    bool pushed = false;
    std::string text{};
};
struct Stream {
    std::string bytes{};
};
/// Answers the oldest `Push` or `Revert` that has no answer.
struct Verdict {
    std::vector<Error> errors{};
};

/// A position in this list is the message's kind on the wire.
using Message =
    std::variant<Ping, Hello, ListBots, Watch, Push, Revert, Welcome, Farewell, BotPage, Current, Stream, Verdict>;

/// Bytes that the protocol does not allow. It never leaves the library.
class Violation : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What each side sends first. Its layout is the same in every version.
std::string greeting(std::uint32_t spoken = version);

/// Appends one frame. A text past its limit is cut short, and so is a list.
void append(std::string& bytes, const Message& message);

/// Cuts the bytes that arrive into a greeting and messages. Both readers throw `Violation`.
class Inbox {
public:
    void add(std::string_view bytes);
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.size() - taken_; }

    /// The other side's version, once it has arrived.
    std::optional<std::uint32_t> take_greeting();
    /// The next message, once it is whole. One of more than `most_bytes` is refused as soon as its size is known.
    std::optional<Message> take_message(std::size_t most_bytes);

private:
    std::string bytes_;
    std::size_t taken_ = 0;
};

} // namespace reckon::detail::wire
