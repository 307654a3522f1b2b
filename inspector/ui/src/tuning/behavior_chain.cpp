#include "tuning/behavior_chain.hpp"

#include <reckon/internal/behavior_keys.hpp>
#include <reckon/internal/inheritance.hpp>

#include <algorithm>
#include <utility>

namespace reckon::ui {

namespace {

constexpr std::string_view param_prefix = "param ";

} // namespace

BehaviorChain::BehaviorChain(const DefinitionSpec& spec, std::size_t behavior)
    : BehaviorChain(spec, spec.behaviors[behavior], behavior) {}

BehaviorChain BehaviorChain::of_template(const DefinitionSpec& spec, std::size_t index) {
    return {spec, spec.templates[index], std::nullopt};
}

BehaviorChain::BehaviorChain(const DefinitionSpec& spec, const BehaviorSpec& table, std::optional<std::size_t> behavior)
    : spec_(spec), behavior_(behavior), written_(detail::Ancestry{spec.templates}.chain(table)) {
    for (const BehaviorSpec* link : written_) {
        links_.push_back(*link);
    }
    DefinitionSpec alone{.behaviors = {links_.back()}, .templates = {links_.begin(), links_.end() - 1}};
    whole_ = std::move(detail::without_templates(std::move(alone)).behaviors.front());
}

SpecPath BehaviorChain::path(std::size_t link) const {
    return is_template(link) || !behavior_ ? SpecPath{"templates", written(link).name}
                                           : SpecPath{"behavior", *behavior_};
}

std::optional<std::size_t> BehaviorChain::last_with(std::string_view key, std::size_t count) const {
    while (count-- > 0) {
        if (detail::has_own_key(links_[count], key)) {
            return count;
        }
        if (key == "steps" && !links_[count].type.empty()) {
            break; // A type replaces the steps before it.
        }
    }
    return std::nullopt;
}

std::size_t BehaviorChain::holder(std::string_view key) const {
    return held.key == key && held.link < size() ? held.link : last_with(key, size()).value_or(size() - 1);
}

const BehaviorSpec& BehaviorChain::beneath(std::string_view key) const {
    const auto link = last_with(key, holder(key));
    return link ? links_[*link] : empty_;
}

void BehaviorChain::point_to(Form& form, std::size_t link, std::string_view inside) const {
    SpecPath table = path(link);
    if (!inside.empty()) {
        table.emplace_back(std::string{inside});
    }
    form.from(std::move(table), is_template(link)
                                    ? "From the template " + written(link).name +
                                          ", which an edit changes. To change it only here, add it to override."
                                    : "");
}

void BehaviorChain::keep_default(std::size_t link, std::string_view key) {
    BehaviorSpec& table = links_[link];
    table.resets.erase(std::string{key});
    if (detail::is_resettable(table, key) && last_with(key, link)) {
        table.resets.emplace(key);
    }
}

std::vector<std::string> BehaviorChain::inherited_keys() const {
    std::vector<std::string> keys;
    for (const std::string_view key : detail::replacing_keys()) {
        if (last_with(key, size() - 1)) {
            keys.emplace_back(key);
        }
    }
    for (const auto& param : whole_.params) {
        if (std::any_of(links_.begin(), links_.end() - 1,
                        [&](const BehaviorSpec& link) { return link.params.contains(param.first); })) {
            keys.push_back(std::string{param_prefix} + param.first);
        }
    }
    return keys;
}

bool BehaviorChain::overrides(const std::string& key) const {
    return key.starts_with(param_prefix) ? links_.back().params.contains(key.substr(param_prefix.size()))
                                         : detail::has_own_key(links_.back(), key);
}

void BehaviorChain::set_override(const std::string& key, bool is_own) {
    if (!key.starts_with(param_prefix)) {
        detail::copy_key(is_own ? whole_ : empty_, own(), key);
        own().resets.erase(key);
        if (is_own) {
            keep_default(size() - 1, key);
        }
        if (is_own && key == "type") {
            own().steps = whole_.steps; // A type alone would replace them.
        }
    } else if (const std::string name = key.substr(param_prefix.size()); is_own) {
        own().params[name] = whole_.params.at(name);
    } else {
        own().params.erase(name);
    }
}

std::vector<std::string> BehaviorChain::heirs(std::size_t link) const {
    const detail::Ancestry templates{spec_.templates};
    std::vector<std::string> names;
    for (const BehaviorSpec& behavior : spec_.behaviors) {
        if (!behavior.extends.empty() && std::ranges::count(templates.chain(behavior), written_[link]) > 0) {
            names.push_back(behavior.name);
        }
    }
    return names;
}

std::string BehaviorChain::edited() const {
    for (std::size_t link = 0; link < size(); ++link) {
        if (links_[link] != written(link)) {
            return (is_template(link) || !behavior_ ? "the template " : "") + links_[link].name;
        }
    }
    return {};
}

void BehaviorChain::write_to(DefinitionSpec& spec) const {
    for (std::size_t link = 0; link < size(); ++link) {
        if (is_template(link) || !behavior_) {
            spec.templates[static_cast<std::size_t>(written_[link] - spec_.templates.data())] = links_[link];
        } else {
            spec.behaviors[*behavior_] = links_[link];
        }
    }
}

} // namespace reckon::ui
