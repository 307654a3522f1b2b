#include "fit/numbers.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/source.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reckon::detail {
namespace {

using OwnerTable = NumberOwner::Table;

/// `Spec` is `DefinitionSpec`, const or not.
template <class Spec> auto& owning_behavior(Spec& spec, NumberOwner owner) {
    return (owner.table == OwnerTable::templates ? spec.templates : spec.behaviors)[owner.position];
}

template <class Spec> auto& owning_consideration(Spec& spec, NumberOwner owner) {
    return owner.table == OwnerTable::considerations ? spec.considerations[owner.position].consideration
                                                     : owning_behavior(spec, owner).considerations[owner.part];
}

/// `link` is the behavior at that position, or a template.
NumberOwner owner_of_link(const DefinitionSpec& spec, std::size_t behavior, const BehaviorSpec* link) {
    return link == &spec.behaviors[behavior]
               ? NumberOwner{OwnerTable::behaviors, behavior}
               : NumberOwner{OwnerTable::templates, static_cast<std::size_t>(link - spec.templates.data())};
}

SpecPath path_of_owner(const DefinitionSpec& spec, NumberOwner owner) {
    return owner.table == OwnerTable::templates ? SpecPath{"templates", spec.templates[owner.position].name}
                                                : SpecPath{"behavior", owner.position};
}

/// After a dot: its name, else its input, and else its position. The numbers of an `if` say what they are.
std::string consideration_word(const Consideration& consideration, std::size_t position) {
    const std::string& word = consideration.name.empty() ? consideration.input : consideration.name;
    if (word.empty()) {
        return consideration.value.empty() ? "" : "." + std::to_string(position + 1);
    }
    return "." + word;
}

bool shuts_out_its_range(const MovableNumber& number, float value) {
    const auto [low, high] = std::minmax(number.range.from, number.range.to);
    const std::string_view name = number.name;
    return !number.range.empty() &&
           ((name.ends_with(".below") && value <= low) || (name.ends_with(".at_most") && value < low) ||
            (name.ends_with(".above") && value >= high) || (name.ends_with(".at_least") && value > high));
}

Range range_of_input(const DefinitionSpec& spec, std::string_view input, std::optional<std::size_t> group) {
    const auto read = parse_input(input);
    if (!read || (read->source != Source::own && (read->source != Source::target || !group))) {
        return no_range;
    }
    const std::vector<InputSpec>& inputs = read->source == Source::own ? spec.inputs : spec.groups[*group].inputs;
    const auto found = std::ranges::find(inputs, read->name, &InputSpec::name);
    return found != inputs.end() && found->range != Range{} ? found->range : no_range; // Format 1 gives all [0, 1].
}

} // namespace

MovableNumbers::MovableNumbers(DefinitionPtr fitted) : definition(std::move(fitted)) {
    const DefinitionSpec& spec = definition->spec();
    const DefinitionSpec& resolved = definition->resolved();
    add_weights();
    add_kind_weights();
    const Ancestry templates{spec.templates};
    for (std::size_t behavior = 0; behavior < spec.behaviors.size(); ++behavior) {
        const BehaviorSpec& whole = resolved.behaviors[behavior];
        const auto group =
            whole.targets.empty() ? std::nullopt : definition->index(definition->group(whole.targets).value());
        std::vector<std::size_t>& own = behavior_parts_.emplace_back();
        for (const BehaviorSpec* link : templates.chain(spec.behaviors[behavior])) {
            for (NumberOwner owner = owner_of_link(spec, behavior, link); owner.part < link->considerations.size();
                 ++owner.part) {
                const std::string& use = link->considerations[owner.part].use;
                own.push_back(
                    add_part(use.empty() ? owner : shared_owner(use), whole.considerations[own.size()], group));
            }
        }
    }
    for (const PrioritySpec& priority : resolved.priorities) {
        std::vector<std::size_t>& required = priority_parts_.emplace_back();
        for (const std::string& key : priority.required) {
            const NumberOwner owner = shared_owner(key);
            required.push_back(add_part(owner, owning_consideration(spec, owner), std::nullopt));
        }
    }
}

