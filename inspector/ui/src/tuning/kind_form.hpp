#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <string>
#include <string_view>

namespace reckon::ui {

/// The weight that a kind gives a behavior in place of its own, if it gives one.
void edit_kind_weight(Form& form, const DefinitionSpec& spec, std::string_view kind, const std::string& behavior);

/// Where the value is written that a kind gives an input: in the kind itself, or in one that it extends.
SpecPath trait_path(const DefinitionSpec& spec, std::string_view kind, const std::string& input);

/// One kind's sets, traits and weights. Each value is edited in the kind that holds it.
class KindForm {
public:
    /// It opens the kind of the bot on screen whenever that changes, and one that holds the sought field. It draws
    /// nothing for a definition without kinds.
    void draw(FormContext& context, const DefinitionSpec& spec, std::string_view bots_kind);

private:
    std::string open_;
    std::string followed_;
};

} // namespace reckon::ui
