#pragma once

#include <reckon/definition.hpp>
#include <reckon/fit.hpp>
#include <reckon/lint.hpp>

#include "fit/number_scale.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

// The numbers of a definition that a fit can move.

namespace reckon::detail {

enum class NumberKey : std::uint8_t {
    weight,
    slope,
    exponent,
    x_shift,
    y_shift,
    range,
    points,
    above,
    below,
    at_least,
    at_most,
    factor,
    condition,
};

/// The declaration that holds a number, and for a behavior or a template which of its considerations.
struct NumberOwner {
    enum class Table : std::uint8_t { behaviors, templates, considerations, kinds };

    Table table = Table::behaviors;
    std::size_t position = 0;
    std::size_t part = 0; ///< A consideration's position or, for a kind's weight, the behavior's.

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the code that the compiler writes.
    auto operator<=>(const NumberOwner&) const = default;
};

struct MovableNumber {
    NumberOwner owner{};
    NumberKey key = NumberKey::weight;
    std::size_t index = 0; ///< Which end of a range or limit of a formula; for points, x and y count in turn.
    float value = 0;       ///< As the definition has it. Milliseconds for a duration.
    bool is_written = true;
    bool is_duration = false;
    bool is_locked = false;
    NumberScale scale{};
    std::optional<std::size_t> inherits{}; ///< For a weight that is not written: the template's, which it follows.
    std::vector<std::size_t> heirs{};      ///< The weights that follow it.
    std::vector<std::size_t> parts{};      ///< That it is in.
    std::string name{};
    SpecPath path{};
    std::string input{};    ///< That it is compared with, or that its curve reads. Empty if that is no plain input.
    Range range = no_range; ///< Of that input, for a gate that is within it.

    [[nodiscard]] bool is_out_of_range(float other) const {
        return !range.empty() && (other < std::min(range.from, range.to) || other > std::max(range.from, range.to));
    }
    [[nodiscard]] bool is_in_curve() const { return key >= NumberKey::slope && key <= NumberKey::points; }
    [[nodiscard]] bool is_in_gate() const { return key >= NumberKey::above; }
};

/// A consideration that is written once, as it is resolved for the behaviors of one target group.
struct ScorePart {
    Consideration consideration{};
    std::optional<std::size_t> group{};
    std::vector<std::size_t> numbers{};
};

/// A value for each number.
using NumberValues = std::vector<float>;

class MovableNumbers {
public:
    explicit MovableNumbers(DefinitionPtr fitted);

    /// Applies `FitOptions::lock` and `move`. The error is for a name that matches nothing.
    Result<> restrict(std::span<const std::string> lock, std::span<const std::string> move);

    [[nodiscard]] NumberValues originals() const;
    /// The definition's spec with these values. It may not be valid.
    [[nodiscard]] DefinitionSpec spec_with(const NumberValues& values) const;

    /// The part of one of a candidate's readings.
    [[nodiscard]] std::size_t part_of(std::size_t behavior, std::size_t priority, std::size_t reading) const;
    /// The number that is a behavior's weight for a bot of this kind.
    [[nodiscard]] std::size_t weight_of(std::size_t behavior, std::optional<std::size_t> kind) const;

    /// Those that a behavior's score has for a bot of no kind.
    [[nodiscard]] std::vector<std::size_t> used_by(std::size_t behavior) const;
    /// Those that these values have moved.
    [[nodiscard]] std::vector<std::size_t> moved_in(const NumberValues& values) const;
    /// One of those, with nothing of its effects.
    [[nodiscard]] FitEdit edit_of(std::size_t number, float value) const;

    /// Empty, or what this one edit would ruin: a gate that nothing could pass, or a new warning.
    [[nodiscard]] const std::string& harm_of(std::size_t number, float value) const;

    bool may_harm = false; ///< A search may make such edits.
    DefinitionPtr definition;
    std::vector<MovableNumber> all;
    std::vector<ScorePart> parts;

private:
    void add_weights();
    void add_kind_weights();
    std::size_t add_weight(NumberOwner owner, float value, std::string name, SpecPath path);
    std::size_t add_part(NumberOwner owner, const Consideration& resolved, std::optional<std::size_t> group);
    std::vector<std::size_t> add_numbers(NumberOwner owner, std::optional<std::size_t> group);
    [[nodiscard]] NumberOwner shared_owner(const std::string& key) const;

    std::vector<std::vector<std::size_t>> behavior_parts_;
    std::vector<std::vector<std::size_t>> priority_parts_;
    std::vector<std::size_t> weights_;                                        ///< By behavior.
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> kind_weights_; ///< By kind and behavior.
    std::map<NumberOwner, std::size_t> written_weights_;
    std::map<NumberOwner, std::vector<std::size_t>> written_numbers_;
    std::map<std::pair<NumberOwner, std::optional<std::size_t>>, std::size_t> known_parts_;
    mutable std::optional<std::set<std::pair<WarningKind, SpecPath>>> warnings_; ///< The definition's own.
    mutable std::map<std::pair<std::size_t, float>, std::string> harms_;
};

/// The numbers of one consideration as it is written, with no owner and with only the end of their names and paths.
std::vector<MovableNumber> numbers_in(const Consideration& consideration);

void set_number(Consideration& consideration, const MovableNumber& number, float value);

} // namespace reckon::detail
