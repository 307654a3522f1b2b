#include "tuning/behavior_chain.hpp"

#include <reckon/internal/inheritance.hpp>

#include <algorithm>
#include <utility>

namespace reckon::ui {

BehaviorChain::BehaviorChain(const DefinitionSpec& spec, std::size_t behavior)
    : spec_(spec), behavior_(behavior), written_(detail::Ancestry{spec.templates}.chain(spec.behaviors[behavior])) {
    for (const BehaviorSpec* link : written_) {
        links_.push_back(*link);
    }
    DefinitionSpec alone{.behaviors = {links_.back()}, .templates = {links_.begin(), links_.end() - 1}};
    whole_ = std::move(detail::without_templates(std::move(alone)).behaviors.front());
}

SpecPath BehaviorChain::path(std::size_t link) const {
    return is_template(link) ? SpecPath{"templates", written(link).name} : SpecPath{"behavior", behavior_};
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
    form.from(std::move(table),
              is_template(link) ? "From the template " + written(link).name + ", which an edit changes." : "");
}

void BehaviorChain::keep_default(std::size_t link, std::string_view key) {
    BehaviorSpec& table = links_[link];
    table.resets.erase(std::string{key});
    if (detail::is_resettable(table, key) && last_with(key, link)) {
        table.resets.emplace(key);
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
            return (is_template(link) ? "the template " : "") + links_[link].name;
        }
    }
    return {};
}

void BehaviorChain::write_to(DefinitionSpec& spec) const {
    for (std::size_t link = 0; is_template(link); ++link) {
        spec.templates[static_cast<std::size_t>(written_[link] - spec_.templates.data())] = links_[link];
    }
    spec.behaviors[behavior_] = links_.back();
    spec.behaviors[behavior_].name = written_.back()->name;
}

} // namespace reckon::ui
