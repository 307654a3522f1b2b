#pragma once

#include <reckon/types/thought.hpp>

#include "think/chooser.hpp"
#include "think/culler.hpp"
#include "think/scorer.hpp"
#include "think/think_context.hpp"

namespace reckon::detail {

/// Its refusal is why these senses and this scratch cannot be used for a think of this brain, if they cannot.
SensesCheck check_senses(const BrainData& brain, const Senses& senses, const Scratch& scratch);

/// One think. It has the scratch to itself while it lives, and the brain does not change until `commit`.
class Think {
public:
    /// `check` has no refusal. `answered` is `senses` again if lazy inputs may be asked, else null.
    Think(const BrainData& brain, Time now, const Senses& senses, const SensesCheck& check, Scratch& scratch,
          Senses* answered, Answers answers);
    /// For a bot in a batch, whose inputs have been checked. `row` outlives it.
    Think(const BrainData& brain, const Program& program, const Policy& policy, const BotInputs& inputs,
          const BatchRow& row, Scratch& scratch);
    Think(const Think&) = delete;
    Think& operator=(const Think&) = delete;
    ~Think() { context_.scratch.busy = false; }

    /// Fills an empty thought.
    void decide(Thought& thought);

    /// Makes what was decided the state of the brain that it was decided for.
    void commit(BrainData& brain, const Thought& thought) const;

    [[nodiscard]] const ThinkContext& context() const { return context_; }
    [[nodiscard]] Scorer& scorer() { return scorer_; }
    [[nodiscard]] Chooser& chooser() { return chooser_; }

private:
    /// A stop that this think decides.
    struct Ending {
        const Run* run;
        StopReason reason;
        bool refunded;
    };

    void scale_weights();
    void take_reported(Thought& thought);
    void stop_ended(Thought& thought);
    void admit_priorities(Thought& thought);
    void admit_in_turn();
    void admit_with_leases(Thought& thought);
    bool hold_back_a_start();
    void follow_admission();
    void find_refunds();
    [[nodiscard]] bool is_cut_off(const Running& running) const;
    void check_values(Thought& thought) const;
    bool request_claims(Thought& thought) const;
    void stop_and_start(Thought& thought);
    void go_on(const Run& run, Decision& decision, Thought& thought);
    void stop(const Run& run, StopReason reason, Thought& thought, bool refunded = false);
    void commit_runs(BrainData& brain, const Thought& thought) const;

    ThinkContext context_;
    Culler culler_;
    Scorer scorer_;
    Chooser chooser_;
    Mask admitted_ = 0;
    std::uint32_t kept_ = 0;   ///< How many of the admitted choices were running,
    std::uint32_t starts_ = 0; ///< and how many were not.
    bool has_claim_ = false;   ///< One of them has a claim.
    Mask refunded_ = 0;        ///< A bit for each running decision, by position.
    ShortList<Ending, limits::active> endings_;
    std::uint64_t runs_started_;
    Time clock_before_;
};

} // namespace reckon::detail
