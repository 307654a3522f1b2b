#pragma once

#include <reckon/internal/conditions.hpp>
#include <reckon/internal/kernel.hpp>

#include "fit/numbers.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace reckon::detail {

/// A `ScorePart` with the values that are being tried.
struct MovedPart {
    enum class Form : std::uint8_t {
        curve,
        bounds,  ///< A gate with nothing but fixed bounds, which needs only the raw value.
        formula, ///< Any other gate that the evaluator can work out.
        fixed,   ///< A gate on the history with a bound that names an input.
    };

    Form form = Form::fixed;
    bool is_movable = false;
    bool reads_choices = false;
    Term curve{};
    std::vector<Segment> segments{};
    double lowest = 0; ///< The raw values that `bounds` passes, both included.
    double highest = 0;
    std::optional<NodeId> node{}; ///< The verdict of a `formula`, or the raw value of a curve that `reads_choices`.
    std::optional<float> factor{};
};

/// The values that a search is trying, and what they make of each consideration.
class MovedParts {
public:
    /// `numbers` outlives it. It starts with the definition's own values.
    explicit MovedParts(const MovableNumbers& numbers);

    void set(std::size_t number, float value);
    void set(const NumberValues& values);

    [[nodiscard]] const MovableNumbers& numbers() const noexcept { return numbers_; }
    [[nodiscard]] const NumberValues& values() const noexcept { return values_; }
    [[nodiscard]] bool is_moved(std::size_t number) const { return values_[number] != numbers_.all[number].value; }

    /// The weight that this number stands for, which may be its template's.
    [[nodiscard]] float weight(std::size_t number) const { return weights_[number]; }

    /// Above 0, and another whenever the part changes.
    [[nodiscard]] std::uint64_t version(std::size_t part) const { return versions_[part]; }

    const MovedPart& part(std::size_t position) { return parts_[position] ? *parts_[position] : make_part(position); }

    /// What a part's `node` belongs to, until the next `set`.
    [[nodiscard]] Conditions& conditions() const noexcept { return *conditions_; }

private:
    const MovedPart& make_part(std::size_t position);
    void start_conditions();

    const MovableNumbers& numbers_;
    NumberValues values_;
    NumberValues weights_;
    std::vector<std::optional<MovedPart>> parts_; ///< Made when they are wanted.
    std::vector<std::uint64_t> versions_;
    std::unique_ptr<Conditions> conditions_;
    std::size_t most_nodes_ = 0; ///< Each value that is tried in a formula adds nodes, so it starts afresh past this.
};

} // namespace reckon::detail
