#include "tuning/kind_form.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "panels/wording.hpp"
#include "tuning/input_form.hpp"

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
        return input.values[static_cast<std::size_t>(value)];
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

void edit_kind_sets(Form& form, const KindSpec& kind, const KindSpec& whole, const DefinitionSpec& spec) {
    if (std::vector<std::string> sets = kind.sets;
        !spec.sets.empty() && form.names({"sets", "The sets that this kind turns on."}, sets, "(none)", spec.sets)) {
        form.changed("sets of " + kind.name,
                     [name = kind.name, sets](DefinitionSpec& edited) { kind_named(edited, name).sets = sets; });
    }
    form.end_row();
    if (!kind.extends.empty()) {
        const std::string sets = whole.sets.empty() ? "" : ", and so has the sets " + joined(whole.sets);
        wrapped(fmt::format("It extends {}{}. A * marks what it inherits.", joined(kind.extends), sets), color::dim);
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

void KindForm::draw(FormContext& context, const DefinitionSpec& spec, std::string_view bots_kind) {
    if (spec.kinds.empty()) {
        return;
    }
    if (std::exchange(followed_, bots_kind) != bots_kind && !bots_kind.empty()) {
        open_ = bots_kind;
    }
    if (const SpecPath& sought = context.sought; sought.size() > 1 && sought[0] == SpecPath::value_type{"kinds"}) {
        open_ = std::get<std::string>(sought[1]);
    }
    const detail::Ancestry kinds{spec.kinds};
    const KindSpec& kind = kinds.find(open_) != nullptr ? *kinds.find(open_) : spec.kinds.front();
    const KindChain chain = kinds.chain(kind);
    const KindSpec whole = detail::with_ancestors(kind, kinds);

    heading("Kinds");
    const IdScope section{"kinds"};
    const IdScope id{kind.name};
    Form form{context, {"kinds", kind.name}};
    const auto picked = combo("kind", kind.name, form.label({"kind", "The kind to tune."}), [&] {
        std::vector<std::string> names(spec.kinds.size());
        std::ranges::transform(spec.kinds, names.begin(), &KindSpec::name);
        return names;
    });
    open_ = picked ? spec.kinds[*picked].name : open_;
    edit_kind_sets(form, kind, whole, spec);
    for (const InputSpec& input : spec.inputs) {
        const IdScope traits{"traits"};
        edit_trait(form, chain, input);
    }
    form.end_row();
    if (!whole.weights.empty()) {
        text("Its weights", color::dim);
    }
    for (const auto& weight : whole.weights) {
        const IdScope weights{"weights"};
        edit_weight_of(form, {weight.first, "Replaces this behavior's weight."}, chain, weight.first);
    }
    form.finish();
}

} // namespace reckon::ui
