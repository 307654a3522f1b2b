#pragma once

#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/consideration.hpp>

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// A definition as editable data. The fields mirror the keys of the file format: see docs/definition-format.md.

namespace reckon {

/// For a key that takes one name or a list of them. Empty text is no name.
struct NameList : std::vector<std::string> {
    NameList() = default;
    NameList(std::string name) {
        if (!name.empty()) {
            push_back(std::move(name));
        }
    }
    NameList(const char* name) : NameList(std::string{name}) {}
    NameList(std::initializer_list<std::string> names) : vector(names) {}
    NameList(std::vector<std::string> names) : vector(std::move(names)) {}

    bool operator==(const NameList&) const = default;
};

enum class InputType : std::uint8_t { number, duration, id };

/// Its range and its default are milliseconds for a duration. The default of named values is a position in `values`.
struct InputSpec {
    std::string name{};
    Range range = no_range;               ///< What a curve on it spans, unless the curve has a range.
    std::optional<float> default_value{}; ///< Its value when the host sets none. Unset: the host must set it.
    bool lazy = false;                    ///< Asked of the host during the think, and only if the answer can matter.
    std::string note{};
    InputType type = InputType::number; ///< An id is none unless the host sets it.
    std::vector<std::string> values{};  ///< Named values, which stand for the numbers from 0.
    std::string value{};                ///< A formula, which makes it a derived input: the host does not set it.

    bool operator==(const InputSpec&) const = default;
};

enum class PositionShape : std::uint8_t { ring, grid };

/// Makes a group's targets the points around a center. They lie on a square lattice that is fixed in the world.
struct PositionsSpec {
    PositionShape shape = PositionShape::ring;
    float radius = 0;                    ///< A ring's outer radius, or half of a grid's side.
    float spacing = 0;                   ///< Between neighbors on the lattice.
    std::optional<float> inner_radius{}; ///< Of a ring. Unset: one `spacing` less than `radius`.

    bool operator==(const PositionsSpec&) const = default;
};

/// A target group, and the inputs that each of its targets carries.
struct GroupSpec {
    std::string name{};
    std::vector<InputSpec> inputs{};
    std::string note{};
    std::optional<PositionsSpec> positions{};

    bool operator==(const GroupSpec&) const = default;
};

/// A consideration written once, for `Consideration::use` and `PrioritySpec::required` to name by its key.
struct SharedConsideration {
    std::string key{};
    Consideration consideration{};

    bool operator==(const SharedConsideration&) const = default;
};

enum class Pick : std::uint8_t { best, weighted };

/// A priority. For one of the preset's, what is unset keeps the preset's value.
struct PrioritySpec {
    std::string name{};
    std::optional<std::int64_t> rank{};                  ///< Unique; higher goes first.
    std::vector<std::string> excludes{};                 ///< Priorities that never run beside this one, both ways.
    std::vector<std::string> allows{};                   ///< Lifts the preset's exclusion with these priorities.
    std::optional<std::vector<std::string>> overrides{}; ///< Priorities that it shuts out, whatever their rank.
    bool overrides_all = false;                          ///< `overrides = "all"`; leave `overrides` unset.
    std::optional<bool> exclusive{};                     ///< Nothing of lower rank runs beside it.
    std::vector<std::string> required{}; ///< The file's `requires`: keys of shared gates on the bot's own inputs.
    Pick pick = Pick::best;
    std::optional<float> cutoff{}; ///< Unset: 0.5. The share of the best score that a weighted pick needs.
    std::string note{};

    bool operator==(const PrioritySpec&) const = default;
};

enum class StopReason : std::uint8_t { done, failed, timed_out, target_lost, interrupted };

enum class RetryScope : std::uint8_t { target, behavior };

/// Limits how many bots of a squad take a behavior on one target.
struct ClaimSpec {
    std::int64_t limit = 1; ///< 1 to 4,096.
    Duration lease{5000};   ///< How much longer a slot is kept for a holder that has stopped thinking. Above 0.
    std::string name{};     ///< Behaviors with one name share the claim. Empty: it is this behavior's alone.

