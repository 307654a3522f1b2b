#pragma once

#include <reckon/brain.hpp>

#include "tests/support/random.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

// The standard workload of docs/performance.md, as data that both Reckon and the baseline are built from.

namespace reckon::bench {

inline constexpr std::size_t own_inputs = 16;
inline constexpr std::size_t target_inputs = 4;
inline constexpr std::size_t lazy_input = target_inputs - 1; ///< In the `lazy` section.
inline constexpr Duration pass_time{100};

struct Shape {
    std::size_t bots = 10'000;
    std::size_t plain_behaviors = 24;
    std::size_t targeted_behaviors = 8;
    std::size_t targets = 8;
    bool ranked = false; ///< Each behavior has a priority of its own, the first the highest.
};

enum class Kind : std::uint8_t { gate, linear, polynomial, logistic };

struct Axis {
    Kind kind = Kind::gate;
    bool reads_target = false;
    bool invert = false; ///< A gate then passes below a half.
    std::uint8_t input = 0;
    int power = 1;
    float slope = 1;
    float steepness = 1;
    float y_shift = 0;
};

struct Action {
    bool has_targets = false;
    std::int64_t rank = 0; ///< Of its priority, if the shape is ranked.
    std::vector<Axis> axes;
};

std::vector<Action> make_actions(const Shape& shape);

/// Whether a definition has momentum and cooldowns, which the baseline lacks.
enum class Memory : std::uint8_t { off, on };

DefinitionSpec make_spec(const std::vector<Action>& actions, Memory memory);

/// Every bot's inputs: its own, then each target's.
class World {
public:
    explicit World(const Shape& shape);

    /// Moves time on by a pass, and every input a little.
    void drift();

    [[nodiscard]] const float* inputs(std::size_t bot) const { return &values_[bot * stride_]; }
    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] Time now() const { return now_; }

private:
    Shape shape_;
    std::size_t stride_;
    std::vector<float> values_;
    test::Random random_{2};
    Time now_{};
};

/// What a server keeps to run the world's bots with Reckon.
struct Host {
    Host(DefinitionSpec spec, std::size_t bots);

    /// Fills the senses. `Given` of each target's inputs are given; the others are left to be asked.
    template <std::size_t Given = target_inputs> void sense(const World& world, std::size_t bot) {
        const float* values = sense_self(world, bot);
        const Senses::Targets targets = senses.add_targets(
            group, world.shape().targets, [bot](std::size_t target) { return target_id(bot, target); });
        for (std::size_t input = 0; input < Given; ++input) {
            targets.set(theirs[input], [&](std::size_t target) { return values[target * target_inputs + input]; });
        }
    }

    /// The same, with a call for each target.
    void sense_singly(const World& world, std::size_t bot) {
        const float* values = sense_self(world, bot);
        const std::size_t targets = world.shape().targets;
        for (std::size_t target = 0; target < targets; ++target, values += target_inputs) {
            const Senses::Target added = senses.add_target(group, target_id(bot, target));
            for (std::size_t input = 0; input < target_inputs; ++input) {
                added.set(theirs[input], values[input]);
            }
        }
    }

    /// Returns the targets' values.
    const float* sense_self(const World& world, std::size_t bot) {
        const float* value = world.inputs(bot);
        senses.clear();
        // Straight-line code, as in a host that names each input.
        std::apply([&](const auto&... inputs) { (senses.set(inputs, *value++), ...); }, own);
        return value;
    }

    static TargetId target_id(std::size_t bot, std::size_t target) { return bot * limits::targets + target; }

    DefinitionPtr definition;
    std::array<InputId, own_inputs> own;
    GroupId group;
    std::array<TargetInputId, target_inputs> theirs;
    Senses senses;
    Workspace workspace;
    std::vector<Brain> brains;
};

inline std::uint64_t hash_decision(std::uint64_t hash, const Decision& decision) {
    return detail::mix(detail::mix(hash, decision.behavior.slot), decision.target.value_or(0));
}

struct Tally {
    std::uint64_t hash = 0;
    std::size_t changes = 0;

    /// Throws for a refused think, which would be timed as a very quick one.
    void add(const Thought& thought) {
        if (!thought) {
            throw std::runtime_error{std::string{to_string(thought.refusal)}};
        }
        for (const Decision& decision : thought.started) {
            hash = hash_decision(hash, decision);
        }
        changes += thought.started.size();
    }
};

/// A think for each of the host's bots.
void think_all(Host& host, const World& world, Tally& tally);

/// Plays until that game time.
void play_until(Time end, Host& host, World& world, Tally& tally);

/// Twice the workload's history expiry, so that the histories are as full as they get.
inline constexpr Time short_warm_up = std::chrono::seconds{20};

} // namespace reckon::bench
