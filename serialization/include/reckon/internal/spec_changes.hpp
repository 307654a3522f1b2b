#pragma once

#include <reckon/result.hpp>
#include <reckon/types/spec.hpp>

#include <string>
#include <vector>

// How two specs differ, key by key. Either may be invalid. Any thread.

namespace reckon::detail {

struct SpecChange {
    std::string name{};   ///< `flee.weight`, `flee.health.below`, `inputs.mana`.
    SpecPath path{};      ///< In the later spec. For a removed item, that of its list.
    std::string before{}; ///< As TOML. Empty: absent, or at its default.
    std::string after{};

    bool operator==(const SpecChange&) const = default;
};

/// In the order of the definition.
std::vector<SpecChange> spec_changes(const DefinitionSpec& before, const DefinitionSpec& after);

/// `after` with one of those changes taken back. The result may be invalid.
Result<DefinitionSpec> without_change(const DefinitionSpec& before, const DefinitionSpec& after,
                                      const SpecChange& change);

} // namespace reckon::detail
