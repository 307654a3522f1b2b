#include <reckon/internal/inheritance.hpp>

#include <reckon/internal/behavior_keys.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::detail {
namespace {

/// Calls `visit(key, member)` for each key that replaces a template's.
template <class Visit> void for_each_replacing_key(const Visit& visit) {
    visit("type", &BehaviorSpec::type);
    visit("priority", &BehaviorSpec::priority);
    visit("tier", &BehaviorSpec::tier);
    visit("set", &BehaviorSpec::set);
    visit("targets", &BehaviorSpec::targets);
    visit("weight", &BehaviorSpec::weight);
    visit("momentum", &BehaviorSpec::momentum);
    visit("min_score", &BehaviorSpec::min_score);
    visit("cooldown", &BehaviorSpec::cooldown);
    visit("target_cooldown", &BehaviorSpec::target_cooldown);
    visit("retry_after", &BehaviorSpec::retry_after);
    visit("retry_scope", &BehaviorSpec::retry_scope);
    visit("commit", &BehaviorSpec::commit);
    visit("max_run", &BehaviorSpec::max_run);
    visit("delay", &BehaviorSpec::delay);
    visit("claim", &BehaviorSpec::claim);
    visit("history_on", &BehaviorSpec::history_on);
    visit("note", &BehaviorSpec::note);
    visit("backoff", &BehaviorSpec::backoff);
    visit("refund_cooldown", &BehaviorSpec::refund_cooldown);
    visit("steps", &BehaviorSpec::steps);
}

bool differs_from_default(const BehaviorSpec& behavior, std::string_view key) {
    const BehaviorSpec defaults;
    bool differs = std::any_of(behavior.duration_inputs.begin(), behavior.duration_inputs.end(),
                               [&](const auto& entry) { return to_string(entry.first) == key; });
    for_each_replacing_key([&](std::string_view name, auto member) {
        differs = differs || (name == key && !(behavior.*member == defaults.*member));
    });
    return differs;
}

void lay_over(BehaviorSpec& result, const BehaviorSpec& layer) {
    if (!layer.type.empty()) {
        result.steps.clear(); // Inherited steps would keep the host from ever being given that type.
    }
    for_each_replacing_key([&](std::string_view key, auto member) {
        if (has_own_key(layer, key)) {
            result.*member = layer.*member;
            std::erase_if(result.duration_inputs, [&](const auto& entry) { return to_string(entry.first) == key; });
        }
    });
    result.duration_inputs.insert(layer.duration_inputs.begin(), layer.duration_inputs.end());
    result.considerations.insert(result.considerations.end(), layer.considerations.begin(), layer.considerations.end());
    for (const auto& [name, value] : layer.params) {
        result.params[name] = value;
    }
}

/// The link of a chain that has the part at `path`, which it makes relative to that link. Null if none has.
const BehaviorSpec* find_owner(const std::vector<const BehaviorSpec*>& chain, SpecPath& path) {
    const auto* key = std::get_if<std::string>(&path[2]);
    auto* position = path.size() > 3 ? std::get_if<std::size_t>(&path[3]) : nullptr;
    const auto* name = path.size() > 3 ? std::get_if<std::string>(&path[3]) : nullptr;
    if (key != nullptr && *key == "considerations" && position != nullptr) {
        for (const BehaviorSpec* link : chain) {
            if (*position < link->considerations.size() || link == chain.back()) {
                return link;
            }
            *position -= link->considerations.size();
        }
    }
    const auto found = std::find_if(chain.rbegin(), chain.rend(), [&](const BehaviorSpec* link) {
        return key != nullptr &&
               (*key == "params" && name != nullptr ? link->params.contains(*name) : has_own_key(*link, *key));
    });
    return found != chain.rend() ? *found : nullptr;
}

} // namespace

template <class Item> Ancestry<Item>::Ancestry(const std::vector<Item>& parents) {
    for (const Item& parent : parents) {
        parents_.emplace(parent.name, &parent);
    }
}

