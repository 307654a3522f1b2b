#pragma once

#include <reckon/diff.hpp>
#include <reckon/types/recording_stream.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::detail {

/// The key in `Assumptions` for a set, for a kind, or for the claim, delay, grace or history of a behavior or a type.
std::string assumption_key(Unknown kind, std::string_view name);

/// The value assumed for that key, as true or false.
std::optional<bool> assumed(const Assumptions& assumptions, Unknown kind, std::string_view name);

/// The input that a key names, if it names one.
const InputSpec* assumed_input(const Definition& definition, const std::string& key);

/// The error is for an assumption that names nothing in the definition, or has a value that it cannot take.
Result<> check_assumptions(const Definition& definition, const Assumptions& assumptions);

/// An entry for each assumption, with nothing counted.
std::vector<AssumptionUse> no_uses(const Assumptions& assumptions);

class DefinitionMapping;

/// The assumptions without which a think that flips might not. Those on a bot's past are left out, since one think
/// does not show whether they were needed.
std::vector<Cause> assumptions_behind(const RecordedThink& think, const DefinitionPtr& edited,
                                      const Assumptions& assumptions, Workspace& workspace);

/// Counts one think in `uses`, which come from `no_uses`.
void count_uses(const Assumptions& assumptions, const DefinitionMapping& mapping, const RecordedThink& think,
                std::span<AssumptionUse> uses);

/// Adds the counts of another diff with the same assumptions, if it has any.
void add_uses(std::span<AssumptionUse> total, std::span<const AssumptionUse> more);

/// A warning for each assumption that some think overruled.
std::vector<std::string> overruled_warnings(std::span<const AssumptionUse> uses);

/// An error for each assumption that no think used and some overruled: its author believes that it was tested.
std::vector<Error> ignored_assumptions(std::span<const AssumptionUse> uses);

} // namespace reckon::detail
