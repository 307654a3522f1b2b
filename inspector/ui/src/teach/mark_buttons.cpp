#include "teach/mark_buttons.hpp"

#include <reckon/expectations.hpp>

#include "load.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {
namespace {

/// The words come first, so that the second half of a double click takes nothing back.
void draw_made_test(Session& session, const MadeTest& test) {
    const Snapshot& shown = session.think_view()->shown;
    const bool passes = meets(shown.before, shown.thought, test.expectation);
    const float buttons =
        (test.is_new ? text_width("Take back") + em(1.6F) : 0) + (passes ? 0 : text_width("Fit the tests") + em(1.6F));
    clipped(fmt::format("{} test {}", passes ? "Passes the" : "Fails the", path_text(test.file.stem())),
            passes ? color::good : color::bad, std::max(ImGui::GetContentRegionAvail().x - buttons, em(3)));
    if (!passes) {
        ImGui::SameLine();
        if (small_button("Fit the tests", "Look for a small edit of the numbers that makes the failing tests pass.")) {
            session.fitting.start(session);
        }
    }
    if (test.is_new) {
        ImGui::SameLine();
        if (small_button("Take back", "Remove " + path_text(test.file))) {
            session.test_maker.take_back(session, std::filesystem::path{test.file});
        }
    }
}

} // namespace

void draw_mark_buttons(Session& session, const Candidate& candidate) {
    const std::string behavior{session.think_view()->explanation.definition->name(candidate.behavior)};
    if (const MadeTest* test = session.test_maker.find(session, behavior, candidate.target)) {
        draw_made_test(session, *test);
        return;
    }
    const auto offer = [&](std::string_view name, bool runs) {
        ImGui::SameLine();
        if (small_button(name,
                         fmt::format("Save a test that {} {} in this think.", session.label(behavior, candidate.target),
                                     runs ? "runs" : "does not run"))) {
            session.test_maker.make(session, {runs, behavior, candidate.target});
        }
    };
    text("Make a test:", color::dim);
    if (candidate.verdict == Verdict::chosen) {
        offer("This is right", true);
        offer("Never this here", false);
    } else {
        offer("Should have done this", true);
    }
}

} // namespace reckon::ui
