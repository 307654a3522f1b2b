#pragma once

#include <reckon/internal/policy.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/rules.hpp>
#include <reckon/snapshot.hpp>

#include "fit/moved_parts.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// A think under some definition of a fit, and what it should decide.
struct WantedThink {
    Snapshot think;        ///< Its `expectations` are what it should decide.
    bool is_exact = false; ///< Nothing else may run.
    std::vector<RuleDemand> rules{};
    std::vector<reckon::Choice> waiting{};  ///< Those that a `delay` held back as the think was recorded.
    std::vector<reckon::Choice> may_wait{}; ///< Those that were not viable then, so that their `delay` may not be over.
    std::uint32_t line = 0;                 ///< In a scenario.
};

/// One think, reduced to what a definition's numbers can change in it. `loss` compiles no definition,
/// which is what makes a search possible. It takes the brain's state as fixed, so
/// it only proposes: the real scorer confirms.
class ThinkModel {
public:
    ThinkModel(WantedThink wanted, MovedParts& parts, Workspace& workspace);

    /// 0 if it decides as it should. Each thing that is wrong adds from 1 to 2, and less the nearer it is to right.
    float loss(MovedParts& parts);

    /// How many thinks of an everyday size one `loss` is worth.
    [[nodiscard]] std::size_t size() const noexcept { return 1 + entries_.size() / 64; }

    /// Those that can change its loss, in rising order.
    [[nodiscard]] const std::vector<std::size_t>& numbers() const noexcept { return numbers_; }

    /// Those of them that could mend what the last `loss` found wrong.
    [[nodiscard]] std::vector<std::size_t> culprits() const;

    /// Whether the last `loss` found that something which should run has only drawn level with its rival.
    [[nodiscard]] bool has_tie() const;

    /// Empty, or why it cannot decide as it should, whatever the numbers that may move.
    [[nodiscard]] const std::string& obstacle() const noexcept { return obstacle_; }

private:
    /// The product of some of a candidate's readings.
    struct Product {
        float responses = 1; ///< Compensated, and without those that are 0.
        float factors = 1;
        std::uint8_t vetoes = 0;
        bool is_known = true;

        bool operator==(const Product&) const = default;

        void multiply(const Product& other) {
            responses *= other.responses;
            factors *= other.factors;
            vetoes = static_cast<std::uint8_t>(vetoes + other.vetoes);
            is_known = is_known && other.is_known;
        }
    };

    /// A candidate that could be viable.
    struct Entry {
        const CompiledBehavior* behavior = nullptr;
        std::size_t lane = 0;
        std::size_t priority = 0;
        float weight_scale = 1;
        float compensation = 0;
        bool is_running = false;
        bool is_committed = false;
        Product fixed{};
        std::vector<Product> moving{};      ///< One for each column that it is in.
        std::vector<std::size_t> numbers{}; ///< That are in its score.

        float weight = 0;
        bool is_stale = false; ///< The rest is out of date.
        float score = 0;       ///< Without the vetoes.
        std::uint8_t vetoes = 0;
        bool is_known = true;
        bool is_viable = false;
    };

    /// The readings of one part that can change.
    struct Column {
        struct Cell {
            std::size_t entry = 0;
            std::size_t position = 0; ///< In the entry's `moving`.
            double raw = 0;
        };

        std::size_t part = 0;
        std::uint64_t version = 0;
        std::vector<Cell> cells{};
    };

    /// The entries of one behavior, which lie side by side.
    struct Weight {
        std::size_t number = 0;
        float value = -1;
        std::size_t first = 0;
        std::size_t last = 0;
    };

    struct Demand {
        bool runs = false; ///< True: one of the entries must run. False: none may.
        std::vector<std::size_t> entries{};
        /// An entry that outscores them all as things stand. A tie with it is no win, as only the ids would settle it.
        std::optional<std::size_t> leader{};
    };

    /// The entries of one priority, which lie side by side.
    struct Contest {
        std::size_t first = 0;
        std::size_t last = 0;
        std::uint64_t draw = 0;
        std::optional<std::size_t> choice{};
    };

    class Builder;

    void read_curve(const MovedPart& part, const Column& column);
    void read_gate(const MovedPart& part, const Column& column, MovedParts& parts);
    void store(const Column::Cell& cell, const Product& product);
    void make_stale(std::size_t entry);
    static void rescore(Entry& entry);
    void choose(std::size_t priority);
    [[nodiscard]] std::size_t draw(std::size_t priority, const Entry& best) const;
    [[nodiscard]] float distance_to_running(std::size_t position) const;
    [[nodiscard]] float distance_to_stopping(std::size_t position, const Demand& demand) const;
    [[nodiscard]] bool is_tied(const Entry& entry, const Demand& demand) const;
    [[nodiscard]] float loss_of(const Demand& demand) const;
    [[nodiscard]] bool could_mend(const Entry& other, const Demand& demand) const;

    Snapshot think_; ///< Its thought has what should run, for `chosen` to read.
    Policy policy_;  ///< Only what admits priorities.
    std::vector<Entry> entries_;
    std::vector<std::size_t> stale_;
    std::vector<Column> columns_;
    std::vector<Weight> weights_;
    std::vector<Contest> contests_; ///< By priority.
    std::vector<Demand> demands_;
    Mask admitted_ = 0;
    std::vector<std::size_t> numbers_;
    std::string obstacle_;
};

} // namespace reckon::detail
