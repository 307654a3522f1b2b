#pragma once

#include <reckon/diff.hpp>

#include "fit/moved_parts.hpp"
#include "fit/think_model.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace reckon::detail {

/// A think that a fit must get right, or would rather not flip.
struct FitGoal {
    ThinkModel think;
    std::optional<std::size_t> test{}; ///< None for a think of a kept recording.
    ThinkLocation location{};
    bool is_protected = false; ///< It was right before the fit, or it stands for a rule that held.
    double price = 0;          ///< Without a test: what flipping it costs, where an edit costs about 1.
};

/// Counts the work of a search in thinks, so that it ends at the same point on every machine.
class FitEffort {
public:
    /// `report` gets the thinks so far, and returns false to stop.
    explicit FitEffort(std::function<bool(std::uint64_t)> report) : report_(std::move(report)) {}

    void count(std::uint64_t thinks) noexcept { spent_ += thinks; }
    [[nodiscard]] std::uint64_t spent() const noexcept { return spent_; }

    /// Reports, and says whether to go on.
    bool goes_on() { return !(is_stopped_ = is_stopped_ || !report_(spent_)); }
    [[nodiscard]] bool is_stopped() const noexcept { return is_stopped_; }

private:
    std::function<bool(std::uint64_t)> report_;
    std::uint64_t spent_ = 0;
    bool is_stopped_ = false;
};

/// Some goals, each with how much it matters at this point of a search.
class WeighedGoals {
public:
    struct Item {
        FitGoal* goal = nullptr;
        double weight = 0;
        float loss = 0;                      ///< With the values of the last `measure`. At most 1 without a test.
        std::vector<std::size_t> culprits{}; ///< With the same values.
    };

    WeighedGoals(std::span<FitGoal* const> goals, MovedParts& moved, FitEffort& spent);

    /// With the values that the parts have now.
    float loss(const Item& item);
    /// Stores each item's loss.
    void measure();
    /// Sets a number, and stores the losses that it changes.
    void move(std::size_t number, float value);

    /// Those whose loss a number can change, the ones with a test first.
    [[nodiscard]] const std::vector<Item*>& reached_by(std::size_t number) const { return reached_[number]; }

    /// Whether the values that the parts have now make a valid definition, and do it no harm.
    [[nodiscard]] bool is_valid() const;

    /// What a designer would mind about this value: 0 for the one that it has, and else about 1 to 2.
    [[nodiscard]] double cost(std::size_t number, float value) const;

    MovedParts& parts;
    FitEffort& effort;
    std::vector<Item> items;

private:
    void store_loss(Item& item);

    std::vector<std::vector<Item*>> reached_;
};

} // namespace reckon::detail
