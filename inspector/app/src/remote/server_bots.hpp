#pragma once

#include <reckon/types/link_bot.hpp>

#include "shell/remote.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// The list of a server's bots: the watched ones, and under them the rest.
class ServerBots {
public:
    /// By rising id.
    void set(const std::vector<LinkBot>& bots);
    /// None until the server has answered.
    [[nodiscard]] std::optional<std::size_t> count() const noexcept { return count_; }

    /// Returns the bot that the user wants to start or to stop watching. `watched` is by rising id.
    std::optional<BotId> draw(const std::string& query, std::span<const BotId> watched,
                              const Remote::DrawRecorded& draw_recorded);

private:
    struct Line {
        BotId id = 0;
        std::string name{};
        std::string doing{};
        std::string search_key{};
    };

    void search(const std::string& query, std::span<const BotId> watched);
    [[nodiscard]] const Line* find(BotId bot) const;
    bool draw_watched(BotId bot, const Remote::DrawRecorded& draw_recorded);
    bool draw_line(const Line& line, float margin);

    std::vector<Line> lines_;
    std::optional<std::size_t> count_;
    std::vector<std::size_t> found_; ///< The indices of the lines that match and are not watched.
    std::optional<std::pair<std::string, std::vector<BotId>>> found_for_;
    float name_width_ = 0;
};

} // namespace reckon::ui
