#pragma once

#include "tests/support/plain_formula.hpp"
#include "tests/support/random_world.hpp"

#include <map>
#include <string>

namespace reckon::test {

/// A bot's inputs in a random world, looked up and worked out plainly: what the host gave, its kind's traits, and the
/// formulas.
struct PlainInputs {
    /// An input's name or a formula's text.
    [[nodiscard]] PlainValue value(const std::string& text) const;

    /// Its kind's, or else the behavior's own.
    [[nodiscard]] float weight(const BehaviorSpec& behavior) const;

    [[nodiscard]] Duration duration(const BehaviorSpec& behavior, Timing timing) const;

    const RandomWorld* world = nullptr;
    const Brain* brain = nullptr;
    const GroupSpec* group = nullptr;
    const RandomWorld::Target* target = nullptr;
    std::map<std::string, std::optional<TargetId>> chosen{}; ///< The priorities that run and can be seen, by name.
    const PlainInputs* outer = nullptr;

private:
    [[nodiscard]] const KindSpec* kind(std::string_view name) const;
    [[nodiscard]] PlainScope scope() const;
    [[nodiscard]] PlainValue read(const std::string& name) const;
    [[nodiscard]] float trait(const InputSpec& input) const;
};

} // namespace reckon::test
