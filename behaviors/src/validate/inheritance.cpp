#include <reckon/internal/inheritance.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/limits.hpp>

#include "validate/parts.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace reckon::detail {
namespace {

constexpr auto item_name = [](const auto& item) -> std::string_view { return item.name; };

/// `kind` is what an error calls the things that can be extended.
template <class Item>
void check_extends(ErrorReport& report, const PathRef& location, std::string_view kind, const Item& item,
                   const Ancestry<Item>& ancestry, const NameIndex& names) {
    const PathRef list = location / "extends";
    if (item.extends.empty() || !report.check_size(list, "to extend", item.extends.size(), limits::ancestors)) {
        return;
    }
    report.check_names(list, kind, item.extends, names);
    const std::vector<const Item*> chain = ancestry.chain(item);
    const auto extends_item = [&](const Item* link) {
        return ancestry.find(item.name) == &item && link->extends.size() <= limits::ancestors &&
               std::find(link->extends.begin(), link->extends.end(), item.name) != link->extends.end();
    };
    if (const auto link = std::find_if(chain.begin(), chain.end(), extends_item); link != chain.end()) {
        report.add(list,
                   quote(item.name) + " extends itself" + (*link == &item ? "" : ", through " + quote((*link)->name)));
    } else if (chain.size() > limits::ancestors + 1) {
        report.add(list, quote(item.name) + " extends too many others, directly or not: the limit is " +
                             std::to_string(limits::ancestors));
    }
}

/// Whether it extends a behavior, where only a template will do.
bool refuse_behavior_as_parent(ErrorReport& report, const PathRef& location, const BehaviorSpec& behavior,
                               const NameIndex& templates, const NameIndex& behaviors) {
    for (std::size_t i = 0; i < std::min(behavior.extends.size(), limits::ancestors); ++i) {
        if (const std::string& name = behavior.extends[i]; !templates.find(name) && behaviors.find(name)) {
            const PathRef list = location / "extends";
            report.add(list / i, quote(name) +
                                     " is a behavior, but only a template can be extended; "
                                     "move the keys to share to a [templates.NAME], and let both extend that");
            return true;
        }
    }
    return false;
}

void check_resets(ErrorReport& report, const PathRef& location, const BehaviorSpec& behavior) {
    for (const std::string& key : behavior.resets) {
        if (!is_resettable(behavior, key)) {
            report.add(location, quote(key) + R"( is in "resets", but is no key of a behavior that is at its default)");
        }
    }
}

/// One with the name of a template's looks as if it replaced that, but both would apply.
void check_new_names(ErrorReport& report, const PathRef& location, const BehaviorSpec& behavior,
                     const Ancestry<BehaviorSpec>& ancestry) {
    const PathRef list = location / "considerations";
    for (const BehaviorSpec* link : ancestry.chain(behavior)) {
        const std::span<const Consideration> inherited{link->considerations.data(),
                                                       std::min(link->considerations.size(), limits::considerations)};
        for (std::size_t i = 0;
             link != &behavior && i < std::min(behavior.considerations.size(), limits::considerations); ++i) {
            const std::string& name = behavior.considerations[i].name;
            if (!name.empty() && std::any_of(inherited.begin(), inherited.end(),
                                             [&](const Consideration& other) { return other.name == name; })) {
                report.add(list / i / "name",
                           "the template " + quote(link->name) + " has a consideration " + quote(name) +
                               " too, and both would apply. Rename this one, or move that one out of the template");
            }
        }
    }
}

void check_trait(const Validation& validation, const PathRef& location, const std::string& name, const Bound& value) {
    const auto position = validation.report.look_up(location, "input", name, validation.names.inputs);
    if (!position) {
        return;
    }
    const InputSpec& input = validation.spec.inputs[*position];
    if (is_derived(input) || input.lazy || input.type == InputType::id) {
        const std::string_view sort = input.lazy ? "lazy" : "an id";
        validation.report.add(location, "a kind cannot set " + quote(name) + ", which is " +
                                            std::string{is_derived(input) ? "derived" : sort});
    } else {
        check_constant(validation.report, location, value, input, name);
    }
}

} // namespace

void check_templates(const DefinitionSpec& spec, ErrorReport& report) {
    const NameIndex names{spec.templates, item_name};
    const Ancestry ancestry{spec.templates};
    const PathRef top{"templates"};
    std::unordered_map<const BehaviorSpec*, std::uint64_t> sizes;
    for (std::size_t i = 0; i < spec.templates.size(); ++i) {
        const BehaviorSpec& one = spec.templates[i];
        const PathRef location = top / one.name;
        report.check_declaration(location, "template", names, i);
        check_extends(report, location, "template", one, ancestry, names);
        check_resets(report, location, one);
        check_new_names(report, location, one, ancestry);
        report.check_size(location / "considerations", "considerations in one behavior", one.considerations.size(),
                          limits::considerations);
        sizes[&one] = copied_bytes(one);
    }
    const NameIndex behaviors{spec.behaviors, item_name};
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < spec.behaviors.size() && bytes <= most_copied_bytes; ++i) {
        const BehaviorSpec& behavior = spec.behaviors[i];
        if (!refuse_behavior_as_parent(report, PathRef{"behavior"} / i, behavior, names, behaviors)) {
            check_extends(report, PathRef{"behavior"} / i, "template", behavior, ancestry, names);
        }
        check_resets(report, PathRef{"behavior"} / i, behavior);
        check_new_names(report, PathRef{"behavior"} / i, behavior, ancestry);
        for (const BehaviorSpec* link : ancestry.chain(behavior)) {
            bytes += link != &behavior ? sizes[link] : 0;
        }
        if (bytes > most_copied_bytes) {
            report.add(PathRef{"behavior"} / i,
                       "with their templates written out, the behaviors pass the limit of 64 MiB here");
        }
    }
}

void check_kinds(const Validation& validation) {
    const std::vector<KindSpec>& kinds = validation.spec.kinds;
    ErrorReport& report = validation.report;
    const NameIndex names{kinds, item_name};
    const Ancestry ancestry{kinds};
    const PathRef top{"kinds"};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const KindSpec& kind = kinds[i];
        const PathRef location = top / kind.name;
        report.check_declaration(location, "kind", names, i);
        check_extends(report, location, "kind", kind, ancestry, names);
        report.check_names(location / "sets", "set", kind.sets, validation.names.sets);
        for (const auto& [name, value] : kind.inputs) {
            check_trait(validation, location / "inputs" / name, name, value);
        }
        for (const auto& [name, weight] : kind.weights) {
            report.look_up(location / "weights" / name, "behavior", name, validation.names.behaviors);
            report.check_between(location / "weights" / name, weight, 0, limits::weight);
        }
        report.check_text(location / "note", kind.note);
    }
}

} // namespace reckon::detail
