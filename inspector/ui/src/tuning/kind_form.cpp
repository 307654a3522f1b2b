#include "tuning/kind_form.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "panels/wording.hpp"
#include "tuning/behavior_chain.hpp"
#include "tuning/input_form.hpp"
#include "tuning/spec_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// A kind, after those that it extends.
using KindChain = std::vector<const KindSpec*>;

KindSpec& kind_named(DefinitionSpec& spec, const std::string& name) {
    return *std::ranges::find(spec.kinds, name, &KindSpec::name);
}

/// Empty for an unknown kind.
KindChain chain_of(const DefinitionSpec& spec, std::string_view kind) {
    const detail::Ancestry kinds{spec.kinds};
    const KindSpec* found = kinds.find(kind);
    return found != nullptr ? kinds.chain(*found) : KindChain{};
}

/// The kind that holds an entry of `inputs` or `weights`. Null if none does.
template <class Table>
const KindSpec* holder_of(const KindChain& chain, Table KindSpec::*table, const std::string& name) {
    const auto found =
        std::find_if(chain.rbegin(), chain.rend(), [&](const KindSpec* kind) { return (kind->*table).contains(name); });
    return found != chain.rend() ? *found : nullptr;
}

std::string inherited_remark(const KindChain& chain, const KindSpec& holder) {
    return &holder == chain.back() ? "" : "From the kind " + holder.name + ", which an edit changes.";
}

void edit_weight_of(Form& form, Form::Key key, const KindChain& chain, const std::string& behavior) {
    const KindSpec& holder = *holder_of(chain, &KindSpec::weights, behavior);
    form.from({"kinds", holder.name, "weights"}, inherited_remark(chain, holder));
    if (float weight = holder.weights.at(behavior); form.number(key, weight, {0, limits::weight})) {
        form.changed(fmt::format("weight of {} for {}", behavior, holder.name),
                     [kind = holder.name, behavior, weight](DefinitionSpec& spec) {
                         kind_named(spec, kind).weights[behavior] = weight;
                     });
    }
}

Bound trait_of(const InputSpec& input, float value) {
    if (!input.values.empty()) {
        return input.values[std::min(static_cast<std::size_t>(std::max(value, 0.0F)), input.values.size() - 1)];
    }
    return input.type == InputType::duration ? Bound{Value{value}.duration()} : Bound{value};
}

void edit_trait(Form& form, const KindChain& chain, const InputSpec& input) {
    const KindSpec* holder = holder_of(chain, &KindSpec::inputs, input.name);
    if (holder == nullptr) {
        return;
    }
    form.from({"kinds", holder->name, "inputs"}, inherited_remark(chain, *holder));
    float value = detail::constant_of(holder->inputs.at(input.name), input.values).value_or(0);
    if (edit_constant(form, {input.name, "A trait: this kind's value, unless the host sets one."}, input, value)) {
        form.changed(fmt::format("{} of {}", input.name, holder->name),
                     [kind = holder->name, name = input.name, trait = trait_of(input, value)](DefinitionSpec& spec) {
                         kind_named(spec, kind).inputs[name] = trait;
                     });
    }
}

/// Chooses the names for which a kind has a value of its own. A new one starts as `first` gives it.
template <class Table, class First>
void choose_entries(Form& form, Form::Key key, Table& table, const std::vector<std::string>& all, const First& first) {
    std::vector<std::string> own;
    own.reserve(table.size());
    for (const auto& entry : table) {
        own.push_back(entry.first);
    }
    if (!form.wide().names(key, own, "(none of its own)", all)) {
        return;
    }
    std::erase_if(table, [&](const auto& entry) { return std::ranges::count(own, entry.first) == 0; });
    if (!own.empty() && !table.contains(own.back())) {
        table.emplace(own.back(), first(own.back()));
    }
}

void edit_traits(Form& form, const DefinitionSpec& draft, KindSpec& kind, const KindSpec& whole) {
    const IdScope id{"traits"};
    std::vector<std::string> settable;
    for (const InputSpec& input : draft.inputs) {
        if (!input.lazy && !detail::is_derived(input) && input.type != InputType::id) {
            settable.push_back(input.name);
        }
    }
    choose_entries(form, {"traits", "The bot's own inputs to which this kind gives a value."}, kind.inputs, settable,
                   [&](const std::string& name) {
                       const InputSpec& input = *find_input(draft, {}, name);
                       return whole.inputs.contains(name) ? whole.inputs.at(name)
                                                          : trait_of(input, input.default_value.value_or(0));
                   });
    const KindChain chain = chain_of(draft, kind.name);
    for (const InputSpec& input : draft.inputs) {
        edit_trait(form, chain, input);
    }
}

void edit_weights(Form& form, const DefinitionSpec& draft, KindSpec& kind, const KindSpec& whole) {
    const IdScope id{"weights"};
    choose_entries(form, {"weights", "The behaviors whose weight this kind replaces."}, kind.weights,
                   sibling_names(draft, {Declared::behavior}), [&](const std::string& name) {
                       return whole.weights.contains(name)
                                  ? whole.weights.at(name)
                                  : BehaviorChain{draft, find_behavior(draft, name).value_or(0)}.whole().weight;
                   });
    const KindChain chain = chain_of(draft, kind.name);
    for (const auto& weight : whole.weights) {
        if (holder_of(chain, &KindSpec::weights, weight.first) != nullptr) {
            edit_weight_of(form, {weight.first, "Replaces this behavior's weight."}, chain, weight.first);
        }
    }
}

} // namespace

void edit_kind_weight(Form& form, const DefinitionSpec& spec, std::string_view kind, const std::string& behavior) {
    const KindChain chain = chain_of(spec, kind);
    if (holder_of(chain, &KindSpec::weights, behavior) != nullptr) {
        edit_weight_of(form, {fmt::format("for {}", kind), "This bot's kind has this weight in place of the other."},
                       chain, behavior);
    }
}

SpecPath trait_path(const DefinitionSpec& spec, std::string_view kind, const std::string& input) {
    const KindSpec* holder = holder_of(chain_of(spec, kind), &KindSpec::inputs, input);
    return holder != nullptr ? SpecPath{"kinds", holder->name, "inputs", input} : SpecPath{};
}

void edit_kind(Form& form, const DefinitionSpec& draft, KindSpec& kind) {
    std::vector<std::string> others = sibling_names(draft, {Declared::kind});
    std::erase(others, kind.name);
    form.names({"extends", "The kinds that it starts from."}, kind.extends, "(none)", others);
    form.names({"sets", "The sets that this kind turns on."}, kind.sets, "(none)", draft.sets);
    form.end_row();
    const KindSpec whole = detail::with_ancestors(kind, detail::Ancestry{draft.kinds});
    if (!kind.extends.empty()) {
        wrapped((whole.sets.empty() ? "" : "In all, it has the sets " + joined(whole.sets) + ". ") +
                    "A * marks what it inherits.",
                color::dim);
    }
    edit_traits(form, draft, kind, whole);
    edit_weights(form, draft, kind, whole);
    form.remark(kind.note);
    form.finish();
}

} // namespace reckon::ui
