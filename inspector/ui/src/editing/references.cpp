#include "editing/references.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/rule_names.hpp>
#include <reckon/internal/source.hpp>

#include "editing/mentions.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace reckon::ui {
namespace {

using GroupNames = std::vector<std::string>;

void add_group(GroupNames& groups, const std::string& group) {
    if (!group.empty() && std::ranges::count(groups, group) == 0) {
        groups.push_back(group);
    }
}

/// The groups whose targets each behavior, template, shared consideration and rule may read.
struct TargetGroups {
    explicit TargetGroups(const DefinitionSpec& spec) {
        const DefinitionSpec flat = detail::without_templates(spec);
        const detail::Ancestry templates{spec.templates};
        for (std::size_t i = 0; i < spec.behaviors.size(); ++i) {
            for (const BehaviorSpec* link : templates.chain(spec.behaviors[i])) {
                add(*link, flat.behaviors[i].targets);
            }
        }
        for (const BehaviorSpec& unused : spec.templates) {
            const bool has_heirs = tables.contains(&unused);
            for (const BehaviorSpec* link : has_heirs ? std::vector<const BehaviorSpec*>{} : templates.chain(unused)) {
                add(unused, link->targets);
            }
        }
        const detail::BehaviorsByName behaviors{flat};
        for (const RuleSpec& rule : spec.rules) {
            rules.emplace_back();
            for (const detail::NamedBehavior& named : behaviors.find_all(detail::names_in(rule))) {
                add_group(rules.back(), flat.behaviors[named.position].targets);
            }
        }
    }

    void add(const BehaviorSpec& table, const std::string& group) {
        add_group(tables[&table], group);
        for (const Consideration& consideration : table.considerations) {
            add_group(shared[consideration.use], group);
        }
    }

    std::map<const BehaviorSpec*, GroupNames> tables;
    std::map<std::string, GroupNames> shared;
    std::vector<GroupNames> rules;
};

/// Visits every key that can hold a name. It looks names up in the original, and writes to a copy.
class Rewriter {
public:
    Rewriter(const DefinitionSpec& spec, const Declaration& declaration, const std::string& to)
        : spec_(spec), to_(to), mentions_(spec, declaration), groups_(spec) {}

    Rewritten run() {
        Rewritten result;
        // A link that is found late may concern a name that was passed already.
        for (std::size_t links = SIZE_MAX; links != mentions_.linked().size();) {
            links = mentions_.linked().size();
            result.spec = spec_;
            users_.clear();
            rewrite(result.spec);
        }
        result.users = std::move(users_);
        result.linked = linked();
        return result;
    }

private:
    [[nodiscard]] std::vector<Declaration> linked() const {
        const Declaration& own = mentions_.declaration();
        std::vector<Declaration> all;
        const auto add = [&](const std::string& group, const std::vector<InputSpec>& inputs) {
            for (const InputSpec& input : inputs) {
                if (mentions_.linked().contains(&input)) {
                    all.push_back({own.sort, own.name, group, own.input.empty() ? "" : input.name});
                }
            }
        };
        add({}, spec_.inputs);
        for (const GroupSpec& group : spec_.groups) {
            add(group.name, group.inputs);
        }
        return all.empty() ? std::vector{own} : all;
    }

    bool note(bool is_mention) {
        if (is_mention && (users_.empty() || users_.back() != user_)) {
            users_.push_back(user_);
        }
        return is_mention;
    }

    [[nodiscard]] bool is_own_input(std::string_view name) {
        return mentions_.is(Declared::input, name) && mentions_.is_among(Declared::input, mentions_.own(name));
    }

    void optional_name(Declared sort, std::string& name) {
        if (note(mentions_.is(sort, name))) {
            name = to_;
        }
    }

    void needed_name(bool is_mention, std::string& name, const std::string& prefix = {}) {
        if (note(is_mention) && !to_.empty()) {
            name = prefix + to_;
        }
    }

    void list(Declared sort, std::vector<std::string>& names) {
        for (std::string& name : names) {
            optional_name(sort, name);
        }
        std::erase(names, "");
    }

    template <class Value> void key(bool is_of_this_sort, std::map<std::string, Value>& values) {
        const std::string& name = mentions_.declaration().name;
        if (note(is_of_this_sort && values.contains(name))) {
            Value value = std::move(values.extract(name).mapped());
            if (!to_.empty()) {
                values[to_] = std::move(value);
            }
        }
    }

    void formula(std::string& text, const NameScope& scope) { note(mentions_.replace_in(text, scope, to_)); }

    /// What nothing uses yet is taken to be meant for the declaration's group.
    [[nodiscard]] NameScope scope_of(GroupNames groups) const {
        if (groups.empty()) {
            add_group(groups, mentions_.declaration().group);
        }
        return {std::move(groups)};
    }

    void bound(std::optional<Bound>& value, const Mentions::Inputs& judged) {
        std::string* name = value ? std::get_if<std::string>(&*value) : nullptr;
        if (name == nullptr || *name != mentions_.declaration().name) {
            return;
        }
        const bool is_value = std::ranges::any_of(
            judged, [&](const InputSpec* input) { return std::ranges::count(input->values, *name) > 0; });
        needed_name(is_value ? mentions_.is_among(Declared::named_value, judged) : is_own_input(*name), *name);
    }