void MovableNumbers::add_weights() {
    const DefinitionSpec& spec = definition->spec();
    const Ancestry templates{spec.templates};
    for (std::size_t behavior = 0; behavior < spec.behaviors.size(); ++behavior) {
        const float weight = definition->resolved().behaviors[behavior].weight;
        const auto add = [&](NumberOwner owner) {
            SpecPath path = path_of_owner(spec, owner);
            path.emplace_back("weight");
            return add_weight(owner, weight, owning_behavior(spec, owner).name + ".weight", std::move(path));
        };
        const std::size_t own = weights_.emplace_back(add({OwnerTable::behaviors, behavior}));
        const std::vector<const BehaviorSpec*> chain = templates.chain(spec.behaviors[behavior]);
        const auto giver = std::find_if(chain.rbegin(), chain.rend(),
                                        [](const BehaviorSpec* link) { return has_own_key(*link, "weight"); });
        all[own].is_written = giver == chain.rbegin();
        if (giver != chain.rend() && giver != chain.rbegin()) {
            const std::size_t inherited = add(owner_of_link(spec, behavior, *giver));
            all[own].inherits = inherited;
            all[inherited].heirs.push_back(own);
        }
    }
}

void MovableNumbers::add_kind_weights() {
    const DefinitionSpec& spec = definition->spec();
    const Ancestry kinds{spec.kinds};
    for (std::size_t kind = 0; kind < spec.kinds.size(); ++kind) {
        for (const KindSpec* link : kinds.chain(spec.kinds[kind])) {
            for (const auto& [name, weight] : link->weights) {
                const std::size_t behavior = definition->index(definition->behavior(name).value()).value();
                const NumberOwner owner{OwnerTable::kinds, static_cast<std::size_t>(link - spec.kinds.data()),
                                        behavior};
                kind_weights_[{kind, behavior}] =
                    add_weight(owner, weight, fmt::format("{}.{}.weight", link->name, name),
                               {"kinds", link->name, "weights", name});
            }
        }
    }
}

std::size_t MovableNumbers::add_weight(NumberOwner owner, float value, std::string name, SpecPath path) {
    const auto [entry, is_new] = written_weights_.try_emplace(owner, all.size());
    if (is_new) {
        // Never 0: that would delete the behavior, which is not tuning.
        const double unit = rounded(value > 0 ? value / 100.0 : 0.01, 1);
        all.push_back({.owner = owner,
                       .value = value,
                       .scale = {unit, unit, limits::weight},
                       .name = std::move(name),
                       .path = std::move(path)});
    }
    return entry->second;
}

NumberOwner MovableNumbers::shared_owner(const std::string& key) const {
    const auto& shared = definition->spec().considerations;
    return {OwnerTable::considerations,
            static_cast<std::size_t>(std::ranges::find(shared, key, &SharedConsideration::key) - shared.begin())};
}

std::size_t MovableNumbers::add_part(NumberOwner owner, const Consideration& resolved,
                                     std::optional<std::size_t> group) {
    const auto [entry, is_new] = known_parts_.try_emplace({owner, group}, parts.size());
    if (is_new) {
        if (!written_numbers_.contains(owner)) {
            written_numbers_[owner] = add_numbers(owner, group);
        }
        parts.push_back({resolved, group, written_numbers_[owner]});
        for (const std::size_t number : parts.back().numbers) {
            all[number].parts.push_back(entry->second);
        }
    }
    return entry->second;
}

std::vector<std::size_t> MovableNumbers::add_numbers(NumberOwner owner, std::optional<std::size_t> group) {
    const DefinitionSpec& spec = definition->spec();
    const Consideration& written = owning_consideration(spec, owner);
    std::string prefix;
    SpecPath path;
    if (owner.table == OwnerTable::considerations) {
        prefix = spec.considerations[owner.position].key;
        path = {"considerations", prefix};
    } else {
        prefix = owning_behavior(spec, owner).name + consideration_word(written, owner.part);
        path = path_of_owner(spec, owner);
        path.insert(path.end(), {"considerations", owner.part});
    }
    std::vector<std::size_t> added;
    for (MovableNumber& number : numbers_in(written)) {
        const std::string name = prefix + "." + number.name;
        const auto is_twin = [&](const MovableNumber& other) { return other.name == name; };
        const bool has_twin =
            std::any_of(all.end() - std::min<std::ptrdiff_t>(std::ssize(all), 256), all.end(), is_twin);
        number.owner = owner;
        number.range = number.is_in_gate() && number.key != NumberKey::factor
                           ? range_of_input(spec, number.input, group)
                           : no_range;
        number.range = number.is_out_of_range(number.value) ? no_range : number.range;
        number.name = has_twin ? fmt::format("{}.{}.{}", prefix, owner.part + 1, number.name) : name;
        number.path.insert(number.path.begin(), path.begin(), path.end());
        added.push_back(all.size());
        all.push_back(std::move(number));
    }
    return added;
}

