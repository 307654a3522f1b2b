#pragma once

#include "session.hpp"

#include <memory>

namespace reckon::ui {

/// The panels that change things. The workbench calls these in every frame in which the session has a document.
class TuningPanels {
public:
    TuningPanels();
    TuningPanels(const TuningPanels&) = delete;
    TuningPanels& operator=(const TuningPanels&) = delete;
    ~TuningPanels();

    /// Before any panel is drawn, even if none of these is in view.
    void update(Session& session);

    /// Each fills the current window: a tab of the right pane, about 28 em wide in a window of 1280x720.
    void draw_tuning(Session& session);
    void draw_definition(Session& session);
    void draw_what_if(Session& session);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace reckon::ui
