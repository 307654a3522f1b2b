#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "formula/checker.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

/// For a word that is a named value of one of these inputs, how to write it. Otherwise nothing.
std::string named_value_hint(const std::string& word, const std::vector<InputSpec>& own,
                             const std::vector<InputSpec>& theirs) {
    const auto has_it = [&](const InputSpec& input) { return find_value(input.values, word).has_value(); };
    return std::ranges::any_of(own, has_it) || std::ranges::any_of(theirs, has_it)
               ? "; a named value goes in quotes: '" + printable(word) + '\''
               : "";
}

} // namespace

FormulaCompiler::Checker::Part FormulaCompiler::Checker::name(const FormulaSyntax& syntax) {
    if (syntax.owner.empty()) {
        return input(syntax, std::nullopt);
    }
    if (syntax.owner == "target" || syntax.owner == "outer") {
        return syntax.owner == "target" ? of_target(syntax, group_) : of_outer(syntax);
    }
    if (syntax.owner == "chosen") {
        return choice(syntax);
    }
    if (syntax.owner == "bot" && syntax.word == "id") {
        return {{compiler_.add({Operation::bot_id}), FormulaType::id}, &syntax};
    }
    if (syntax.owner == "history") {
        refuse(syntax, R"(a formula cannot read the history; give it a consideration of its own, with "input")");
    }
    if (group_named({.kind = Syntax::name, .word = syntax.owner})) {
        if (syntax.word == "count" || syntax.word == "size" || syntax.word == "length") {
            refuse(syntax,
                   "for the number of targets in a group, write count(" + printable(formula_name(syntax.owner)) + ')');
        }
        const std::string read = printable("target." + formula_name(syntax.word));
        refuse(syntax, "a group has many targets; write " + read + " for the candidate's, or a call such as max(" +
                           printable(formula_name(syntax.owner)) + ", " + read + ')');
    }
    if (outer_ && *outer_ && compiler_.find_input(*outer_, syntax.word)) {
        refuse(syntax,
               "unknown name " + quoted(syntax) + "; the target outside this call is " + quote("outer." + syntax.word));
    }
    if (const std::string named = named_value_hint(syntax.word, compiler_.spec_.inputs, compiler_.inputs_of(group_));
        !named.empty()) {
        refuse(syntax, "unknown name " + quoted(syntax) + named);
    }
    constexpr std::array<std::string_view, 3> owners{"target", "chosen", "outer"};
    const std::string hint = suggest(syntax.owner, owners);
    const bool is_own = hint.empty() && compiler_.find_input(std::nullopt, syntax.word);
    refuse(syntax,
           "unknown name " + quoted(syntax) + (is_own ? "; the bot's own input is just " + quote(syntax.word) : hint));
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::of_target(const FormulaSyntax& syntax, Group group) {
    if (!group) {
        refuse(syntax, quoted(syntax) + " reads a target, but there is none here", true);
    }
    const bool is_coordinate = (syntax.word == "x" || syntax.word == "y") && compiler_.spec_.groups[*group].positions &&
                               !compiler_.find_input(group, syntax.word);
    if (syntax.word != "id" && !is_coordinate) {
        return input(syntax, group);
    }
    const FormulaNode id{
        .operation = Operation::target_id, .group = static_cast<std::uint8_t>(*group), .reads_target = true};
    if (is_coordinate) {
        return {{compiler_.apply(syntax.word == "x" ? Operation::x_of : Operation::y_of, {compiler_.add(id)})},
                &syntax};
    }
    return {{compiler_.add(id), FormulaType::id}, &syntax};
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::of_outer(const FormulaSyntax& syntax) {
    if (!outer_) {
        refuse(syntax, quoted(syntax) + " is only for use inside a call over a group; did you mean " +
                           quote("target." + syntax.word) + '?');
    }
    Part read = of_target(syntax, *outer_);
    read.node = compiler_.add({.operation = Operation::outer, .reads_outer = true}, {read.node});
    return read;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::input(const FormulaSyntax& syntax, Group group) {
    const auto position = compiler_.find_input(group, syntax.word);
    if (!position) {
        refuse_unknown(syntax, group);
    }
    check_no_cycle(syntax, group, *position);
    const Formula* formula = compiler_.input(group, *position).formula;
    if (formula == nullptr) {
        throw Failure{};
    }
    depth_ = std::max(depth_, compiler_.entry(group, *position).depth);
    return {formula->root, &syntax};
}

void FormulaCompiler::Checker::check_no_cycle(const FormulaSyntax& syntax, Group group, std::size_t input) const {
    const auto& deriving = compiler_.deriving_;
    auto link = std::find(deriving.begin(), deriving.end(), std::pair{group, input});
    if (link == deriving.end()) {
        return;
    }
    std::string chain;
    for (; link != deriving.end(); ++link) {
        chain +=
            quote(compiler_.inputs_of(link->first)[link->second].name) + (chain.empty() ? " reads " : ", which reads ");
    }
    refuse(syntax, "derived inputs form a cycle: " + chain + quote(syntax.word));
}

void FormulaCompiler::Checker::refuse_unknown(const FormulaSyntax& syntax, Group group) const {
    const std::string& word = syntax.word;
    const std::string cause =
        "unknown input " + quoted(syntax) + (group ? " in group " + quote(compiler_.spec_.groups[*group].name) : "");
    const std::vector<InputSpec>& inputs = compiler_.inputs_of(group);
    const std::string_view written = std::string_view{text_}.substr(syntax.end - word.size());
    for (const InputSpec& input : inputs) {
        if (written.starts_with(input.name) && input.name.size() > word.size()) {
            refuse(syntax, cause + "; such a name goes in backticks: " + printable(formula_name(input.name)));
        }
    }
    if (!group) {
        refuse(syntax, cause + hint_for_bare(syntax));
    }
    if (outer_ && *outer_ && compiler_.find_input(*outer_, word)) {
        refuse(syntax, cause + "; the target outside this call has it, as " + quote("outer." + word));
    }
    refuse(syntax, cause + (compiler_.find_input(std::nullopt, word) ? "; did you mean " + quote(word) + '?'
                                                                     : suggest(word, names_of(inputs), "target.")));
}

/// What a name that is none of the bot's own inputs may have been meant as.
std::string FormulaCompiler::Checker::hint_for_bare(const FormulaSyntax& syntax) const {
    const std::string& word = syntax.word;
    if (group_ && (compiler_.find_input(group_, word) || word == "id" || word == "target")) {
        return "; did you mean " + quote("target." + (word == "target" ? "id" : word)) + '?';
    }
    if (group_named(syntax)) {
        return "; for the number of targets in that group, write count(" + printable(formula_name(word)) + ')';
    }
    if (std::string named = named_value_hint(word, compiler_.spec_.inputs, compiler_.inputs_of(group_));
        !named.empty()) {
        return named;
    }
    if (same_word(word, "null") || word == "nil" || word == "nullptr") {
        return "; the lack of an id is none";
    }
    if (word == "kind") {
        return "; a formula cannot read the bot's kind, so declare an input and let the kind set it";
    }
    const std::string hint = suggest(word, names_of(compiler_.spec_.inputs));
    return hint.empty() && group_ ? suggest(word, names_of(compiler_.inputs_of(group_)), "target.") : hint;
}

FormulaCompiler::Checker::Part FormulaCompiler::Checker::choice(const FormulaSyntax& syntax) {
    const std::vector<std::string_view>& priorities = compiler_.priorities_;
    const auto found = std::find(priorities.begin(), priorities.end(), syntax.word);
    if (found == priorities.end()) {
        refuse(syntax, "unknown priority " + quote(syntax.word) + suggest(syntax.word, priorities, "chosen."));
    }
    const auto priority = static_cast<std::uint32_t>(found - priorities.begin());
    const FormulaNode node{
        .operation = Operation::chosen, .index = priority, .priorities = std::uint64_t{1} << priority};
    return {{compiler_.add(node), FormulaType::choice}, &syntax};
}

} // namespace reckon::detail
