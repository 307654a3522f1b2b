#pragma once

#include "compat.hpp"
#include "panels/roster.hpp"

#include <string>
#include <utility>
#include <vector>

namespace reckon::ui {

/// Everything that the host has given a position, with a line from each bot to its targets.
class Map {
public:
    /// A crowd is read in the background, and so lags a frame or two.
    void update(Session& session);
    /// Whether anything in this source has had a position so far.
    [[nodiscard]] bool is_used() const noexcept { return extent_.has_value(); }
    void draw(Session& session, Roster& roster);

private:
    void take(std::vector<Annotation> things);
    [[nodiscard]] const Annotation* find(std::uint64_t id) const;
    [[nodiscard]] ImVec2 on_screen(const Annotation& thing) const;
    ImU32 kind_color(const std::string& kind);
    void steer(const Session& session, const Box& box);
    void draw_aims(const Session& session, const Roster::Row& row, bool selected) const;
    /// Returns the thing under the mouse.
    const Annotation* draw_things(const Roster& roster, const Box& box);
    void draw_selected(const Session& session, Roster& roster, const Box& box) const;
    void draw_name(const Session& session, const Annotation& thing, const Box& box, bool above) const;

    std::vector<Annotation> things_;
    std::vector<std::string> kinds_;
    std::optional<std::pair<Time, std::uint64_t>> read_at_; ///< With the recording's version.
    std::uint64_t source_version_ = 0;
    std::optional<Box> extent_; ///< In the host's units. It only grows, so that the picture holds still.
    float zoom_ = 1;
    ImVec2 pan_{}; ///< From the selected bot to the middle of the view, in the host's units.
    std::optional<BotId> panned_bot_;

    // This frame's view.
    ImVec2 middle_{};
    ImVec2 middle_on_screen_{};
    float scale_ = 1;
};

} // namespace reckon::ui