std::vector<std::size_t> MovableNumbers::used_by(std::size_t behavior) const {
    std::vector<std::size_t> used{weights_[behavior], all[weights_[behavior]].inherits.value_or(weights_[behavior])};
    for (const std::size_t part : behavior_parts_[behavior]) {
        used.insert(used.end(), parts[part].numbers.begin(), parts[part].numbers.end());
    }
    return used;
}

const std::string& MovableNumbers::harm_of(std::size_t number, float value) const {
    const auto [entry, is_new] = harms_.try_emplace({number, value});
    if (!warnings_) {
        warnings_.emplace();
        for (const Warning& warning : lint(*definition)) {
            warnings_->emplace(warning.kind, warning.path);
        }
    }
    if (is_new && shuts_out_its_range(all[number], value)) {
        entry->second = "no value in the range of " + quote(all[number].input) + " would pass";
    } else if (is_new) {
        NumberValues values = originals();
        values[number] = value;
        const Result<DefinitionPtr> edited = compile(spec_with(values));
        for (const Warning& warning : edited ? lint(*edited.value()) : std::vector<Warning>{}) {
            if (entry->second.empty() && !warnings_->contains({warning.kind, warning.path})) {
                entry->second = warning.message;
            }
        }
    }
    return entry->second;
}

NumberValues MovableNumbers::originals() const {
    NumberValues values(all.size());
    std::ranges::transform(all, values.begin(), &MovableNumber::value);
    return values;
}

std::vector<std::size_t> MovableNumbers::moved_in(const NumberValues& values) const {
    std::vector<std::size_t> moved;
    for (std::size_t number = 0; number < values.size(); ++number) {
        if (values[number] != all[number].value) {
            moved.push_back(number);
        }
    }
    return moved;
}

FitEdit MovableNumbers::edit_of(std::size_t number, float value) const {
    return {all[number].name, all[number].path, all[number].value, value, all[number].is_duration};
}

DefinitionSpec MovableNumbers::spec_with(const NumberValues& values) const {
    DefinitionSpec spec = definition->spec();
    for (const std::size_t index : moved_in(values)) {
        const MovableNumber& number = all[index];
        if (number.key != NumberKey::weight) {
            set_number(owning_consideration(spec, number.owner), number, values[index]);
        } else if (number.owner.table == OwnerTable::kinds) {
            spec.kinds[number.owner.position].weights[spec.behaviors[number.owner.part].name] = values[index];
        } else {
            BehaviorSpec& behavior = owning_behavior(spec, number.owner);
            behavior.weight = values[index];
            behavior.resets.erase("weight");
            if (is_resettable(behavior, "weight") &&
                (!behavior.extends.empty() || number.owner.table == OwnerTable::templates)) {
                behavior.resets.insert("weight");
            }
        }
    }
    return spec;
}

std::size_t MovableNumbers::part_of(std::size_t behavior, std::size_t priority, std::size_t reading) const {
    const std::vector<std::size_t>& own = behavior_parts_[behavior];
    return reading < own.size() ? own[reading] : priority_parts_[priority][reading - own.size()];
}

std::size_t MovableNumbers::weight_of(std::size_t behavior, std::optional<std::size_t> kind) const {
    const auto found = kind ? kind_weights_.find({*kind, behavior}) : kind_weights_.end();
    return found != kind_weights_.end() ? found->second : weights_[behavior];
}

} // namespace reckon::detail
