#pragma once

#include "compat.hpp"
#include "panels/bots.hpp"
#include "panels/timeline.hpp"
#include "panels/why.hpp"
#include "tuning/tuning_panels.hpp"

#include <optional>
#include <span>
#include <vector>

namespace reckon::ui {

/// The panels in their panes. In a small window, or with large text, panes fold into tabs.
class Layout {
public:
    /// The session has a document.
    void draw(Session& session, const Box& box);
    void reset() noexcept { shares_ = {}; }
    /// Enlarges the bots or the timeline, or gives the room back.
    void toggle(Panel panel);
    void search_bots();

    BotsPanel bots;
    TimelinePanel timeline;

private:
    struct Shares {
        float beside_tuning = 0.665F;
        float above_timeline = 0.71F;
        float bots = 0.28F;

        bool operator==(const Shares&) const = default;
    };

    static Shares enlarged(Panel panel);
    void bring_to_front(Panel panel);
    void draw_tabs(Session& session, std::span<const Panel> panels, Panel usual);
    void draw_panel(Session& session, Panel panel);

    WhyPanel why_;
    TuningPanels tuning_;
    Shares shares_;
    std::vector<Panel> raised_; ///< The latest first. A pane shows the first that it has.
};

} // namespace reckon::ui
