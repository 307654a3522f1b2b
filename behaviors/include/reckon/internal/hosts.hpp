#pragma once

#include <reckon/definition.hpp>
#include <reckon/detail/host_model.hpp>

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Hosts that use generated bindings, and which definitions they can serve.

namespace reckon::detail {

using HostModels = std::vector<std::shared_ptr<const HostModel>>;

/// What bindings for this definition give and take.
HostModel host_model_of(const Definition& definition);

/// What keeps bindings with this model from serving the definition.
std::vector<Error> validate_host(const HostModel& host, const Definition& definition);

/// Makes every edit of the definition pass `validate_host` for this model. Returns the copy that the definition keeps.
std::shared_ptr<const HostModel> add_host(const Definition& definition, HostModel host);

/// Those added to the definition, or to one that it was loaded from.
HostModels hosts_of(const Definition& definition);

/// The types that the host executes for a behavior of a resolved spec.
inline std::span<const std::string> executed_types(const BehaviorSpec& behavior) {
    return behavior.steps.empty() ? std::span{&behavior.type, 1} : std::span{behavior.steps};
}

/// Whether a param can be read as this type.
bool has_type(const Param& param, ParamType type) noexcept;

/// Null if the model has none.
const HostInput* find_input(const HostModel& host, std::string_view group, std::string_view name) noexcept;

/// The item with this name in one of a model's other lists, or null.
template <class Item> const Item* find_named(const std::vector<Item>& items, std::string_view name) noexcept {
    const auto found =
        std::partition_point(items.begin(), items.end(), [&](const Item& item) { return item.name < name; });
    return found != items.end() && found->name == name ? &*found : nullptr;
}

/// The input's spec. Null if the definition has no such group or input.
const InputSpec* find_spec(const Definition& definition, const HostInput& input);

/// Whether a behavior of a resolved spec targets a group of positions.
bool targets_positions(const Definition& definition, std::size_t behavior) noexcept;

} // namespace reckon::detail
