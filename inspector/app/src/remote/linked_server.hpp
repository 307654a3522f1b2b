#pragma once

#include <reckon/link_client.hpp>

#include "remote/server_bots.hpp"
#include "shell/shell.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The inspector's end of the link: it streams a server's watched bots into the session, and pushes the document.
class LinkedServer final : public Remote {
public:
    /// Gives the shell its Server menu. `token` serves where the user types none.
    static LinkedServer& install(Shell& shell, std::string token = {});

    LinkedServer(Shell& shell, std::string token) : shell_(shell), usual_token_(std::move(token)) {}

    void connect(const LinkAddress& address, const std::string& token = {});
    /// Streams a bot too, and selects it at its next think.
    void watch(BotId bot);

    /// Whether the server has sent its definition and its bots.
    [[nodiscard]] bool has_answered() const;
    /// As last listed, once it `has_answered`.
    [[nodiscard]] const std::vector<LinkBot>& bots() const { return connection_->listed; }
    /// Why there is no connection. Empty if there is one, or the first attempt is under way.
    [[nodiscard]] std::string trouble() const;

    void update(double seconds) override;
    void add_commands(std::vector<Command>& all) override;
    void ask_for_address() override;
    /// The thinks so far stay on screen, and the edits.
    void leave(const Action& then) override;
    [[nodiscard]] bool in_use() const override { return connection_.has_value(); }
    [[nodiscard]] std::string summary() const override;
    void draw_bar() override;
    void draw_bots(const std::string& query, const DrawRecorded& draw_recorded) override;

private:
    struct Edit {
        std::uint64_t number = 0;
        bool is_revert = false;
        DefinitionPtr on_screen{}; ///< The document's definition then. The verdict is shown until that changes.
        std::optional<Result<>> verdict{};
    };

    /// All that ends with `disconnect`.
    struct Connection {
        LinkClient client;
        bool streams = false; ///< The session shows this connection's stream.
        std::vector<BotId> watched{};
        std::vector<LinkBot> listed{};
        ServerBots bots{};
        std::optional<double> list_age{}; ///< Seconds. None while a list is asked for.
        DefinitionPtr definition{};       ///< The server's.
        bool pushed = false;
        bool has_pushed = false;    ///< This user has sent a push, whatever its verdict.
        std::optional<Edit> edit{}; ///< The latest.
    };

    struct Status {
        std::string words;
        ImU32 tint;
    };

    void disconnect();
    void begin_stream();
    void take_definition(const LinkDefinition& definition);
    void take_verdict(const LinkVerdict& verdict);
    void toggle(BotId bot);
    void push();
    void push_unasked();
    void revert();
    /// The inside of a dialog that waits for the verdict on a revert, and then leaves.
    std::optional<Action> await_revert(const Action& then);
    void take_servers_definition();

    [[nodiscard]] bool is_connected() const;
    [[nodiscard]] bool differs() const;
    /// Whether a push of this user's may be running on the server.
    [[nodiscard]] bool runs_a_push() const;
    /// Each gives the reason why it cannot be done now, or is empty.
    [[nodiscard]] std::string why_no_edit() const;
    [[nodiscard]] std::string why_no_push() const;
    [[nodiscard]] std::string why_no_revert() const;
    [[nodiscard]] Status connection_status() const;
    [[nodiscard]] Status edit_status() const;

    Shell& shell_;
    std::string usual_token_;
    std::string address_; ///< The latest.
    std::optional<Connection> connection_;
};

} // namespace reckon::ui
