#pragma once

#include <reckon/types/spec.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Questions about a spec that may be invalid, and edits that touch more than one key of it.

namespace reckon::ui {

std::optional<std::size_t> find_behavior(const DefinitionSpec& spec, std::string_view name);
std::optional<std::size_t> find_shared(const DefinitionSpec& spec, std::string_view key);

void copy_kind_weights(DefinitionSpec& spec, const std::string& from, const std::string& to);

/// Gives every claim of this one's name its `limit` and `lease`, on which they must agree.
void set_shared_claim(DefinitionSpec& spec, const ClaimSpec& claim);
std::optional<ClaimSpec> find_claim(const DefinitionSpec& spec, std::string_view name);

/// Whether a duration may name it.
bool is_duration_input(const DefinitionSpec& spec, std::string_view name);

/// The keys of the shared gates that the behavior's priority `requires`.
std::vector<std::string> required_by(const DefinitionSpec& spec, const BehaviorSpec& behavior);

/// The behaviors that `use` a shared consideration, then the templates, then the priorities that require it, as
/// `priority combat`.
std::vector<std::string> users_of(const DefinitionSpec& spec, std::string_view key);

/// What a consideration of this behavior may read: the bot's inputs, its targets', the histories.
std::vector<std::string> readable_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior);

struct CurvePreset {
    std::string_view name;
    Curve curve;
};

std::vector<CurvePreset> curve_presets();

} // namespace reckon::ui
