#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"
#include "tuning/graph.hpp"

namespace reckon::ui {

/// Where a consideration is being edited.
struct ConsiderationContext {
    const DefinitionSpec& spec;
    const Definition& compiled;   ///< The last valid definition.
    const BehaviorSpec& behavior; ///< With all that it inherits.
    const RecordedValues& recorded;
    const Reading* reading;
    float graph_height;
};

/// The input or the formula, the graph and the parameters of a consideration that is no `use`.
void edit_consideration(Form& form, Graph& graph, Consideration& consideration, const ConsiderationContext& setting);

} // namespace reckon::ui
