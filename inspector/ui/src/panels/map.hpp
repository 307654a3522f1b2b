#pragma once

#include "compat.hpp"
#include "panels/map_legend.hpp"
#include "panels/map_view.hpp"
#include "panels/roster.hpp"

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace reckon::ui {

/// Everything that the host has given a position, with a line from each bot to its targets, and the points of
/// the selected bot's groups of positions. For a think from outside the recording, it has only what that think knows.
class Map {
public:
    /// A crowd is read in the background, and so lags a frame or two.
    void update(Session& session);
    /// Whether anything in this source, or in the think from outside it, has had a position so far.
    [[nodiscard]] bool is_used() const noexcept { return extent_.has_value(); }
    void draw(Session& session, Roster& roster);

private:
    /// A target in a group of positions.
    struct Spot {
        TargetId id = 0;
        std::optional<float> score{}; ///< For the selected behavior, if it targets the group.
    };

    void take(std::vector<Annotation> things);
    void follow_think(const Session& session);
    void find_scores(const ThinkView& view, const std::string& behavior);
    [[nodiscard]] const Annotation* find(std::uint64_t id) const;
    [[nodiscard]] std::optional<MapPosition> place_of(const Roster::Aim& aim) const;
    [[nodiscard]] float share_of_best(float score) const;
    [[nodiscard]] MapView::Scene scene(const Session& session) const;
    /// An index in `kinds_`.
    std::size_t kind_index(const std::string& kind);
    void draw_header(const Session& session, const Box& box);
    void draw_aims(const Session& session, BotId bot_id, std::span<const Roster::Aim> aims, bool selected) const;
    /// Returns the one under the mouse.
    [[nodiscard]] const Spot* draw_spots(const Box& box) const;
    void draw_scored_targets() const;
    /// Returns the thing under the mouse, and adds the kinds in view to `legend`.
    const Annotation* draw_things(const Roster& roster, const Box& box, std::vector<LegendEntry>& legend);
    void draw_selected(const Session& session, const Box& box) const;
    void draw_name(const std::string& name, MapPosition place, const Box& box, bool above) const;
    void point_at(Session& session, Roster& roster, const Annotation& thing, bool clicked) const;

    std::vector<Annotation> things_;
    std::optional<std::pair<Time, std::uint64_t>> read_at_; ///< With the recording's version.
    std::optional<Box> extent_; ///< In the host's units. It only grows, so that the picture holds still.
    std::vector<LegendEntry> kinds_;
    std::uint64_t source_version_ = 0;
    std::optional<std::uint64_t> visit_; ///< The version of the think from outside the recording, if it shows one.
    MapView view_;

    // Of the think on screen.
    std::optional<BotId> bot_;
    std::vector<Roster::Aim> aims_;
    std::vector<Spot> spots_;
    std::map<TargetId, float> scores_; ///< The selected behavior's, for its targets that are no positions.
    std::optional<float> best_score_;  ///< None if that behavior has no target.
    std::pair<std::uint64_t, std::string> scored_for_; ///< The think's version, and the selected behavior.
};

} // namespace reckon::ui
