#pragma once

#include <reckon/definition.hpp>
#include <reckon/limits.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reckon::bench {

/// One think's inputs, as a server that does not use Reckon might keep them.
struct FlatSenses {
    struct Group {
        std::size_t count = 0;
        std::size_t first_value = 0; ///< Each target's values follow the one before's.
        std::size_t first_id = 0;
    };

    std::vector<float> values; ///< The bot's own come first.
    std::vector<TargetId> ids;
    std::vector<Group> groups;
    std::uint64_t sets = 0;
};

/// The baseline for any definition: the same table-driven loop, with ranges, weights, every curve, sets, tiers and
/// priorities. It skips a priority that cannot be admitted. As it keeps no history and nothing runs, it knows no
/// cooldowns, momentum, delays, claims or weighted picks, and a consideration on a history is a constant.
class PriorityLoop {
public:
    /// The winners' scores in rank order, and then zeros.
    using Winners = std::array<float, limits::active>;

    explicit PriorityLoop(const Definition& definition);

    [[nodiscard]] Winners think(const FlatSenses& senses) const;

private:
    /// A gate passes from `low` to `high`, or outside that if it is inverted.
    struct Axis {
        bool is_gate = false;
        bool reads_target = false;
        bool invert = false;
        CurveKind kind = CurveKind::linear;
        std::size_t input = 0;
        float low = 0;
        float high = 0;
        const std::vector<Point>* points = nullptr;
        float slope = 1;
        float exponent = 1;
        float x_shift = 0;
        float y_shift = 0;
        std::ptrdiff_t low_input = -1; ///< The own input that is that bound, if one is.
        std::ptrdiff_t high_input = -1;
    };

    struct Row {
        std::vector<Axis> axes{};
        std::uint64_t set = 0;
        std::ptrdiff_t group = -1;
        std::size_t stride = 0;
        std::int64_t tier = 0;
        float weight = 1;
        float min_score = 0;
        float compensation = 0;
    };

    struct Priority {
        std::vector<Axis> required;
        std::vector<Row> rows; ///< The highest tier first.
        std::uint64_t excludes = 0;
        std::uint64_t overridden_by = 0;
        bool exclusive = false;
    };

    static Axis axis_of(const Consideration& consideration, const DefinitionSpec& spec, std::ptrdiff_t group);
    static Row row_of(const BehaviorSpec& behavior, const DefinitionSpec& spec);
    static float respond(const Axis& axis, const float* own, const float* theirs);
    static float best_of(const Priority& priority, const FlatSenses& senses);

    std::vector<Priority> priorities_;
    std::size_t max_active_;
};

} // namespace reckon::bench
