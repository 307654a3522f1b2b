#include "editing/places.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace reckon::ui {
namespace {

/// Empty unless that step is a key.
std::string key_at(const SpecPath& path, std::size_t step) {
    const auto* key = step < path.size() ? std::get_if<std::string>(&path[step]) : nullptr;
    return key != nullptr ? *key : "";
}

/// Past any list's end unless that step is an index.
std::size_t index_at(const SpecPath& path, std::size_t step) {
    const auto* index = step < path.size() ? std::get_if<std::size_t>(&path[step]) : nullptr;
    return index != nullptr ? *index : SIZE_MAX;
}

} // namespace

std::optional<Declaration> declaration_at(const DefinitionSpec& spec, const SpecPath& path) {
    constexpr auto top_keys = std::to_array<std::string_view>(
        {"inputs", "targets", "priorities", "sets", "kinds", "templates", "considerations", "rule", "behavior"});
    const auto section = static_cast<std::size_t>(std::ranges::find(top_keys, key_at(path, 0)) - top_keys.begin());
    if (section == top_keys.size()) {
        return std::nullopt;
    }
    Declaration found{static_cast<Declared>(section), key_at(path, 1)};
    if (found.name.empty()) {
        const std::vector<std::string> names = sibling_names(spec, found);
        found.name = index_at(path, 1) < names.size() ? names[index_at(path, 1)] : "";
    }
    if (found.sort == Declared::group && find_input(spec, found.name, key_at(path, 2)) != nullptr) {
        return Declaration{Declared::input, key_at(path, 2), found.name};
    }
    return found.name.empty() ? std::nullopt : std::optional{found};
}

std::string declaration_text(const Declaration& declaration) {
    const std::string& owner = declaration.input.empty() ? declaration.group : declaration.input;
    return fmt::format("{} {}{}", noun_of(declaration.sort), detail::quote(declaration.name),
                       owner.empty() ? "" : " of " + owner);
}

std::string place_text(const DefinitionSpec& spec, const SpecPath& path) {
    const std::optional<Declaration> owner = declaration_at(spec, path);
    if (!owner) {
        return key_at(path, 0);
    }
    const std::string key = key_at(path, owner->group.empty() ? 2 : 3);
    const std::vector<BehaviorSpec>& tables = owner->sort == Declared::behavior ? spec.behaviors : spec.templates;
    const auto table = std::ranges::find(tables, owner->name, &BehaviorSpec::name);
    if (const std::size_t index = index_at(path, 3);
        key == "considerations" && table != tables.end() && index < table->considerations.size()) {
        const Consideration& item = table->considerations[index];
        return fmt::format("{}, consideration {} ({})", declaration_text(*owner), index + 1,
                           item.use.empty() ? describe(item) : item.use);
    }
    return declaration_text(*owner) + (key.empty() ? "" : ", " + key);
}

std::vector<Error> with_places(const DefinitionSpec& spec, std::vector<Error> errors) {
    for (Error& error : errors) {
        if (error.line == 0 && !error.path.empty()) {
            error.message = fmt::format("{}: {}", place_text(spec, std::exchange(error.path, {})), error.message);
        }
    }
    return errors;
}

} // namespace reckon::ui
