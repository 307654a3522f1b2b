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

/// `stem`, or else `stem_2`, `stem_3` and so on: the first that no behavior is called.
std::string unused_behavior_name(const DefinitionSpec& spec, const std::string& stem);

/// Renames what each `of` says too, and the type if that is the name.
void rename_behavior(DefinitionSpec& spec, std::size_t behavior, const std::string& name);

/// The keys of the shared gates that the behavior's priority `requires`.
std::vector<std::string> required_by(const DefinitionSpec& spec, const BehaviorSpec& behavior);

/// The behaviors that `use` a shared consideration, then the priorities that require it, as `priority combat`.
std::vector<std::string> users_of(const DefinitionSpec& spec, std::string_view key);

/// What a consideration of this behavior may read: the bot's inputs, its targets', the histories.
std::vector<std::string> readable_inputs(const DefinitionSpec& spec, const BehaviorSpec& behavior);

bool reads_history(const Consideration& consideration);

/// What the consideration's input spans, or a curve's own range. In milliseconds for a history input.
Range raw_range(const DefinitionSpec& spec, const BehaviorSpec& behavior, const Consideration& consideration);

/// The range that an input is declared with, or `no_range`.
Range input_range(const DefinitionSpec& spec, const BehaviorSpec& behavior, std::string_view name);

/// Changes the input. Between a history input and another, ranges and bounds change to the unit that fits.
void set_input(Consideration& consideration, std::string input);

/// Makes it a plain curve of a kind, or with none a gate. A curve keeps its range and its direction.
void set_kind(Consideration& consideration, std::optional<CurveKind> kind, Range range);

struct CurvePreset {
    std::string_view name;
    Curve curve;
};

std::vector<CurvePreset> curve_presets();

} // namespace reckon::ui
