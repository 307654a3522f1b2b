#pragma once

#include <reckon/internal/formula_syntax.hpp>

#include "editing/declaration.hpp"

#include <set>
#include <string>
#include <vector>

namespace reckon::ui {

/// What the names in a formula or a consideration stand for.
struct NameScope {
    std::vector<std::string> target{};  ///< The groups that `target` may be of. A template can serve several.
    std::vector<std::string> outer{};   ///< The same for `outer`.
    const InputSpec* derived = nullptr; ///< The input whose formula it is.
};

/// Tells which names mean one declaration. The spec outlives it.
///
/// One `target.health` may read the inputs of several groups, and two inputs that are compared must have the same
/// named values. Such inputs are linked, and are renamed together. Links are found as names are asked about.
class Mentions {
public:
    using Inputs = std::vector<const InputSpec*>;

    Mentions(const DefinitionSpec& spec, Declaration declaration);

    [[nodiscard]] const Declaration& declaration() const noexcept { return declaration_; }
    [[nodiscard]] const std::set<const InputSpec*>& linked() const noexcept { return linked_; }

    [[nodiscard]] bool is(Declared sort, std::string_view name) const {
        return declaration_.sort == sort && declaration_.name == name;
    }
    /// Whether the declaration is of this sort, and is one of these inputs or a value of one.
    bool is_among(Declared sort, const Inputs& inputs);

    /// The inputs that a consideration judges as they are, and whose named values its bounds may therefore name.
    [[nodiscard]] Inputs judged_by(const Consideration& consideration, const NameScope& scope) const;
    [[nodiscard]] Inputs own(std::string_view name) const { return named({""}, name); }

    /// Writes `to` for each mention, unless it is empty. True if there is one. A syntax error hides them all.
    bool replace_in(std::string& formula, const NameScope& scope, const std::string& to);

private:
    using Nodes = std::vector<const detail::FormulaSyntax*>;

    void link(const InputSpec& input);
    [[nodiscard]] Inputs named(const std::vector<std::string>& groups, std::string_view name) const;
    [[nodiscard]] Inputs sources_of(const detail::FormulaSyntax& node, const NameScope& scope) const;
    [[nodiscard]] bool is_over_group(const detail::FormulaSyntax& node) const;
    bool takes_it_in_quotes(const detail::FormulaSyntax& node, const NameScope& scope);
    void find(const detail::FormulaSyntax& node, const NameScope& scope, Nodes& found);

    const DefinitionSpec& spec_;
    Declaration declaration_;
    std::set<const InputSpec*> linked_;
};

} // namespace reckon::ui
