#pragma once

#include "compat.hpp"
#include "match/find_panel.hpp"
#include "match/report_panel.hpp"
#include "panels/bots.hpp"
#include "panels/timeline.hpp"
#include "panels/why.hpp"
#include "tuning/tuning_panels.hpp"

#include <optional>
#include <span>
#include <string>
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
    /// Gives the keyboard to the Find panel's field.
    void begin_search();
    /// The list of Find or of Report, whichever was in front last.
    [[nodiscard]] MomentList& results() noexcept { return lists_report_ ? report.list() : find_.results; }
    /// Goes up or down the results if their panel was clicked last, or else the bots.
    void select_neighbor(Session& session, bool below);

    BotsPanel bots;
    TimelinePanel timeline;
    ReportPanel report;

private:
    struct Shares {
        float beside_tuning = 0.665F;
        float above_timeline = 0.71F;
        float bots = 0.28F;

        bool operator==(const Shares&) const = default;
    };

    static Shares enlarged(Panel panel);
    void bring_to_front(Panel panel);
    void update(Session& session);
    void draw_tabs(Session& session, std::span<const Panel> panels, Panel usual);
    void draw_panel(Session& session, Panel panel);
    void draw_results(Session& session, Panel panel);
    void search_for(const std::optional<std::string>& words);

    FindPanel find_;
    bool lists_report_ = false;
    bool results_have_keys_ = false;
    bool gives_results_keys_ = false; ///< When Find or Report is next drawn.
    WhyPanel why_;
    TuningPanels tuning_;
    Shares shares_;
    std::vector<Panel> raised_; ///< The latest first. A pane shows the first that it has.
};

} // namespace reckon::ui
