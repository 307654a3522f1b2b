#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// Scenarios: JSON Lines, one think a line. The fields mirror the keys of the format: see docs/testing.md.

namespace reckon {

namespace detail {
struct Encoding;
}

namespace limits {
inline constexpr std::size_t scenario_line_bytes = std::size_t{4} << 20U;
inline constexpr std::size_t scenario_nesting = 16; ///< Lists and objects inside one another.
} // namespace limits

struct ScenarioTarget {
    TargetId id = 0;
    std::map<TargetInputId, float> inputs{}; ///< The others take their defaults.

    bool operator==(const ScenarioTarget&) const = default;
};

/// A report on a behavior's running decision, whatever its target.
struct ScenarioFinish {
    BehaviorId behavior{};
    Outcome outcome = Outcome::done;

    bool operator==(const ScenarioFinish&) const = default;
};

/// Per-bot changes. Each field stands for one setter of `Brain`.
struct ScenarioChange {
    bool clear = false; ///< Undoes all earlier changes first.
    std::map<BehaviorId, PriorityId> priority{};
    std::map<BehaviorId, float> weight_scale{};
    std::map<PriorityId, bool> exclusive{};
    std::vector<std::pair<PriorityId, PriorityId>> allows{};
    std::vector<std::pair<PriorityId, PriorityId>> excludes{}; ///< Beats `allows`.
    std::optional<std::size_t> max_active{};

    bool operator==(const ScenarioChange&) const = default;
};

/// A decision that must be active.
struct ExpectedDecision {
    BehaviorId behavior{};
    std::optional<TargetId> target{}; ///< None: any target.

    bool operator==(const ExpectedDecision&) const = default;
};

/// Whether the thought's active decisions are exactly the expected ones, in any order.
[[nodiscard]] bool meets(const Thought& thought, std::span<const ExpectedDecision> expected) noexcept;

/// One think of one bot, and what changed for that bot since its last.
struct ScenarioLine {
    std::string file{};       ///< For errors.
    std::uint32_t number = 0; ///< From 1, blank lines included.
    Time time{};
    BotId bot = 1;
    std::map<InputId, float> inputs{};
    std::map<GroupId, std::vector<ScenarioTarget>> targets{}; ///< A group that is here is replaced whole.
    std::vector<SetId> enable{};
    std::vector<SetId> disable{}; ///< Beats `enable`.
    std::vector<ScenarioFinish> finish{};
    ScenarioChange change{};
    std::optional<std::vector<Claim>> claims{};            ///< If set, it replaces the bot's list.
    std::optional<std::vector<ExpectedDecision>> expect{}; ///< For `meets`. Playing ignores it.
    std::string note{};

    bool operator==(const ScenarioLine&) const = default;
};

/// Reads a scenario a line at a time, in memory that does not grow with its length. One thread at a time.
class ScenarioReader {
public:
    /// `definition` is not null, and `input` outlives the reader. `file` is the name that errors show.
    ScenarioReader(DefinitionPtr definition, std::istream& input, std::string file);

    static Result<ScenarioReader> open(DefinitionPtr definition, const std::filesystem::path& file);

    /// The next line that is not blank, or none at the end. It never waits for input past the end of that line.
    /// An error ends the scenario.
    Result<std::optional<ScenarioLine>> next();

private:
    std::optional<std::string> read_line();
    bool fill(std::size_t size);

    DefinitionPtr definition_;
    std::unique_ptr<std::istream> owned_;
    std::istream* input_;
    std::string file_;
    const detail::Encoding* encoding_ = nullptr; ///< Null until the first bytes are read.
    std::string bytes_;                          ///< Read from the input, and not yet returned as a line.
    std::uint32_t number_ = 0;
    bool after_return_ = false;
    bool ended_ = false;
};

struct PlayOptions {
    std::uint64_t seed = 0;
    bool ask_all = false; ///< Asks every lazy input, as a host does for a watched bot.
};

/// One think that was played. It is a plain value, apart from the player.
struct PlayedThink {
    Brain before;  ///< After the line's changes and reports, and before its think.
    Senses senses; ///< With the answers to what was asked.
    Thought thought{};
    std::vector<Question> asked{}; ///< The lazy inputs, in the order asked.

    /// Why the think decided as it did. It asks nothing and changes nothing.
    [[nodiscard]] Explanation explain(Workspace& workspace) const {
        return before.explain(thought.time, senses, workspace);
    }
};

/// Acts as the host of a scenario's bots: it keeps each one's brain and last inputs. One thread at a time.
class ScenarioPlayer {
public:
    /// `definition` is not null.
    explicit ScenarioPlayer(DefinitionPtr definition, PlayOptions options = {});

    /// Applies the line to its bot, which then thinks. After an error nothing has changed.
    Result<PlayedThink> play(const ScenarioLine& line);

    /// Null if no line has named the bot. Valid as long as the player.
    [[nodiscard]] const Brain* brain(BotId bot) const noexcept;

    /// Where every think happens: set an observer here.
    [[nodiscard]] Workspace& workspace() noexcept { return workspace_; }

private:
    struct Bot {
        Brain brain;
        std::map<InputId, float> inputs{};
        /// Sorted by id. Shared, so that a line can work on a copy of the bot.
        std::map<GroupId, std::shared_ptr<const std::vector<ScenarioTarget>>> targets{};
        std::vector<Claim> claims{};
    };

    struct LazyTargetInput {
        GroupId group{};
        std::optional<float> default_value{};
    };

    static void update_senses(Bot& bot, const ScenarioLine& line);
    Senses make_senses(const Bot& bot) const;
    std::optional<float> answer(const Bot& bot, const Question& question) const;
    Result<PlayedThink> think(Bot& bot, Time now);

    DefinitionPtr definition_;
    PlayOptions options_;
    Workspace workspace_;
    std::map<InputId, std::optional<float>> lazy_defaults_;
    std::map<TargetInputId, LazyTargetInput> lazy_target_inputs_;
    std::map<BotId, Bot> bots_;
};

} // namespace reckon
