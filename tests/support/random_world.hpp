#pragma once

#include <reckon/brain.hpp>

#include "tests/support/random.hpp"
#include "tests/support/random_formulas.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace reckon::test {

/// Whether senses are given their lazy inputs, or left to ask `RandomWorld::answer`.
enum class Lazy : std::uint8_t { given, withheld };

/// The newest features that a random definition may use.
enum class Features : std::uint8_t { format_1, format_2 };

/// A random definition and one bot's changing surroundings, all from a seed. It is copyable, to fork a run.
///
///     world.step();  world.meddle(brain);  world.fill(senses, Lazy::given);  brain.think(world.now, senses,
///     workspace);
class RandomWorld {
public:
    struct Target {
        TargetId id = 0;
        std::vector<float> values;
    };

    /// Each group holds 0 to `most_targets`.
    explicit RandomWorld(std::uint64_t seed, std::size_t most_targets = 10, Features features = Features::format_1);

    /// Moves time on, changes some inputs (now and then to NaN or infinity), targets and claims, and draws what the
    /// host does to the brain next.
    void step();

    /// Does what the last `step` drew: a report, a set or a per-bot change. It may be done to several brains.
    /// Returns the stop that it reported, if any.
    std::optional<Stop> meddle(Brain& brain, Duration clock_offset = {}) const;

    /// Clears and fills senses of `definition`, or of an edit of it.
    void fill(Senses& senses, Lazy lazy) const;

    [[nodiscard]] Value answer(const Question& question) const;

    /// What the host gives an input for one of the numbers in `own` or in a target's `values`.
    [[nodiscard]] static Value typed(const InputSpec& input, float drawn);

    /// Whether the host leaves one of the bot's own inputs to its kind or its default.
    [[nodiscard]] bool leaves_unset(const InputSpec& input) const;

    /// Steps, meddles, fills and thinks, `thinks` times. The results go only to the workspace's observer.
    void play(Brain& brain, Workspace& workspace, Lazy lazy, int thinks);

    Random random;
    PlainFormulas formulas;
    DefinitionPtr definition;
    Time now{};
    std::vector<float> own;
    std::vector<std::vector<Target>> groups;
    std::vector<Claim> claims;

private:
    DefinitionPtr draw_definition(Features features);
    float random_value();
    void change_targets(std::size_t group);
    void draw_claims();

    std::size_t most_targets_;
    std::uint64_t meddling_ = 0;
};

} // namespace reckon::test