    void consideration(Consideration& item, const NameScope& scope) {
        const Mentions::Inputs judged = mentions_.judged_by(item, scope);
        const detail::Source source = detail::parse_input(item.input).value_or(detail::InputName{}).source;
        needed_name(mentions_.is(detail::reads_type(source) ? Declared::type : Declared::behavior, item.of), item.of);
        needed_name(item.value.empty() && mentions_.is_among(Declared::input, judged), item.input,
                    source == detail::Source::target ? "target." : "");
        formula(item.value, scope);
        if (auto* gate = std::get_if<Gate>(&item.rule)) {
            formula(gate->condition, scope);
            for (auto* value : {&gate->equals, &gate->above, &gate->below, &gate->at_least, &gate->at_most}) {
                bound(*value, judged);
            }
            bound(gate->grace, {});
        }
    }

    void table(BehaviorSpec& edited, const BehaviorSpec& original) {
        optional_name(Declared::priority, edited.priority);
        optional_name(Declared::group, edited.targets);
        list(Declared::set, edited.set);
        list(Declared::behavior_template, edited.extends);
        key(mentions_.declaration().sort == Declared::param, edited.params);
        for (auto& [timing, name] : edited.duration_inputs) {
            name = note(is_own_input(name)) ? to_ : name;
        }
        std::erase_if(edited.duration_inputs, [](const auto& entry) { return entry.second.empty(); });
        std::erase_if(edited.considerations, [&](const Consideration& item) {
            return note(mentions_.is(Declared::shared, item.use)) && to_.empty();
        });
        const NameScope scope = scope_of(groups_.tables[&original]);
        for (Consideration& item : edited.considerations) {
            optional_name(Declared::shared, item.use);
            consideration(item, scope);
        }
    }

    void derived_inputs(std::vector<InputSpec>& edited, const std::vector<InputSpec>& original,
                        const std::string& group) {
        for (std::size_t i = 0; i < edited.size(); ++i) {
            const std::string& name = original[i].name;
            user_ = group.empty() ? SpecPath{"inputs", name} : SpecPath{"targets", group, name};
            formula(edited[i].value, {group.empty() ? GroupNames{} : GroupNames{group}, {}, &original[i]});
        }
    }

    void priority(PrioritySpec& edited) {
        user_ = {"priorities", edited.name};
        list(Declared::priority, edited.excludes);
        list(Declared::priority, edited.allows);
        if (edited.overrides) {
            list(Declared::priority, *edited.overrides);
        }
        list(Declared::shared, edited.required);
    }

    void kind(KindSpec& edited) {
        user_ = {"kinds", edited.name};
        list(Declared::kind, edited.extends);
        list(Declared::set, edited.sets);
        key(mentions_.declaration().sort == Declared::behavior, edited.weights);
        key(is_own_input(mentions_.declaration().name), edited.inputs);
        for (auto& [input, trait] : edited.inputs) {
            std::string* value = std::get_if<std::string>(&trait);
            if (value != nullptr && mentions_.is_among(Declared::named_value, mentions_.own(input))) {
                optional_name(Declared::named_value, *value);
            }
        }
        std::erase_if(edited.inputs, [](const auto& entry) { return entry.second == Bound{std::string{}}; });
    }

    void rewrite(DefinitionSpec& edited) {
        for (std::size_t i = 0; i < edited.behaviors.size(); ++i) {
            user_ = {"behavior", i};
            table(edited.behaviors[i], spec_.behaviors[i]);
        }
        for (std::size_t i = 0; i < edited.templates.size(); ++i) {
            user_ = {"templates", spec_.templates[i].name};
            table(edited.templates[i], spec_.templates[i]);
        }
        for (SharedConsideration& shared : edited.considerations) {
            user_ = {"considerations", shared.key};
            consideration(shared.consideration, scope_of(groups_.shared[shared.key]));
        }
        derived_inputs(edited.inputs, spec_.inputs, {});
        for (std::size_t i = 0; i < edited.groups.size(); ++i) {
            derived_inputs(edited.groups[i].inputs, spec_.groups[i].inputs, spec_.groups[i].name);
        }
        std::ranges::for_each(edited.priorities, [&](PrioritySpec& item) { priority(item); });
        std::ranges::for_each(edited.kinds, [&](KindSpec& item) { kind(item); });
        for (std::size_t i = 0; i < edited.rules.size(); ++i) {
            user_ = {"rule", i};
            list(Declared::behavior, edited.rules[i].never);
            list(Declared::behavior, edited.rules[i].always);
            formula(edited.rules[i].condition, scope_of(groups_.rules[i]));
        }
    }

    const DefinitionSpec& spec_;
    const std::string& to_;
    Mentions mentions_;
    TargetGroups groups_;
    SpecPath user_; ///< The table that is being visited.
    std::vector<SpecPath> users_;
};

} // namespace

Rewritten replace_references(const DefinitionSpec& spec, const Declaration& declaration, const std::string& to) {
    return Rewriter{spec, declaration, to}.run();
}

} // namespace reckon::ui
