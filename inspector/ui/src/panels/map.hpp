#pragma once

#include "compat.hpp"
#include "panels/roster.hpp"

#include <string>
#include <utility>
#include <vector>

namespace reckon::ui {

/// Everything that the host has given a position, with a line from each bot to its targets, and the points of
/// the selected bot's groups of positions.
class Map {
public:
    /// A crowd is read in the background, and so lags a frame or two.
    void update(Session& session);
    /// Whether anything in this source has had a position so far.
    [[nodiscard]] bool is_used() const noexcept { return extent_.has_value(); }
    void draw(Session& session, Roster& roster);

private:
    /// A target in a group of positions.
    struct Spot {
        TargetId id = 0;
        std::optional<float> score{}; ///< For the selected behavior, if it targets the group.
    };

    void take(std::vector<Annotation> things);
    void follow_spots(const Session& session);
    void extend_to(MapPosition position);
    [[nodiscard]] const Annotation* find(std::uint64_t id) const;
    [[nodiscard]] ImVec2 on_screen(MapPosition position) const;
    [[nodiscard]] std::optional<MapPosition> place_of(const Roster::Aim& aim) const;
    ImU32 kind_color(const std::string& kind);
    void steer(const Session& session, const Box& box);
    void draw_aims(const Session& session, const Roster::Row& row, bool selected) const;
    /// Returns the one under the mouse.
    [[nodiscard]] const Spot* draw_spots(const Session& session, const Box& box) const;
    /// Returns the thing under the mouse.
    const Annotation* draw_things(const Roster& roster, const Box& box);
    void draw_selected(const Session& session, Roster& roster, const Box& box) const;
    void draw_name(const std::string& name, MapPosition place, const Box& box, bool above) const;

    std::vector<Annotation> things_;
    std::vector<Spot> spots_;
    float best_score_ = 0;
    std::pair<std::uint64_t, std::string> spots_for_; ///< The think's version, and the selected behavior.
    std::vector<std::string> kinds_;
    std::optional<std::pair<Time, std::uint64_t>> read_at_; ///< With the recording's version.
    std::uint64_t source_version_ = 0;
    std::optional<Box> extent_; ///< In the host's units. It only grows, so that the picture holds still.
    bool has_things_ = false;   ///< So far.
    float zoom_ = 1;
    ImVec2 pan_{}; ///< From the selected bot to the middle of the view, in the host's units.
    std::optional<BotId> panned_bot_;

    // This frame's view.
    ImVec2 middle_{};
    ImVec2 middle_on_screen_{};
    float scale_ = 1;
};

} // namespace reckon::ui
