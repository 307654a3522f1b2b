#pragma once

#include "inspector/ui/src/compat.hpp"
#include "inspector/ui/src/panels/bots.hpp"
#include "inspector/ui/src/panels/timeline.hpp"
#include "inspector/ui/src/panels/why.hpp"
#include "inspector/ui/src/tuning/tuning_panels.hpp"

namespace reckon::ui {

/// The panels in their panes.
class Layout {
public:
    /// The session has a document.
    void draw(Session& session, const Box& box);
    void reset() noexcept { shares_ = {}; }

    BotsPanel bots;
    TimelinePanel timeline;

private:
    struct Shares {
        float beside_tuning = 0.665F;
        float above_timeline = 0.71F;
        float bots = 0.28F;
    };

    void draw_middle(Session& session);
    void draw_right(Session& session);

    WhyPanel why_;
    TuningPanels tuning_;
    Shares shares_;
    Panel middle_ = Panel::why;
    Panel right_ = Panel::tuning;
};

} // namespace reckon::ui
