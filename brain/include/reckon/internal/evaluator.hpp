#pragma once

#include <reckon/internal/bot_inputs.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/limits.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace reckon::detail {

/// What a part of a formula comes to.
struct Computed {
    float number = 0;
    bool is_known = true; ///< False while it depends on a lazy input that was not asked.
    std::uint64_t id = 0;

    [[nodiscard]] bool is_nan() const { return is_known && std::isnan(number); }
    [[nodiscard]] bool is_false() const { return is_known && number == 0; }
    [[nodiscard]] bool is_true() const { return is_known && number != 0 && !std::isnan(number); }
};

/// Works out formulas for one bot's senses, each when it is wanted. A derived input or a result over a group is worked
/// out once. `lane` is the position of the target that `target.NAME` reads.
class Evaluator {
public:
    /// Answers a lazy input in the senses and calls `note_answer`, or returns false.
    using Ask = std::function<bool(const InputAt&)>;

    /// Makes room, so that nothing allocates for this definition with so many targets in a group.
    void reserve(const Program& program, std::size_t targets);

    /// Forgets everything. Returns the bot's own values: those in the senses, with the traits and `filled_inputs` put
    /// in. The senses outlive their use here, and the policy is of their definition.
    const float* begin(const Senses& senses, const Policy& policy, BotId bot);

    /// The same with other code, which has every input of the definition and outlives its use here.
    const float* begin(const Senses& senses, const Policy& policy, BotId bot, const FormulaCode& code);

    /// Forgets everything, for inputs that have their traits.
    void begin(const BotInputs& inputs, const Program& program, BotId bot);

    /// One of the `filled_inputs`, as it is put among the bot's own values.
    float filled(const FilledInput& input);

    /// Tells `chosen` of all that runs after a think of this brain.
    void see_active(const Brain& brain, const Thought& thought);

    /// Tells `chosen` what a priority runs.
    void admit(std::size_t priority, std::size_t behavior, TargetId target, std::size_t step);
    void forget_choices();

    /// From now on, `chosen` is none for any priority but these.
    void see(Mask priorities);

    void note_answer(const InputAt& at);

    Computed value(NodeId id, std::size_t lane);

    /// For a part inside a call over a group. `outer_lane` is the position of the target that `outer.NAME` reads.
    Computed value_inside(NodeId id, std::size_t lane, std::size_t outer_lane) {
        outer_lane_ = outer_lane;
        return value(id, lane);
    }

    /// Asks, from left to right, for as many lazy inputs as it takes to know the value. False if `ask` failed.
    bool settle(NodeId id, std::size_t lane, const Ask& ask);

    /// From the source's shortest, which NaN gives too, to its longest.
    Duration duration(const DurationSource& source);

    /// None if it is not known.
    std::optional<Value> typed(const TypedNode& node, std::size_t lane);

    /// Words an id, other than a position's. If it is empty, an id is its number.
    using IdText = std::function<std::string(std::uint64_t)>;

    /// One value as a person reads it, or `?`. It is `printable`.
    std::string mention_text(const TypedNode& node, std::size_t lane, const IdText& id_text = {});

    /// The formula with the values put in, and `?` for one that is not known. It is `printable`.
    std::string with_values(const Formula& formula, std::size_t lane, const IdText& id_text = {});

private:
    struct Kept {
        Computed result;
        std::uint64_t time = 0;
        std::size_t lane = 0;
    };

    struct Admitted {
        std::size_t behavior = 0;
        TargetId target = 0;
        std::size_t step = 0;
    };

    void reset(const Program& program, const FormulaCode& code, BotId bot);
    Computed operand(const FormulaNode& node, std::size_t position, std::size_t lane);
    Computed work_out(const FormulaNode& node, std::size_t lane);
    [[nodiscard]] Computed read(const FormulaNode& node, std::size_t lane) const;
    [[nodiscard]] Computed choice(const FormulaNode& node) const;
    Kept& entry_for(const FormulaNode& node, std::size_t lane);
    Computed kept(const FormulaNode& node, std::size_t lane);
    Computed connective(const FormulaNode& node, std::size_t lane);
    Computed any_of(const FormulaNode& node);
    template <class Take> Computed fold(const FormulaNode& node, const Take& take);
    Computed over_group(const FormulaNode& node, std::size_t lane);
    bool settle_group(const FormulaNode& node, const Ask& ask);

    const Program* program_ = nullptr;
    const FormulaCode* code_ = nullptr;
    BotInputs inputs_;
    BotId bot_ = 0;
    std::size_t outer_lane_ = 0;          ///< Of the target outside the operation over a group that is in progress.
    std::vector<float> completed_;        ///< The bot's own values, with its traits and its filled inputs.
    std::vector<std::vector<Kept>> kept_; ///< One result each, but one for each target if a call reads `outer`.

    // A kept result holds if it is no older than each of these events that can change it. `time_` counts them.
    std::uint64_t time_ = 0;
    std::uint64_t begun_at_ = 0;
    std::uint64_t chosen_at_ = 0;

    Mask admitted_ = 0;
    Mask seen_ = 0;
    std::array<Admitted, limits::priorities> choices_{};
};

} // namespace reckon::detail
