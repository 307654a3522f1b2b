#include "fit/numbers.hpp"

#include <reckon/internal/formula_compiler.hpp>
#include <reckon/internal/inheritance.hpp>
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

/// Its name, else its input, and else its position.
std::string consideration_word(const Consideration& consideration, std::size_t position) {
    const std::string& word = consideration.name.empty() ? consideration.input : consideration.name;
    return word.empty() ? std::to_string(position + 1) : word;
}

/// Whether the words of `pattern`, between its dots, are among those of `name` in the same order.
bool has_words_of(std::string_view name, std::string_view pattern) {
    const auto take = [](std::string_view& text) {
        const std::string_view word = text.substr(0, text.find('.'));
        text.remove_prefix(std::min(text.size(), word.size() + 1));
        return word;
    };
    bool has_all = !pattern.empty();
    while (has_all && !pattern.empty()) {
        const std::string_view wanted = take(pattern);
        has_all = false;
        while (!has_all && !name.empty()) {
            has_all = take(name) == wanted;
        }
    }
    return has_all;
}

bool is_named_by(const MovableNumber& number, const std::string& pattern) {
    const char* sort = number.is_in_gate() ? "gates" : "weights";
    return has_words_of(number.name + "." + (number.is_in_curve() ? "curves" : sort), pattern);
}

Error unknown_number(const std::vector<MovableNumber>& all, const std::string& pattern) {
    std::vector<std::string_view> known{"weights", "curves", "gates"};
    std::string owned;
    for (const MovableNumber& number : all) {
        const std::string_view owner = std::string_view{number.name}.substr(0, number.name.find('.'));
        known.insert(known.end(), {owner, number.name});
        if (number.is_written && pattern.starts_with(std::string{owner} + ".") && owned.size() < 400) {
            owned += (owned.empty() ? "; there are " : ", ") + printable(number.name);
        }
    }
    const std::string hint = suggestion(pattern, known);
    return {"no number that a fit can move is named " + quote(pattern) + (hint.empty() ? owned : hint)};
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
            written_numbers_[owner] = add_numbers(owner);
        }
        parts.push_back({resolved, group, written_numbers_[owner]});
        for (const std::size_t number : parts.back().numbers) {
            all[number].parts.push_back(entry->second);
        }
    }
    return entry->second;
}

std::vector<std::size_t> MovableNumbers::add_numbers(NumberOwner owner) {
    const DefinitionSpec& spec = definition->spec();
    const Consideration& written = owning_consideration(spec, owner);
    std::string prefix;
    SpecPath path;
    if (owner.table == OwnerTable::considerations) {
        prefix = spec.considerations[owner.position].key;
        path = {"considerations", prefix};
    } else {
        prefix = owning_behavior(spec, owner).name + "." + consideration_word(written, owner.part);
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

Result<> MovableNumbers::restrict(std::span<const std::string> lock, std::span<const std::string> move) {
    std::vector<Error> errors;
    const auto apply = [&](const std::string& pattern, bool is_locked) {
        bool is_found = false;
        for (MovableNumber& number : all) {
            if (is_named_by(number, pattern)) {
                number.is_locked = is_locked;
                is_found = true;
            }
        }
        if (!is_found) {
            errors.push_back(unknown_number(all, pattern));
        }
    };
    for (MovableNumber& number : all) {
        number.is_locked = !move.empty();
    }
    for (const std::string& pattern : move) {
        apply(pattern, false);
    }
    for (const std::string& pattern : lock) {
        apply(pattern, true);
        // What a behavior shares with others would change its score too.
        if (const Result<BehaviorId> behavior = definition->behavior(pattern)) {
            for (const std::size_t number : used_by(definition->index(behavior.value()).value())) {
                all[number].is_locked = true;
            }
        }
    }
    // A template's weight would move that of a behavior which is locked by name.
    for (const MovableNumber& number : all) {
        if (number.inherits &&
            std::ranges::any_of(lock, [&](const std::string& pattern) { return is_named_by(number, pattern); })) {
            all[*number.inherits].is_locked = true;
        }
    }
    return errors;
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
