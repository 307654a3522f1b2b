#pragma once

#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/time.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

// A think with other inputs. A think is given as a snapshot holds it: the brain before it, the time and the senses.
// Nothing here changes its arguments or asks a lazy input. Any thread.

namespace reckon {

/// One value of the senses: `{.input = health}`, or `{.target_input = distance, .target = 7}`.
using InputRef = Question;

/// Every input that the host can give, asked or not: the bot's own, then each target's, group by group.
std::vector<InputRef> list_inputs(const Senses& senses);

/// Its name, range and default, owned by the definition. Null for an unknown handle.
const InputSpec* input_spec(const Definition& definition, const InputRef& input);

/// As `Senses::get` gives it. None for a lazy input that was not asked, and for an unknown handle or target.
std::optional<float> input_value(const Senses& senses, const InputRef& input);

/// As the bot's think sees it, so also a trait or a derived input.
std::optional<Value> input_value(const Brain& brain, const Senses& senses, const InputRef& input);

struct InputChange {
    InputRef input{};
    Value value{}; ///< For a duration, a number counts as milliseconds.

    bool operator==(const InputChange&) const = default;
};

/// The senses with some values replaced, to pass to `Brain::decide` or `Brain::explain`. An unknown input or target
/// is an error, and so are a derived input and a value that is not of the input's type.
Result<Senses> what_if(Senses senses, std::span<const InputChange> changes);

struct MapAxis {
    static constexpr std::size_t most_steps = 1024;

    InputRef input{};
    std::size_t steps = 64;       ///< Evenly spaced values, both ends included: 2 to `most_steps`.
    std::optional<Range> range{}; ///< Unset: the input's own. Named values take the nearest, and span all of them.
};

/// Who wins at one point of a map.
struct MapCell {
    BehaviorId behavior{}; ///< A default handle if nothing runs, or if it is `undecided`.
    std::optional<TargetId> target{};
    float score = 0;
    bool undecided = false; ///< It depends on a lazy input that was not asked.

    bool operator==(const MapCell&) const = default;
};

struct WinnerMap {
    std::vector<float> xs{};
    std::vector<float> ys{};
    std::vector<MapCell> cells{}; ///< That of `xs[i]` and `ys[j]` is at `j * xs.size() + i`.
};

/// The winner over a grid of two different inputs, at the cost of one `decide` a cell. The winner is the decision of
/// the highest rank, or if `priority` is given the one that runs in that priority. An id cannot be an axis.
Result<WinnerMap> winner_map(const Brain& before, Time now, const Senses& senses, const MapAxis& x, const MapAxis& y,
                             PriorityId priority = {});

} // namespace reckon
