#pragma once

#include "editing/definition_panel.hpp"
#include "editing/editing.hpp"
#include "session.hpp"
#include "tuning/behavior_browser.hpp"
#include "tuning/consideration_list.hpp"
#include "tuning/graph.hpp"
#include "tuning/histogram.hpp"
#include "tuning/impact.hpp"
#include "tuning/impact_view.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace reckon::ui {

/// Edits the selected behavior, or else the one that wins, and shows what the edits do.
class TuningPanel {
public:
    void update(Session& session);
    void draw(Session& session);
    /// The Definition tab, which shares the count of flips, tests and problems.
    void draw_definition(Session& session);

private:
    /// What the forms of one frame edit. The document is changed after they are drawn, because they point into it.
    struct Draft {
        FormContext context;
        BehaviorChain chain;
        std::optional<std::pair<std::size_t, Consideration>> shared{}; ///< With its index.
    };

    void choose_behavior(Session& session);
    void draw_behavior_bar(Session& session);
    void draw_forms(Session& session, Draft& draft);
    void draw_consideration(Session& session, Draft& draft, const ListedConsideration& item, std::size_t index);
    void commit(Session& session, Draft& draft) const;

    Impact impact_;
    ImpactView impact_view_;
    Histogram histogram_;
    Graph graph_;
    BehaviorBrowser browser_;
    DefinitionPanel definition_;
    Editing editing_;
    HeldKey held_;
    std::pair<std::size_t, std::size_t> opened_{}; ///< The behavior and the consideration that were last drawn.
    std::size_t behavior_ = 0;                     ///< An index in the document's spec.
    bool focuses_name_ = false;                    ///< A behavior was just added.
};

} // namespace reckon::ui