template <class Item> std::vector<const Item*> Ancestry<Item>::chain(const Item& item) const {
    std::vector<const Item*> seen;
    std::vector<const Item*> links;
    add(item, seen, links);
    return links;
}

template <class Item> const Item* Ancestry<Item>::find(std::string_view name) const {
    const auto found = parents_.find(name);
    return found != parents_.end() ? found->second : nullptr;
}

template <class Item>
void Ancestry<Item>::add(const Item& item, std::vector<const Item*>& seen, std::vector<const Item*>& chain) const {
    seen.push_back(&item);
    for (std::size_t i = 0; i < std::min(item.extends.size(), limits::ancestors + 1); ++i) {
        const Item* parent = find(item.extends[i]);
        if (parent != nullptr && seen.size() <= limits::ancestors + 1 &&
            std::find(seen.begin(), seen.end(), parent) == seen.end()) {
            add(*parent, seen, chain);
        }
    }
    chain.push_back(&item);
}

template class Ancestry<BehaviorSpec>;
template class Ancestry<KindSpec>;

std::vector<std::string_view> replacing_keys() {
    std::vector<std::string_view> keys;
    for_each_replacing_key([&](std::string_view key, auto) { keys.push_back(key); });
    return keys;
}

void copy_key(const BehaviorSpec& from, BehaviorSpec& to, std::string_view key) {
    for_each_replacing_key([&](std::string_view name, auto member) {
        if (name == key) {
            to.*member = from.*member;
        }
    });
    std::erase_if(to.duration_inputs, [&](const auto& entry) { return to_string(entry.first) == key; });
    for (const auto& entry : from.duration_inputs) {
        if (to_string(entry.first) == key) {
            to.duration_inputs.insert(entry);
        }
    }
}

bool has_own_key(const BehaviorSpec& behavior, std::string_view key) {
    return differs_from_default(behavior, key) || behavior.resets.contains(std::string{key});
}

bool is_resettable(const BehaviorSpec& behavior, std::string_view key) {
    constexpr auto keys =
        std::to_array<std::string_view>({"tier", "set", "weight", "cooldown", "target_cooldown", "retry_after",
                                         "retry_scope", "commit", "max_run", "delay", "note", "steps"});
    return std::find(keys.begin(), keys.end(), key) != keys.end() && !differs_from_default(behavior, key);
}

DefinitionSpec without_templates(DefinitionSpec spec) {
    const Ancestry templates{spec.templates};
    for (BehaviorSpec& behavior : spec.behaviors) {
        if (!behavior.extends.empty()) {
            BehaviorSpec whole{.name = behavior.name};
            for (const BehaviorSpec* link : templates.chain(behavior)) {
                lay_over(whole, *link);
            }
            behavior = std::move(whole);
        }
        behavior.resets.clear();
    }
    spec.templates.clear();
    return spec;
}

KindSpec with_ancestors(const KindSpec& kind, const Ancestry<KindSpec>& kinds) {
    KindSpec whole{.name = kind.name, .note = kind.note};
    for (const KindSpec* link : kinds.chain(kind)) {
        for (const std::string& set : link->sets) {
            if (std::find(whole.sets.begin(), whole.sets.end(), set) == whole.sets.end()) {
                whole.sets.push_back(set);
            }
        }
        for (const auto& [input, value] : link->inputs) {
            whole.inputs[input] = value;
        }
        for (const auto& [behavior, weight] : link->weights) {
            whole.weights[behavior] = weight;
        }
    }
    return whole;
}

SpecPath Declarations::written_at(SpecPath path) const {
    const auto* position =
        path.size() > 2 && path[0] == SpecPath::value_type{"behavior"} ? std::get_if<std::size_t>(&path[1]) : nullptr;
    if (position == nullptr || *position >= spec_.behaviors.size()) {
        return path;
    }
    const BehaviorSpec& behavior = spec_.behaviors[*position];
    if (const BehaviorSpec* owner = find_owner(templates_.chain(behavior), path);
        owner != nullptr && owner != &behavior) {
        path[0] = "templates";
        path[1] = owner->name;
    }
    return path;
}

} // namespace reckon::detail
