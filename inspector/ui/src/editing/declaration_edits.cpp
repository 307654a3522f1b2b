#include "editing/declaration_edits.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/preset.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include "editing/references.hpp"
#include "tuning/spec_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace reckon::ui {
namespace {

std::vector<InputSpec>& input_list(DefinitionSpec& spec, const std::string& group) {
    return group.empty() ? spec.inputs : std::ranges::find(spec.groups, group, &GroupSpec::name)->inputs;
}

InputSpec& holder_of_value(DefinitionSpec& spec, const Declaration& value) {
    return *std::ranges::find(input_list(spec, value.group), value.input, &InputSpec::name);
}

/// Calls `visit` with the list that holds a declaration, and with what gives an item's name.
template <class Visit> void visit_list(DefinitionSpec& spec, const Declaration& declaration, const Visit& visit) {
    switch (declaration.sort) {
    case Declared::input:
        return visit(input_list(spec, declaration.group), &InputSpec::name);
    case Declared::named_value:
        return visit(holder_of_value(spec, declaration).values, std::identity{});
    case Declared::group:
        return visit(spec.groups, &GroupSpec::name);
    case Declared::priority:
        return visit(spec.priorities, &PrioritySpec::name);
    case Declared::set:
        return visit(spec.sets, std::identity{});
    case Declared::kind:
        return visit(spec.kinds, &KindSpec::name);
    case Declared::behavior_template:
        return visit(spec.templates, &BehaviorSpec::name);
    case Declared::shared:
        return visit(spec.considerations, &SharedConsideration::key);
    case Declared::rule:
        return visit(spec.rules, &RuleSpec::name);
    case Declared::behavior:
        return visit(spec.behaviors, &BehaviorSpec::name);
    case Declared::param:
    case Declared::type:
        return;
    }
}

/// Empty if nothing speaks against a new name.
std::string objection_to(const DefinitionSpec& spec, const Declaration& wanted) {
    const std::string_view noun = noun_of(wanted.sort);
    if (wanted.name.empty()) {
        return fmt::format("{} {} needs a name", wanted.sort == Declared::input ? "an" : "a", noun);
    }
    if (is_declared(spec, wanted)) {
        return fmt::format("another {}{} is called {}", noun, wanted.group.empty() ? "" : " of " + wanted.group,
                           detail::quote(wanted.name));
    }
    return {};
}

/// Empty unless the new name would take over the mentions of something else, which no validation would notice.
std::string capture_by(const DefinitionSpec& spec, const Declaration& from, const std::string& to) {
    const auto is_named = [&](Declared sort) { return !replace_references(spec, {sort, to}, to).users.empty(); };
    const bool is_value = from.sort == Declared::named_value;
    const InputSpec* input = find_input(spec, from.group, is_value ? from.input : from.name);
    const InputSpec* namesake = find_input(spec, {}, to);
    if (is_value && namesake != nullptr && namesake->values == input->values) {
        return "an input with these values";
    }
    if (from.sort == Declared::input && from.group.empty() && std::ranges::count(input->values, to) > 0) {
        return "one of its values";
    }
    if (from.sort == Declared::input && !from.group.empty() && (to == "x" || to == "y") &&
        std::ranges::find(spec.groups, from.group, &GroupSpec::name)->positions) {
        return "a coordinate of these positions";
    }
    const bool is_type = from.sort == Declared::behavior && (is_named(Declared::type) || is_named(Declared::behavior));
    return is_type ? "a type that a rule or a consideration names" : "";
}

/// The edited spec, unless the edit is what made it invalid.
Result<DefinitionSpec> unless_broken(const DefinitionSpec& before, DefinitionSpec after) {
    if (std::vector<Error> errors = validate(after); !errors.empty() && validate(before).empty()) {
        return errors;
    }
    return after;
}

bool is_a_written_type(const DefinitionSpec& spec, const std::string& name) {
    const auto has_it = [&](const BehaviorSpec& table) {
        return table.type == name || std::ranges::count(table.steps, name) > 0;
    };
    return std::ranges::any_of(spec.behaviors, has_it) || std::ranges::any_of(spec.templates, has_it);
}

/// A behavior's name is also its type, unless it has one. Call this while it still has the old name.
Result<> follow_with_type(DefinitionSpec& spec, const std::string& old, const std::string& name) {
    Rewritten followed = replace_references(spec, {Declared::type, old}, name);
    if (!is_a_written_type(spec, old)) {
        spec = std::move(followed.spec);
        return {};
    }
    const std::size_t index = find_behavior(spec, old).value_or(0);
    const BehaviorSpec whole = detail::without_templates(spec).behaviors[index];
    if (whole.type.empty()) {
        spec.behaviors[index].type = old;
        spec.behaviors[index].steps = whole.steps;
    } else if (whole.type != old && !followed.users.empty()) {
        return Error{detail::quote(old) + " is also a type that a consideration names; change that first"};
    }
    return {};
}

void add_priority(DefinitionSpec& spec, const std::string& name) {
    if (spec.priorities.empty() && spec.preset == Preset::none) {
        spec = replace_references(spec, {Declared::priority, "default"}, name).spec;
        spec.priorities.push_back({.name = name, .rank = 1});
        return;
    }
    name_the_only_priority(spec);
    std::int64_t highest = 0;
    for (const detail::MergedPriority& other : detail::merge_priorities(spec)) {
        highest = std::max(highest, std::min(other.rank.value_or(0), INT64_MAX - 1));
    }
    spec.priorities.push_back({.name = name, .rank = highest + 1});
}

void remove_value(InputSpec& input, const std::string& name) {
    const auto position = static_cast<float>(std::ranges::find(input.values, name) - input.values.begin());
    if (input.default_value && *input.default_value >= position) {
        input.default_value = *input.default_value > position ? *input.default_value - 1 : 0;
    }
}

} // namespace

