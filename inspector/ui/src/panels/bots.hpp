#pragma once

#include "panels/map.hpp"
#include "panels/roster.hpp"

#include <optional>
#include <string>
#include <utility>

namespace reckon::ui {

class Remote;

/// The searchable list of bots, over the map.
class BotsPanel {
public:
    /// Call it in each frame in which the session has a recording.
    void update(Session& session);
    void draw(Session& session);

    /// While it is set, the list is the server's.
    void set_server(Remote* server) noexcept { server_ = server; }
    void focus_search() noexcept { focus_search_ = true; }
    /// The words in the box, once the user has asked to find them in the whole recording.
    std::optional<std::string> take_search() { return std::exchange(search_, std::nullopt); }
    /// Selects the bot above or below the selected one in the list.
    void select_neighbor(Session& session, bool below);

private:
    void draw_list(Session& session);
    void draw_row(Session& session, const Roster::Row& row, float margin = 0);

    Remote* server_ = nullptr;
    Roster roster_;
    Map map_;
    std::string query_;
    std::optional<std::string> search_;
    bool focus_search_ = false;
    std::optional<BotId> revealed_; ///< The selected bot, once the list has scrolled to it.
    float list_share_ = 0.48F;
    bool has_two_lines_ = false;
    float name_width_ = 0;
    float kind_width_ = 0;
};

} // namespace reckon::ui
