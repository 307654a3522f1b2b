#pragma once

#include "session.hpp"
#include "tuning/consideration_list.hpp"
#include "tuning/graph.hpp"
#include "tuning/histogram.hpp"
#include "tuning/impact.hpp"
#include "tuning/impact_view.hpp"
#include "tuning/kind_form.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace reckon::ui {

/// Edits the selected behavior, or else the one that wins, and shows what the edits do.
class TuningPanel {
public:
    void update(Session& session);
    void draw(Session& session);

private:
    /// What the forms of one frame edit. The document is changed after they are drawn, because they point into it.
    struct Draft {
        FormContext context;
        BehaviorChain chain;
        std::optional<std::pair<std::size_t, Consideration>> shared{}; ///< With its index.
        DefinitionSpec top{};                                          ///< Only the keys at the top of the file.
    };

    void choose_behavior(Session& session);
    void draw_behavior_bar(Session& session) const;
    void draw_forms(Session& session, Draft& draft);
    void draw_consideration(Session& session, Draft& draft, const ListedConsideration& item, std::size_t index);
    void commit(Session& session, Draft& draft) const;

    Impact impact_;
    ImpactView impact_view_;
    Histogram histogram_;
    Graph graph_;
    KindForm kind_form_;
    Typing typing_;
    HeldKey held_;
    std::size_t behavior_ = 0; ///< An index in the document's spec.
    std::uint64_t gesture_ = 1;
};

} // namespace reckon::ui