Result<DefinitionSpec> with_added(const DefinitionSpec& spec, const Declaration& added) {
    const bool replaces_default =
        added.sort == Declared::priority && spec.priorities.empty() && added.name == "default";
    if (std::string objection = objection_to(spec, added); !objection.empty() && !replaces_default) {
        return Error{std::move(objection)};
    }
    DefinitionSpec edited = spec;
    if (added.sort == Declared::priority) {
        if (sibling_names(spec, added).size() >= limits::priorities) {
            return Error{fmt::format("a definition may have at most {} priorities", limits::priorities)};
        }
        add_priority(edited, added.name);
        return unless_broken(spec, std::move(edited));
    }
    visit_list(edited, added, [&](auto& items, auto name) { std::invoke(name, items.emplace_back()) = added.name; });
    if (added.sort == Declared::input) {
        input_list(edited, added.group).back().range = {0, 1};
    } else if (added.sort == Declared::shared) {
        edited.considerations.back().consideration = {.rule = Gate{.condition = "true"}};
    } else if (added.sort == Declared::rule) {
        if (spec.behaviors.empty()) {
            return Error{"a rule is about a behavior, so add one in Tuning first"};
        }
        edited.rules.back().never = spec.behaviors.front().name;
    }
    return unless_broken(spec, std::move(edited));
}

Result<DefinitionSpec> with_renamed(const DefinitionSpec& spec, const Rename& rename) {
    const Declaration& from = rename.from;
    if (is_of_preset(spec, from)) {
        return Error{"the preset's priorities keep their names"};
    }
    if (std::string objection = objection_to(spec, from.called(rename.to)); !objection.empty()) {
        return Error{std::move(objection)};
    }
    Rewritten rewritten = replace_references(spec, from, rename.to);
    if (from.sort == Declared::priority) {
        priority_table(rewritten.spec, from.name);
    } else if (from.sort == Declared::behavior) {
        if (const Result<> followed = follow_with_type(rewritten.spec, from.name, rename.to); !followed) {
            return followed.errors();
        }
    }
    for (const Declaration& one : rewritten.linked) {
        if (const std::string objection = objection_to(spec, one.called(rename.to)); !objection.empty()) {
            return Error{objection + ", and would have to be renamed too"};
        }
        // In an invalid spec, the new name may be meant to fix a mention.
        if (const std::string other = capture_by(spec, one, rename.to); !other.empty() && validate(spec).empty()) {
            return Error{detail::quote(rename.to) + " is " + other};
        }
        visit_list(rewritten.spec, one, [&](auto& items, auto name) {
            std::invoke(name, *std::ranges::find(items, one.name, name)) = rename.to;
        });
    }
    return unless_broken(spec, std::move(rewritten.spec));
}

Removal without_declared(const DefinitionSpec& spec, const Declaration& removed) {
    Rewritten rewritten = is_of_preset(spec, removed) ? Rewritten{spec} : replace_references(spec, removed, {});
    if (removed.sort == Declared::behavior && !is_a_written_type(spec, removed.name)) {
        for (SpecPath& user : replace_references(spec, {Declared::type, removed.name}, {}).users) {
            if (std::ranges::count(rewritten.users, user) == 0) {
                rewritten.users.push_back(std::move(user));
            }
        }
    }
    for (const Declaration& one : removed.sort == Declared::named_value ? rewritten.linked : std::vector{removed}) {
        if (one.sort == Declared::named_value) {
            remove_value(holder_of_value(rewritten.spec, one), one.name);
        }
        visit_list(rewritten.spec, one, [&](auto& items, auto name) {
            std::erase_if(items, [&](const auto& item) { return std::invoke(name, item) == one.name; });
        });
    }
    return {std::move(rewritten.spec), std::move(rewritten.users)};
}

PrioritySpec& priority_table(DefinitionSpec& spec, const std::string& name) {
    const auto found = std::ranges::find(spec.priorities, name, &PrioritySpec::name);
    if (found != spec.priorities.end()) {
        return *found;
    }
    spec.priorities.push_back(
        {.name = name, .rank = spec.preset == Preset::none ? std::optional<std::int64_t>{1} : std::nullopt});
    return spec.priorities.back();
}

bool is_of_preset(const DefinitionSpec& spec, const Declaration& declaration) {
    return declaration.sort == Declared::priority &&
           std::ranges::count(detail::preset_priority_names(spec.preset), declaration.name) > 0;
}

void name_the_only_priority(DefinitionSpec& spec) {
    const std::vector<std::string> names = sibling_names(spec, {Declared::priority});
    const DefinitionSpec flat = detail::without_templates(spec);
    for (std::size_t i = 0; names.size() == 1 && i < spec.behaviors.size(); ++i) {
        priority_table(spec, names.front());
        if (flat.behaviors[i].priority.empty()) {
            spec.behaviors[i].priority = names.front();
        }
    }
}

std::string unused_name(const DefinitionSpec& spec, const Declaration& stem) {
    const std::vector<std::string> taken = sibling_names(spec, stem);
    std::string name = stem.name;
    for (int number = 2; std::ranges::count(taken, name) > 0; ++number) {
        name = fmt::format("{}_{}", stem.name, number);
    }
    return name;
}

} // namespace reckon::ui
