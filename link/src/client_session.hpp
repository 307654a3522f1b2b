#pragma once

#include <reckon/link_client.hpp>

#include "session.hpp"
#include "wire.hpp"

#include <deque>

namespace reckon::detail {

/// The client's side of the messages, over one connection after another.
class ClientSession final : public Session {
public:
    static constexpr Duration silence_limit = std::chrono::seconds{10};

    /// A connection was made. Take the news of the one before first.
    void begin(WallTime now);
    /// The connection was lost, or could not be made.
    void lose(std::string reason);
    /// The same, for good.
    void refuse(std::string reason);
    /// False once the connection is to be closed.
    [[nodiscard]] bool is_open() const noexcept { return stage_ != Stage::closed; }

    [[nodiscard]] bool has_room() const override { return is_open(); }
    void receive(std::string_view bytes, WallTime now) override;
    void advance(WallTime now) override;
    void send(std::string& bytes, WallTime now) override;

    // As in `LinkClient`

    [[nodiscard]] LinkState state() const noexcept { return state_; }
    [[nodiscard]] const std::string& reason() const noexcept { return reason_; }
    [[nodiscard]] bool may_edit() const noexcept { return stage_ == Stage::connected && is_editable_; }
    void request_bots() noexcept { wants_bots_ = true; }
    Result<> watch(std::vector<BotId> bots);
    std::uint64_t push(std::string bytes, FileName file);
    std::uint64_t revert();

    [[nodiscard]] bool has_news() const noexcept;
    LinkNews take_news();

private:
    enum class Stage : std::uint8_t { closed, welcome, connected };

    struct Edit {
        std::uint64_t number = 0;
        std::optional<wire::Message> unsent{};
    };

    void close(LinkState state, std::string reason);
    void read(wire::Message message);
    void read_page(wire::BotPage page);
    void read_verdict(wire::Verdict verdict);
    std::uint64_t edit(wire::Message message);

    LinkState state_ = LinkState::connecting;
    std::string reason_;
    std::vector<BotId> watched_;
    bool wants_bots_ = false;
    std::uint64_t edits_made_ = 0;
    std::deque<Edit> edits_;
    LinkNews news_;

    // Of one connection
    Stage stage_ = Stage::closed;
    wire::Inbox inbox_;
    WallTime heard_;
    WallTime next_ping_;
    bool is_editable_ = false;
    bool watch_is_due_ = false;
    bool has_asked_for_bots_ = false;
    std::vector<LinkBot> bots_so_far_;
    std::size_t list_bytes_ = 0;
};

} // namespace reckon::detail
