#include "tuning/tuning_panels.hpp"

#include "tuning/inputs.hpp"
#include "tuning/tuning_panel.hpp"
#include "tuning/winner_map_view.hpp"

#include <reckon/internal/text.hpp>

#include <algorithm>

namespace reckon::ui {
namespace {

std::string winners(const Session& session, const Thought& thought) {
    if (thought.refusal == Refusal::unanswered) {
        return "unknown without " + input_label(session, thought.unanswered);
    }
    std::string names;
    for (const Decision& decision : thought.active) {
        names += names.empty() ? "" : " and ";
        names += session.label(session.think_view()->explanation.definition->name(decision.behavior), decision.target);
    }
    return names.empty() ? "nothing" : names;
}

/// Always two lines, so that nothing under them moves in a drag.
void draw_outcome(Session& session) {
    const std::string now = winners(session, session.think_view()->shown.thought);
    const std::string before = winners(session, session.think_view()->tuned.thought);
    clipped("Winner: " + now, now == before ? color::good : color::notice);
    if (button("Reset all", "Give every input its own value back.", !session.what_ifs.empty())) {
        session.what_ifs.clear();
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string changes = detail::counted(session.what_ifs.size(), "input") + " moved";
    if (session.what_ifs.empty()) {
        clipped("Move an input, or click the map.", color::dim);
    } else {
        clipped(changes + (now == before ? ", to no effect" : "; it was " + before), color::dim);
    }
}

} // namespace

struct TuningPanels::Parts {
    TuningPanel tuning;
    WinnerMapView map;
    InputSliders sliders;
};

TuningPanels::TuningPanels() : parts_(std::make_unique<Parts>()) {}
TuningPanels::~TuningPanels() = default;

void TuningPanels::update(Session& session) {
    parts_->tuning.update(session);
}

void TuningPanels::draw_tuning(Session& session) {
    parts_->tuning.draw(session);
}

void TuningPanels::draw_definition(Session& session) {
    parts_->tuning.draw_definition(session);
}

void TuningPanels::draw_what_if(Session& session) {
    if (session.think_view() == nullptr) {
        empty_state("No think to change.", "Pick a bot, and a time at which it has thought.");
        return;
    }
    const float map_height = std::clamp(ImGui::GetContentRegionAvail().y * 0.38F, em(10), em(24));
    draw_outcome(session);
    ImGui::Separator();
    parts_->map.draw(session, map_height);
    if (begin_child("inputs")) {
        parts_->sliders.draw(session);
    }
    ImGui::EndChild();
}

} // namespace reckon::ui
