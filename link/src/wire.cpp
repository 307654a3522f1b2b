#include "wire.hpp"

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/text_input.hpp>

// A host may link its own cereal, of another version.
#define cereal reckon_cereal // NOLINT(readability-identifier-naming): it renames a namespace
#include <cereal/archives/portable_binary.hpp>
#undef cereal

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <sstream>

namespace reckon::detail::wire {
namespace {

constexpr std::string_view magic = "RECKLINK";
constexpr std::size_t size_bytes = sizeof(std::uint32_t);

static_assert(most_changes >=
              2 * (limits::behaviors + limits::inputs + limits::groups) + limits::priorities + limits::sets);

/// Only fixed-width numbers and counted bytes reach cereal. Its own strings, lists and bools load unchecked.
class Writer {
public:
    template <class Number> void number(Number value) { archive_(value); }
    void flag(bool value) { number(static_cast<std::uint8_t>(value)); }
    template <class Enum> void choice(Enum value, Enum /*last*/) { number(static_cast<std::uint8_t>(value)); }

    void text(const std::string& value, std::size_t most) {
        std::size_t size = std::min(value.size(), most);
        while (size > 0 && size < value.size() && continues_character(value[size])) {
            --size;
        }
        number(static_cast<std::uint32_t>(size));
        archive_(reckon_cereal::binary_data(value.data(), size));
    }

    template <class Item, class Each> void list(const std::vector<Item>& items, std::size_t most, const Each& each) {
        const std::size_t count = std::min(items.size(), most);
        number(static_cast<std::uint32_t>(count));
        std::for_each_n(items.begin(), count, each);
    }

    std::string bytes() const { return stream_.str(); }

private:
    using Archive = reckon_cereal::PortableBinaryOutputArchive;

    std::ostringstream stream_;
    Archive archive_{stream_, Archive::Options::LittleEndian()};
};

class Reader {
public:
    /// The archive itself reads the first byte.
    explicit Reader(std::string_view payload) : stream_(std::string{payload}), left_(payload.size() - 1) {}

    template <class Number> void number(Number& value) {
        spend(sizeof value);
        archive_(value);
    }

    void flag(bool& value) {
        std::uint8_t byte = 0;
        number(byte);
        if (byte > 1) {
            throw Violation{"a flag is neither 0 nor 1"};
        }
        value = byte == 1;
    }

    template <class Enum> void choice(Enum& value, Enum last) {
        std::uint8_t byte = 0;
        number(byte);
        if (byte > static_cast<std::uint8_t>(last)) {
            throw Violation{"a choice has the unknown value " + std::to_string(byte)};
        }
        value = static_cast<Enum>(byte);
    }

    void text(std::string& value, std::size_t most) {
        const std::size_t size = count(most);
        spend(size);
        value.resize(size);
        archive_(reckon_cereal::binary_data(value.data(), size));
    }

    template <class Item, class Each> void list(std::vector<Item>& items, std::size_t most, const Each& each) {
        for (std::size_t left = count(most); left > 0; --left) {
            each(items.emplace_back());
        }
    }

    [[nodiscard]] bool is_at_end() const noexcept { return left_ == 0; }

private:
    void spend(std::size_t bytes) {
        if (bytes > left_) {
            throw Violation{"a value runs past the end of its message"};
        }
        left_ -= bytes;
    }

    std::size_t count(std::size_t most) {
        std::uint32_t value = 0;
        number(value);
        if (value > most) {
            throw Violation{"a text or a list is past its limit of " + std::to_string(most)};
        }
        return value;
    }

