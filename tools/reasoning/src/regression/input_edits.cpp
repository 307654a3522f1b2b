#include "regression/input_edits.hpp"

#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>

#include "regression/edits.hpp"
#include "regression/input_mapping.hpp"
#include "regression/node_reads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reckon::detail {
namespace {

/// An input that both definitions have.
struct InputPair {
    std::string key;
    NodeId node = 0; ///< In the new definition.
    std::optional<std::size_t> own_index;
    const InputSpec& before;
    const InputSpec& after;
};

std::vector<InputPair> input_pairs(const Program& recorded, const Program& edited) {
    std::vector<InputPair> pairs;
    const auto add = [&](const std::vector<InputSpec>& old, std::optional<std::size_t> group) {
        const std::vector<InputSpec>& now = group ? edited.resolved.groups[*group].inputs : edited.resolved.inputs;
        for (std::size_t index = 0; index < now.size(); ++index) {
            const std::string& name = now[index].name;
            if (const InputSpec* before = spec_named(old, name)) {
                pairs.push_back({group ? assumption_key(edited.resolved.groups[*group].name, name) : name,
                                 node_of_input(edited, group, index), group ? std::nullopt : std::optional{index},
                                 *before, now[index]});
            }
        }
    };
    add(recorded.resolved.inputs, std::nullopt);
    for (std::size_t group = 0; group < edited.groups.size(); ++group) {
        if (const GroupSpec* old = spec_named(recorded.resolved.groups, edited.resolved.groups[group].name)) {
            add(old->inputs, group);
        }
    }
    return pairs;
}

/// The value of an input that the host does not set, for a bot of this kind or of none.
std::string trait_text(const InputSpec& input, const KindSpec* kind) {
    std::optional<float> number = input.default_value;
    if (kind != nullptr && kind->inputs.contains(input.name)) {
        number = constant_of(kind->inputs.at(input.name), input.values);
    }
    return number ? value_text(typed_value(input.type, *number), input) : "none";
}

const KindSpec* kind_spec_of(const Brain& brain) {
    const std::optional<std::size_t> index = brain.definition()->index(brain.kind());
    return index ? &brain.definition()->resolved().kinds[*index] : nullptr;
}

/// The keys of the inputs that some bot, of any kind or of none, now has another trait for.
std::set<std::string> edited_traits(const DefinitionSpec& old, const DefinitionSpec& now,
                                    const std::vector<InputPair>& pairs) {
    std::set<std::string> keys;
    const auto compare = [&](const KindSpec* before, const KindSpec* after) {
        for (const InputPair& pair : pairs) {
            if (pair.own_index && trait_text(pair.before, before) != trait_text(pair.after, after)) {
                keys.insert(pair.key);
            }
        }
    };
    for (const KindSpec& kind : now.kinds) {
        compare(spec_named(old.kinds, kind.name), &kind);
    }
    for (const KindSpec& kind : old.kinds) {
        if (spec_named(now.kinds, kind.name) == nullptr) {
            compare(&kind, nullptr);
        }
    }
    if (!old.kinds.empty()) {
        compare(nullptr, nullptr);
    }
    return keys;
}

std::optional<float> weight_in(const KindSpec* kind, const std::string& behavior) {
    return kind != nullptr && kind->weights.contains(behavior) ? std::optional{kind->weights.at(behavior)}
                                                               : std::nullopt;
}

} // namespace

InputEdits::InputEdits(const Definition& recorded, const Definition& edited) : edited_(edited.program()) {
    const std::vector<InputPair> pairs = input_pairs(recorded.program(), edited_);
    const std::set<std::string> traits = edited_traits(recorded.resolved(), edited.resolved(), pairs);
    std::set<NodeId> sources;
    for (const InputPair& pair : pairs) {
        if (!edit_text(pair.before, pair.after).empty() || traits.contains(pair.key)) {
            sources.insert(pair.node);
        }
    }
    affected_ = nodes_reading(edited_, [&](NodeId id) { return sources.contains(id); });
}

bool InputEdits::affects(const CompiledConsideration& consideration) const {
    return judges_any(edited_, consideration, affected_);
}

std::string BotEdits::inputs_behind(std::span<const NodeId> roots) const {
    const Program& edited = after_.definition()->program();
    const std::vector<bool> is_read = nodes_read_by(edited, roots);
    std::string text;
    for (const InputPair& pair : input_pairs(before_.definition()->program(), edited)) {
        if (!is_read[pair.node]) {
            continue;
        }
        std::string edit = edit_text(pair.before, pair.after);
        if (!edit.empty()) {
            edit = fmt::format("input {}: {}", printable(pair.key), edit);
        } else if (pair.own_index && !senses_.value(after_.definition()->inputs()[*pair.own_index])) {
            edit = trait_edit(pair.before, pair.after);
        }
        text.append(text.empty() || edit.empty() ? "" : "; ").append(edit);
    }
    return text;
}

std::string BotEdits::trait_edit(const InputSpec& before, const InputSpec& after) const {
    const KindSpec* old = kind_spec_of(before_);
    const KindSpec* now = kind_spec_of(after_);
    const std::string from = trait_text(before, old);
    const std::string to = trait_text(after, now);
    if (from == to || after.lazy) {
        return {};
    }
    const auto sets_it = [&](const KindSpec* kind) { return kind != nullptr && kind->inputs.contains(after.name); };
    return sets_it(old) || sets_it(now)
               ? of_kind(fmt::format("{} {}{}{}", printable(after.name), from, arrow, to))
               : fmt::format("input {}: default {}{}{}", printable(after.name), from, arrow, to);
}

std::string BotEdits::of_kind(const std::string& edit) const {
    const KindSpec* old = kind_spec_of(before_);
    const KindSpec* now = kind_spec_of(after_);
    if (now == nullptr) {
        return old != nullptr ? fmt::format("kind {} is no longer in the definition", printable(old->name)) : edit;
    }
    return fmt::format("kind {}: {}", printable(now->name), edit);
}

bool BotEdits::has_kind_weight(const std::string& behavior) const {
    return weight_in(kind_spec_of(before_), behavior) || weight_in(kind_spec_of(after_), behavior);
}

std::string BotEdits::kind_weight(const std::string& behavior) const {
    const auto weight = [&](const Brain& brain) {
        return weight_in(kind_spec_of(brain), behavior)
            .value_or(spec_named(brain.definition()->resolved().behaviors, behavior)->weight);
    };
    if (!has_kind_weight(behavior) || weight(before_) == weight(after_)) {
        return {};
    }
    return of_kind(fmt::format("weight of {} {}{}{}", printable(behavior), number_text(weight(before_)), arrow,
                               number_text(weight(after_))));
}

std::string BotEdits::kind_sets(const std::string& behavior) const {
    const BehaviorSpec* spec = spec_named(after_.definition()->resolved().behaviors, behavior);
    for (const std::string& set : spec != nullptr ? spec->set : NameList{}) {
        const auto has_it = [&](const KindSpec* kind) { return kind != nullptr && find_value(kind->sets, set); };
        if (const bool is_on = has_it(kind_spec_of(after_)); is_on != has_it(kind_spec_of(before_))) {
            return of_kind(fmt::format("{} the set {}", is_on ? "now has" : "no longer has", printable(set)));
        }
    }
    return {};
}

} // namespace reckon::detail
