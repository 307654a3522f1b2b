#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"
#include "tuning/graph.hpp"

namespace reckon::ui {

/// Where a consideration is being edited.
struct ConsiderationContext {
    const DefinitionSpec& spec;
    const BehaviorSpec& behavior;
    const RecordedValues& recorded;
    const Reading* reading;
    float graph_height;
};

/// The input, the graph and the parameters of a consideration that is no `use`.
void edit_consideration(Form& form, Graph& graph, Consideration& consideration, const ConsiderationContext& setting);

} // namespace reckon::ui