    std::istringstream stream_;
    reckon_cereal::PortableBinaryInputArchive archive_{stream_};
    std::size_t left_;
};

/// Each message's fields, for both directions. `Body` is const for a `Writer`.
template <class Io, class Body> void transfer(Io& io, Body& body) {
    using Kind = std::remove_const_t<Body>;
    if constexpr (std::same_as<Kind, Watch>) {
        io.list(body.bots, limits::watched_bots, [&](auto& bot) { io.number(bot); });
    } else if constexpr (std::same_as<Kind, Push>) {
        io.text(body.file, most_text_bytes);
        io.text(body.bytes, limits::definition_bytes);
    } else if constexpr (std::same_as<Kind, Welcome>) {
        io.flag(body.may_edit);
    } else if constexpr (std::same_as<Kind, Farewell>) {
        io.flag(body.for_good);
        io.text(body.reason, most_text_bytes);
    } else if constexpr (std::same_as<Kind, BotPage>) {
        io.flag(body.is_last);
        io.list(body.bots, bots_a_page, [&](auto& bot) {
            io.number(bot.id);
            io.text(bot.name, most_text_bytes);
            io.list(bot.doing, limits::active, [&](auto& behavior) { io.text(behavior, most_text_bytes); });
        });
    } else if constexpr (std::same_as<Kind, Current>) {
        io.flag(body.pushed);
        io.text(body.text, limits::definition_bytes);
    } else if constexpr (std::same_as<Kind, Stream>) {
        io.text(body.bytes, limits::definition_bytes);
    } else if constexpr (std::same_as<Kind, Verdict>) {
        io.list(body.errors, most_errors, [&](auto& error) {
            io.text(error.message, most_text_bytes);
            io.text(error.file, most_text_bytes);
            io.number(error.line);
            io.number(error.column);
        });
        io.list(body.changes, most_changes, [&](auto& change) {
            io.choice(change.kind, LinkChange::Kind::removed_param);
            io.text(change.name, most_change_bytes);
        });
    } else {
        static_assert(std::is_empty_v<Kind>);
    }
}

template <std::size_t Kind = 0> Message blank_message(std::size_t kind) {
    if constexpr (Kind == std::variant_size_v<Message>) {
        throw Violation{"a message is of the unknown kind " + std::to_string(kind)};
    } else {
        return kind == Kind ? Message{std::in_place_index<Kind>} : blank_message<Kind + 1>(kind);
    }
}

Message read_message(std::string_view payload) {
    if (!payload.starts_with('\1')) {
        throw Violation{"a message does not begin with the mark of little-endian numbers"};
    }
    Reader reader{payload};
    std::uint8_t kind = 0;
    reader.number(kind);
    Message message = blank_message(kind);
    std::visit([&](auto& body) { transfer(reader, body); }, message);
    if (!reader.is_at_end()) {
        throw Violation{"a message has bytes after its content"};
    }
    return message;
}

} // namespace

std::string greeting(std::uint32_t spoken) {
    std::string bytes{magic};
    append_little(bytes, spoken);
    return bytes;
}

std::optional<std::uint32_t> read_greeting(std::string_view bytes) {
    if (!magic.starts_with(bytes.substr(0, magic.size()))) {
        throw Violation{"it does not speak Reckon's link protocol"};
    }
    if (bytes.size() < greeting_bytes) {
        return std::nullopt;
    }
    return load_little<std::uint32_t>(bytes.data() + magic.size());
}

void append(std::string& bytes, const Message& message) {
    Writer writer;
    writer.number(static_cast<std::uint8_t>(message.index()));
    std::visit([&](const auto& body) { transfer(writer, body); }, message);
    const std::string payload = writer.bytes();
    append_little(bytes, static_cast<std::uint32_t>(payload.size()));
    bytes += payload;
}

void Inbox::add(std::string_view bytes) {
    if (taken_ >= size()) {
        bytes_.erase(0, taken_);
        taken_ = 0;
    }
    bytes_ += bytes;
}

std::optional<Message> Inbox::take_message(std::size_t most_bytes) {
    const std::string_view rest = std::string_view{bytes_}.substr(taken_);
    if (rest.size() < size_bytes) {
        return std::nullopt;
    }
    const std::size_t size = load_little<std::uint32_t>(rest.data());
    if (size > most_bytes) {
        throw Violation{fmt::format("a message of {} bytes is past the limit of {}", size, most_bytes)};
    }
    if (rest.size() < size_bytes + size) {
        return std::nullopt;
    }
    taken_ += size_bytes + size;
    return read_message(rest.substr(size_bytes, size));
}

} // namespace reckon::detail::wire