    bool operator==(const ClaimSpec&) const = default;
};

/// The durations of a behavior.
enum class Timing : std::uint8_t {
    cooldown,
    target_cooldown,
    retry_after,
    commit,
    max_run,
    shortest_delay,
    longest_delay
};

using ParamValue = std::variant<bool, std::int64_t, double, std::string>;

/// A behavior, or a template. A key at its default is taken from the templates that it extends.
struct BehaviorSpec {
    std::string name{};
    std::string type{};     ///< What the host executes. Empty: its name.
    std::string priority{}; ///< Empty: the only priority.
    std::int64_t tier = 0;  ///< Ranks it inside its priority; higher goes first.
    NameList set{};         ///< It is on if any of these is. Empty: always.
    std::string targets{};  ///< A target group. Empty: none.
    float weight = 1;
    std::optional<float> momentum{};  ///< Unset: the definition's.
    std::optional<float> min_score{}; ///< Unset: the definition's.
    Duration cooldown{};              ///< After a stop, before it may start on any target.
    Duration target_cooldown{};       ///< After a stop, before it may start on the same target.
    Duration retry_after{};           ///< After a failure or a timeout, before it is tried again.
    RetryScope retry_scope = RetryScope::target;
    Duration commit{};  ///< How long a run holds against better scores in its tier.
    Duration max_run{}; ///< When a run times out. 0: never.
    TimeRange delay{};  ///< How long a candidate stays viable before it may start; drawn from this range.
    std::optional<ClaimSpec> claim{};
    /// The stop reasons that enter the history, and so start cooldowns. Unset: all five.
    std::optional<std::vector<StopReason>> history_on{};
    std::vector<Consideration> considerations{};
    std::string note{};
    std::optional<bool> backoff{};         ///< Unset: the definition's.
    std::optional<bool> refund_cooldown{}; ///< Unset: the definition's.
    NameList extends{};                    ///< Templates. A later one replaces the keys of an earlier one.
    std::set<std::string> resets{};        ///< Keys that are at their default on purpose, whatever a template says.
    std::map<Timing, std::string> duration_inputs{}; ///< Each names an input to read in place of that duration.
    std::vector<std::string> steps{};                ///< Types that the host executes in turn, in place of `type`.
    std::map<std::string, ParamValue> params{};      ///< For the host. They never affect a decision.

    [[nodiscard]] Duration& duration(Timing timing) noexcept;
    [[nodiscard]] Duration duration(Timing timing) const noexcept;

    bool operator==(const BehaviorSpec&) const = default;
};

/// A kind of bot.
struct KindSpec {
    std::string name{};
    NameList extends{};                     ///< Kinds. Their sets add up, and a later one replaces values and weights.
    std::vector<std::string> sets{};        ///< Those that are on.
    std::map<std::string, Bound> inputs{};  ///< Traits: values of the bot's own inputs, unless the host sets them.
    std::map<std::string, float> weights{}; ///< Each replaces the weight of a behavior.
    std::string note{};

    bool operator==(const KindSpec&) const = default;
};

/// What must never or always happen. It changes no decision: the tools hold the definition to it.
struct RuleSpec {
    std::string name{};
    NameList never{};        ///< Behaviors or types, none of which may run while the condition holds.
    NameList always{};       ///< Behaviors or types, one of which must run while it holds. Set this or `never`.
    std::string condition{}; ///< The file's `if`: a formula. Empty: it always holds.
    std::string note{};

    bool operator==(const RuleSpec&) const = default;
};

enum class Preset : std::uint8_t { none, playerbot };

struct DefinitionSpec {
    Preset preset = Preset::none;
    std::vector<std::string> sets{};
    std::int64_t max_active = 1; ///< Decisions that may run at once, 1 to 8.
    bool compensation = true;    ///< Keeps a behavior with many curves from losing for that alone.
    /// Multiplies the score of a running candidate. Unset: by 1.25, but by no more than half its gap to a perfect
    /// score.
    std::optional<float> momentum{};
    /// A candidate under it is not viable. Unset: 1e-6, and no behavior may outrank another on the tail of a curve.
    std::optional<float> min_score{};
    Duration history_expiry{60'000};
    std::vector<InputSpec> inputs{};
    std::vector<GroupSpec> groups{};
    std::vector<SharedConsideration> considerations{};
    std::vector<PrioritySpec> priorities{};
    std::vector<BehaviorSpec> behaviors{};
    bool backoff = true; ///< The wait after a failure doubles with each further one, until a success.
    bool refund_cooldown =
        true; ///< A run that a higher tier or priority cuts off inside its `commit` is not remembered.
    std::vector<BehaviorSpec> templates{};
    std::vector<KindSpec> kinds{};
    std::vector<RuleSpec> rules{};

    bool operator==(const DefinitionSpec&) const = default;
};

/// Every error of the spec, each with its `path`. Empty if it compiles.
std::vector<Error> validate(const DefinitionSpec& spec);

/// The word that definition files use.
std::string_view to_string(Pick pick) noexcept;
std::string_view to_string(StopReason reason) noexcept;
std::string_view to_string(RetryScope scope) noexcept;
std::string_view to_string(Preset preset) noexcept;
std::string_view to_string(InputType type) noexcept;
std::string_view to_string(PositionShape shape) noexcept;
/// Both ends of the delay give `delay`.
std::string_view to_string(Timing timing) noexcept;

} // namespace reckon
