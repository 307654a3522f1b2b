#pragma once

#include <reckon/definition_document.hpp>

#include "tuning/behavior_chain.hpp"
#include "tuning/form.hpp"
#include "tuning/graph.hpp"

#include <cstddef>
#include <string>

namespace reckon::ui {

/// Edits what behaviors share, by itself and so without a think: a template or a shared consideration.
/// It reads the document's spec, and writes to a copy of that.
class TemplateForm {
public:
    void begin_gesture() { held_ = {}; }

    void edit_template(FormContext& context, Form& form, const DefinitionDocument& document, DefinitionSpec& draft,
                       std::size_t index);
    void edit_shared(Form& form, const DefinitionDocument& document, SharedConsideration& shared);

private:
    void edit_alone(Form& form, const DefinitionDocument& document, const BehaviorSpec& reader,
                    Consideration& consideration);

    Graph graph_;
    HeldKey held_;
    std::size_t selected_ = 0; ///< Among a template's considerations.
    std::string group_;        ///< Whose inputs a shared consideration offers.
};

} // namespace reckon::ui
