#pragma once

#include "teach/fit_view.hpp"
#include "tuning/impact.hpp"
#include "tuning/test_list.hpp"

namespace reckon::ui {

/// A row of four counts. Each opens a list whose rows lead to the flip, the test, the problem or the edit.
class ImpactView {
public:
    void draw(Session& session, const Impact& impact);

private:
    void draw_list(Session& session, const Impact& impact, TuningList list);

    TestList tests_;
    FitView fit_;
};

} // namespace reckon::ui
