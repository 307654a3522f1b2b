#pragma once

#include <reckon/internal/policy.hpp>
#include <reckon/scenario.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

// A scenario of one bot, in a form that is quick to change and to play. Every index is a position in the resolved spec.

namespace reckon::detail::hunting {

struct SketchTarget {
    TargetId id = 0;
    std::vector<Value> values{}; ///< For each input of its group.

    bool operator==(const SketchTarget&) const = default;
};

/// One think, with all that the bot senses in it.
struct SketchLine {
    Duration gap{}; ///< Since the line before. The first line is at time 0.
    std::vector<Value> own{};
    std::vector<std::vector<SketchTarget>> groups{};
    std::vector<ScenarioFinish> finish{};
    std::vector<Claim> claims{}; ///< Each also stands for the behaviors that share its claim.

    [[nodiscard]] SketchTarget* find(std::size_t group, TargetId id) {
        const auto found = std::find_if(groups[group].begin(), groups[group].end(),
                                        [&](const SketchTarget& target) { return target.id == id; });
        return found != groups[group].end() ? &*found : nullptr;
    }

    void remove(std::size_t group, TargetId id) {
        std::erase_if(groups[group], [&](const SketchTarget& target) { return target.id == id; });
    }

    bool operator==(const SketchLine&) const = default;
};

/// One of the bot's own inputs, or one of a group's.
struct InputIndex {
    std::optional<std::size_t> group{};
    std::size_t input = 0;
};

struct Sketch {
    BotId bot = 1;
    std::optional<std::size_t> kind{};
    Mask sets = 0; ///< Those that the host turns on.
    std::vector<SketchLine> lines{};

    /// In the lines from `first` up to `end`. `target` counts only for an input of a group.
    void set(const InputIndex& at, TargetId target, Value value, std::size_t first, std::size_t end) {
        for (std::size_t line = first; line < end; ++line) {
            if (!at.group) {
                lines[line].own[at.input] = value;
            } else if (SketchTarget* found = lines[line].find(*at.group, target)) {
                found->values[at.input] = value;
            }
        }
    }

    bool operator==(const Sketch&) const = default;
};

/// Gives a target another id in every line, and takes its claims along. No target of that group has the id yet.
void rename_target(Sketch& sketch, const Definition& definition, std::size_t group, TargetId from, TargetId to);

/// The id that a group's targets get in turn, unless they are positions. Bots' ids are under all of these.
constexpr TargetId usual_id(std::size_t group, std::size_t number) {
    return 100 * (group + 1) + number + 1;
}

} // namespace reckon::detail::hunting
