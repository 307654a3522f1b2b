#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition.hpp>
#include <reckon/result.hpp>
#include <reckon/types/expectation.hpp>
#include <reckon/types/map_position.hpp>
#include <reckon/types/value.hpp>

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
inline constexpr std::size_t scenario_nesting = 16;       ///< Lists and objects inside one another.
inline constexpr std::size_t scenario_claims = 1U << 17U; ///< In one line, with one for each behavior that shares it.
inline constexpr std::size_t scenario_centers = 64;       ///< In one `around`.
} // namespace limits

struct ScenarioTarget {
    TargetId id = 0;                         ///< For a point, its `position_id`.
    std::map<TargetInputId, Value> inputs{}; ///< The others take their defaults.

    bool operator==(const ScenarioTarget&) const = default;
};

/// The points that `add_positions` gives a group.
struct ScenarioArea {
    std::vector<MapPosition> centers{};
    std::map<TargetInputId, Value> inputs{}; ///< Of every point that does not have its own.

    bool operator==(const ScenarioArea&) const = default;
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

struct ExpectedParam {
    ParamId param{};
    ParamValue value{};
    bool is_met = true; ///< No think changes a param, so the reader compares it with the definition's.

    bool operator==(const ExpectedParam&) const = default;
};

/// A decision that must be active.
struct ExpectedDecision {
    BehaviorId behavior{};
    std::optional<TargetId> target{}; ///< None: any target.
    std::optional<TypeId> step{};     ///< None: any step.
    std::vector<ExpectedParam> params{};
    std::optional<std::uint32_t> step_index{}; ///< As `Decision::step`, from 0. None: any.

    bool operator==(const ExpectedDecision&) const = default;
};

/// Whether the thought's active decisions are exactly the expected ones, in any order.
[[nodiscard]] bool meets(const Thought& thought, std::span<const ExpectedDecision> expected) noexcept;

/// Who answers the claims of the bots that no line has put in a squad.
enum class ScenarioClaims : std::uint8_t {
    unknown, ///< The player goes by the lines so far.
    given,   ///< The lines' `claims`: a line has that key, or there is only one bot.
    settled, ///< One real squad.
};

/// One think of one bot, and what changed for that bot since its last.
struct ScenarioLine {
    std::string file{};       ///< For errors.
    std::uint32_t number = 0; ///< From 1, blank lines included.
    Time time{};
    BotId bot = 1;
    std::map<InputId, Value> inputs{};
    std::map<GroupId, std::vector<ScenarioTarget>> targets{}; ///< A group that is here is replaced whole.
    std::vector<SetId> enable{};
    std::vector<SetId> disable{}; ///< Beats `enable`.
    std::vector<ScenarioFinish> finish{};
    ScenarioChange change{};
    std::optional<std::vector<Claim>> claims{};            ///< If set, it replaces the bot's list.
    std::optional<std::vector<ExpectedDecision>> expect{}; ///< For `meets`. Playing ignores it.
    std::string note{};
    std::optional<KindId> kind{}; ///< A default handle takes the bot's kind away.
    std::optional<std::string> squad{};
    std::map<GroupId, ScenarioArea> areas{};          ///< For these groups, `targets` has only the points that differ.
    ScenarioClaims answers = ScenarioClaims::unknown; ///< Of the whole scenario, if the reader could look ahead.
    /// From `expect_runs`, `expect_not`, and an `expect` that is no list. Playing ignores them.
    std::vector<Expectation> expectations{};

    bool operator==(const ScenarioLine&) const = default;
};

/// Reads a scenario a line at a time, in memory that does not grow with its length. One thread at a time.
class ScenarioReader {
public:
    /// `definition` is not null, and `input` outlives the reader. `file` is the name that errors show.
    ScenarioReader(DefinitionPtr definition, std::istream& input, std::string file);

    static Result<ScenarioReader> open(DefinitionPtr definition, const std::filesystem::path& file);

    /// The next line that is not blank, or none at the end. It never waits for input past the end of that line.
    /// An error ends the scenario. If the definition has claims and the input can seek, the first call also skims the
    /// rest for `ScenarioLine::answers`.
    Result<std::optional<ScenarioLine>> next();

private:
    std::optional<std::string> read_line();
    bool fill(std::size_t size);
    ScenarioClaims look_ahead();

    DefinitionPtr definition_;
    std::unique_ptr<std::istream> owned_;
    std::istream* input_;
    std::string file_;
    const detail::Encoding* encoding_ = nullptr; ///< Null until the first bytes are read.
    std::string bytes_;                          ///< Read from the input, and not yet returned as a line.
    std::uint32_t number_ = 0;
    bool after_return_ = false;
    bool ended_ = false;
    ScenarioClaims answers_ = ScenarioClaims::unknown;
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

/// Acts as the host of a scenario's bots: it keeps each one's brain and last inputs, and their squads. One thread at a
/// time.
class ScenarioPlayer {
public:
    /// `definition` is not null.
    explicit ScenarioPlayer(DefinitionPtr definition, PlayOptions options = {});
    /// A player that was moved from may only be assigned to or destroyed.
    ScenarioPlayer(ScenarioPlayer&& other) noexcept;
    ScenarioPlayer& operator=(ScenarioPlayer&& other) noexcept;
    ~ScenarioPlayer();

    /// Applies the line to its bot, which then thinks. The squads settle first if the line has a new time, or its bot
    /// has already thought at this one. After an error no bot has changed.
    Result<PlayedThink> play(const ScenarioLine& line);

    /// The senses of a bot's latest think, with every lazy input that the scenario has a value for, asked or not.
    [[nodiscard]] Senses with_answers(const PlayedThink& played) const;

    /// Null if no line has named the bot. Valid as long as the player.
    [[nodiscard]] const Brain* brain(BotId bot) const noexcept;

    /// Where every think happens: set an observer here.
    [[nodiscard]] Workspace& workspace() noexcept;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace reckon
