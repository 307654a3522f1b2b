#include "inspector/ui/src/tuning/tuning_panels.hpp"

#include "inspector/ui/src/widgets.hpp"

namespace reckon::ui {

void TuningPanels::update(Session& /*session*/) {}

void TuningPanels::draw_tuning(Session& session) {
    text(session.selection.behavior);
}

void TuningPanels::draw_what_if(Session& session) {
    text(time_text(session.time()));
}

} // namespace reckon::ui
