#pragma once

#include <reckon/fit.hpp>
#include <reckon/recording.hpp>
#include <reckon/regression.hpp>

#include "fit/goals.hpp"

#include <cstddef>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace reckon::detail {

/// What a fit is held to: its tests, the moments in which an edit broke a rule, and the kept recordings.
/// A test goes by its position. A rule counts as one more, after the files. Its functions throw `BadResult`.
class FitTests {
public:
    /// Reads the files. `options` outlives it.
    FitTests(std::span<const std::filesystem::path> files, const FitOptions& options);

    [[nodiscard]] std::size_t size() const noexcept { return files_.size(); }
    [[nodiscard]] const std::filesystem::path& file(std::size_t test) const { return files_[test].path; }

    [[nodiscard]] bool is_recording(std::size_t test) const { return files_[test].recording.has_value(); }

    /// With the real scorer. It notes which thinks of a recording fail, so that they become goals.
    TestResult run(const DefinitionPtr& definition, std::size_t test);
    [[nodiscard]] KeptThinks kept(const DefinitionPtr& definition, FitEffort& effort) const;

    void add_rule_break(std::size_t rule, Snapshot think) { rule_breaks_.emplace_back(rule, std::move(think)); }

    /// The thinks of one test or rule, as they are under `definition`, which is `parts`' own with other numbers.
    void add_goals(std::size_t test, const DefinitionPtr& definition, MovedParts& parts, std::deque<FitGoal>& goals);
    /// The same for a sample of the kept recordings, without the thinks that flip with the values that `parts` has.
    void add_kept_goals(const DefinitionPtr& definition, MovedParts& parts, std::deque<FitGoal>& goals);

private:
    using ThinkAt = std::pair<BotId, std::size_t>;

    struct File {
        std::filesystem::path path{};
        std::optional<Snapshot> snapshot{};
        std::optional<Recording> recording{};
        std::set<ThinkAt> thinks{}; ///< Of a recording: a sample, and some that have failed.
    };

    /// What every think under one definition needs.
    struct Tools {
        DefinitionPtr definition;
        Carrier carrier;
        RuleChecker rules;
    };

    static std::set<ThinkAt> sample(const Recording& recording, std::size_t count);
    Tools& tools_for(const DefinitionPtr& definition);
    WantedThink carried(const Snapshot& recorded, const DefinitionPtr& definition);
    std::vector<WantedThink> played(const std::filesystem::path& file, const DefinitionPtr& definition);

    const FitOptions& options_;
    std::vector<File> files_;
    std::vector<std::pair<std::size_t, Snapshot>> rule_breaks_;
    std::optional<Tools> tools_;
    Workspace workspace_;
};

} // namespace reckon::detail
