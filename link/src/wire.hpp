#pragma once

#include <reckon/limits.hpp>
#include <reckon/result.hpp>
#include <reckon/types/link_bot.hpp>
#include <reckon/types/link_change.hpp>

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

inline constexpr std::uint32_t version = 2;
inline constexpr std::size_t greeting_bytes = 12;
inline constexpr std::size_t salt_bytes = 16; ///< Each side's follows its greeting.

inline constexpr std::size_t most_token_bytes = 256;
inline constexpr std::size_t most_text_bytes = 1024; ///< A name, a reason or an error's message.
inline constexpr std::size_t most_errors = 100;
/// Together they fit a message, and no edit makes more changes.
inline constexpr std::size_t most_changes = 12'000;
inline constexpr std::size_t most_change_bytes = 256;
inline constexpr std::size_t bots_a_page = 256;
/// Enough for any message but a definition, a page of bots, a verdict and a piece of the stream.
inline constexpr std::size_t small_message_bytes = 4096;
inline constexpr std::size_t most_message_bytes = limits::definition_bytes + small_message_bytes;

/// Either side sends one each second, so that the other can tell silence from a lost connection.
struct Ping {};

// From a client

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
    std::vector<LinkChange> changes{};
};

/// A position in this list is the message's kind on the wire.
using Message = std::variant<Ping, ListBots, Watch, Push, Revert, Welcome, Farewell, BotPage, Current, Stream, Verdict>;

/// Bytes that the protocol does not allow. It never leaves the library.
class Violation : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What each side sends first. Its layout is the same in every version.
std::string greeting(std::uint32_t spoken = version);
/// The version in the greeting that these bytes begin with, once it is whole. It throws `Violation`.
std::optional<std::uint32_t> read_greeting(std::string_view bytes);

/// Appends one frame. A text past its limit is cut short, and so is a list.
void append(std::string& bytes, const Message& message);

/// Cuts the bytes that arrive into messages.
class Inbox {
public:
    void add(std::string_view bytes);
    [[nodiscard]] std::size_t size() const noexcept { return bytes_.size() - taken_; }

    /// The next message, once it is whole. One of more than `most_bytes` is refused as soon as its size is known.
    /// It throws `Violation`.
    std::optional<Message> take_message(std::size_t most_bytes);

private:
    std::string bytes_;
    std::size_t taken_ = 0;
};

} // namespace reckon::detail::wire
