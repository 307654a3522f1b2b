#pragma once

#include "panels/time_axis.hpp"
#include "panels/track.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// An input to draw over time.
struct Plot {
    std::string group{}; ///< Empty: one of the bot's own.
    std::string input{};
    std::optional<TargetId> target{}; ///< None: whichever of the group the bot acts on.

    bool operator==(const Plot&) const = default;
};

/// `health`, `enemies.distance of Wolf`, `enemies.distance of its target`.
std::string plot_name(Session& session, const Plot& plot);

/// The bot's own inputs, then those of the target that it acts on, then those of each target of the think on screen.
std::vector<Plot> possible_plots(Session& session);

/// The chosen plots, and their values in each track. Derived inputs and traits follow the edits.
class Plots {
public:
    static constexpr std::size_t most = 4;

    [[nodiscard]] const std::vector<Plot>& chosen() const noexcept { return chosen_; }
    [[nodiscard]] bool has(const Plot& plot) const;
    /// It adds no more than `most`.
    void toggle(Session& session, const Plot& plot);

    /// Finds the values in view, and asks for those that are not known yet. Call it before `draw`.
    void update(Session& session, std::span<Track* const> tracks, const TimeAxis& axis);
    /// One of `chosen`, with a line for each track in the `series_color` of its row. The last item is the axis' box.
    void draw(Session& session, std::size_t plot, const TimeAxis& axis, const Box& box) const;

private:
    struct Sample {
        Time time{};
        std::vector<std::optional<Value>> values{}; ///< Of each chosen plot.
    };
    using Place = std::pair<Track::Id, std::size_t>; ///< With a think's index.
    using Samples = std::map<Place, Sample>;

    struct Line {
        std::string name{};
        bool selected = false;
        std::vector<const Sample*> samples{};
    };

    struct Request {
        std::shared_ptr<const Recording> recording{};
        Track::Id track{};
        std::vector<std::size_t> indices{};
    };

    static Samples read(std::span<const Request> requests, const DefinitionPtr& definition, const Renames& renames,
                        std::span<const Plot> plots, Progress& progress);
    void forget(Session& session);
    void follow_renames(Session& session);
    void forget_if_stale(Session& session);
    [[nodiscard]] std::optional<std::pair<Value, Value>> range_in_view(std::size_t plot) const;
    void show_values(Session& session, std::size_t plot, Time time) const;

    std::vector<Plot> chosen_;
    Samples samples_;
    std::vector<Line> lines_; ///< Of this frame.
    DefinitionPtr definition_;
    RenamesPtr renames_ = std::make_shared<Renames>(); ///< Those that `chosen_` has followed.
    std::uint64_t document_version_ = 0;
    std::pair<std::uint64_t, std::uint64_t> versions_; ///< Of the two sources.
};

} // namespace reckon::ui
