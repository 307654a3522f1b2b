#pragma once

#include <reckon/internal/program.hpp>
#include <reckon/report.hpp>

#include "report/clamping.hpp"

#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace reckon::detail {

/// Watches the values of every input. Inputs are numbered by name, across definitions.
class InputWatch {
public:
    /// The numbers of a definition's inputs: the bot's own, then each group's. Their ranges and uses hold from now on.
    std::vector<std::size_t> declare(const Definition& definition);

    void add(const RecordedThink& think, std::span<const std::size_t> numbers, const Example& example);

    [[nodiscard]] std::vector<InputFinding> findings() const;

private:
    struct Count {
        std::uint64_t values = 0;
        Example first{};

        void add(const Example& example) { first = values++ == 0 ? example : first; }
    };

    struct Watched {
        std::string group{};
        InputSpec spec{};
        bool read = false;          ///< By a consideration, and not only as a bound.
        bool reached = false;       ///< A consideration reads it, directly or through formulas.
        bool range_matters = false; ///< It was declared, or a curve spans it.
        Count all{};
        Count nan{};
        Count outside{};
        Count clamped{};          ///< Those outside that a curve or a duration clamps, and that its gates let through.
        Count lost{};             ///< Those of them that it would have told apart.
        std::uint64_t inside = 0; ///< Values between the ends of the range, and not at them.
        std::uint64_t defaults = 0; ///< Values outside that are the input's default.
        std::vector<Clamp> clamps{};
        std::uint64_t thinks = 0; ///< In which it had a value.
        float lowest = std::numeric_limits<float>::quiet_NaN();
        float highest = std::numeric_limits<float>::quiet_NaN();

        /// Ignores a lazy input that was not asked.
        void add(std::optional<float> value, const Example& example);
        void add_outside(float value, const Example& example);
        /// The values that show its range to be wrong, or null.
        [[nodiscard]] const Count* wrong_range() const;
        [[nodiscard]] bool is_stuck() const;
    };

    std::size_t declare(const std::string& group, const InputSpec& input);
    void note_uses(const Program& program, std::span<const std::size_t> numbers);

    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
    std::vector<Watched> watched_;
};

} // namespace reckon::detail
