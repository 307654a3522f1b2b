#include "tests/serialization/random_spec.hpp"

#include <reckon/internal/formula_syntax.hpp>
#include <reckon/internal/inheritance.hpp>
#include <reckon/limits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <random>

namespace reckon::test {
namespace {

class Generator {
public:
    explicit Generator(std::uint32_t seed) : random_(seed) {}

    DefinitionSpec run(std::uint32_t variant) && {
        spec_.preset = word(Preset::playerbot);
        spec_.sets = several(2, [&] { return name(); });
        spec_.max_active = 1 + below(8);
        spec_.compensation = coin();
        spec_.momentum = maybe(between(1, 1e6F));
        spec_.min_score = between(1e-12F, 1e30F); // Without one, a random curve's tail may be an error.
        spec_.backoff = coin();
        spec_.refund_cooldown = coin();
        spec_.history_expiry = maybe(duration()).value_or(spec_.history_expiry);
        spec_.inputs = several(3, [&] { return input(); });
        spec_.groups = several(2, [&] { return group(); });
        for (std::uint32_t i = below(3); i > 0; --i) {
            spec_.considerations.push_back({name(), consideration(nullptr)});
        }
        for (std::uint32_t i = below(4); i > 0; --i) {
            spec_.priorities.push_back(priority());
        }
        for (std::uint32_t i = below(4); i > 0; --i) {
            spec_.behaviors.push_back(behavior());
        }
        typed_ = {name(), name(), name(), name(), {name(), name(), name()}, {name(), name(), name()}};
        random_.seed(random_() + variant);
        add_typed_inputs();
        add_templates();
        for (BehaviorSpec& behavior : spec_.behaviors) {
            add_shared_keys(behavior);
        }
        add_kinds();
        add_rules();
        return std::move(spec_);
    }

private:
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
    bool coin() { return below(2) == 0; }
    template <class T> std::optional<T> maybe(T value) { return coin() ? std::optional{value} : std::nullopt; }
    template <class Enum> Enum word(Enum last) { return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1)); }
    template <class List> const typename List::value_type& one_of(const List& list) { return list[below(list.size())]; }

    template <class Make> std::vector<std::invoke_result_t<Make>> several(std::size_t most, Make make) {
        std::vector<std::invoke_result_t<Make>> items(below(most + 1));
        for (auto& item : items) {
            item = make();
        }
        return items;
    }

    /// Every float in the range is as likely as any other, so tiny ones and long ones are common.
    float between(float lowest, float highest) {
        const auto first = std::bit_cast<std::uint32_t>(lowest);
        return std::bit_cast<float>(first + below(std::bit_cast<std::uint32_t>(highest) - first + 1));
    }

    float within(float most) { return (coin() ? 1.0F : -1.0F) * (coin() ? between(0, most) : between(0.01F, 10)); }
    Range range() { return coin() ? Range{within(1e8F), between(2e8F, 1e38F)} : Range{between(11, 99), 0}; }

    Duration duration() {
        constexpr std::array<std::int64_t, 5> units{0, 1, 1000, 60'000, 3'600'000};
        const std::int64_t unit = one_of(units);
        return Duration{unit * below(unit == 1 ? 100'000 : 720)};
    }

    std::string text() {
        using namespace std::string_view_literals;
        constexpr std::array pieces{"a"sv,  "Z_-"sv,  " "sv,  R"(")"sv, "'''"sv,    R"(\)"sv,
                                    "\n"sv, "\r\n"sv, "\t"sv, "\0"sv,   "\x7F"sv,   "é"sv,
                                    "体"sv, "🙂"sv,   "#"sv,  "=[{,"sv, "\uFEFF"sv, "\u0085"sv};
        std::string result;
        for (std::uint32_t i = below(4); i > 0; --i) {
            result += one_of(pieces);
        }
        return result;
    }

    std::string name() { return text() + std::to_string(++names_); }

    InputSpec input() { return {name(), range(), maybe(within(3.4028235e38F)), coin(), text()}; }

    GroupSpec group() {
        GroupSpec group{name() + ".x", several(2, [&] { return input(); }), text()};
        if (group.note.empty() && !group.inputs.empty()) {
            group.inputs.back().name = "note";
        }
        return group;
    }

    std::optional<Bound> bound(bool history) {
        if (history) {
            return duration();
        }
        return coin() && !spec_.inputs.empty() ? Bound{one_of(spec_.inputs).name} : Bound{within(1e38F)};
    }

    Gate gate(bool history) {
        Gate gate{.is = history ? std::nullopt : maybe(coin()), .when = word(When::running)};
        const std::array bounds{&gate.equals, &gate.above, &gate.below, &gate.at_least, &gate.at_most};
        for (std::uint32_t i = below(3) + (gate.is ? 0 : 1); i > 0; --i) {
            *one_of(bounds) = bound(history);
        }
        return gate;
    }

    Curve curve(bool history) {
        Curve curve{.kind = word(CurveKind::points), .invert = coin()};
        if (history) {
            const Duration from = duration();
            curve.range = TimeRange{from, from + Duration{1 + below(5000)}};
        } else if (coin()) {
            curve.range = range();
        }
        if (curve.kind == CurveKind::points) {
            curve.points = {{0, between(0, 1)}, {between(0.1F, 0.9F), between(0.5F, 1)}, {1, 0}};
            return curve;
        }
        curve.slope = maybe(within(1000));
        curve.x_shift = maybe(within(10));
        curve.y_shift = maybe(within(10));
        if (curve.kind == CurveKind::polynomial || curve.kind == CurveKind::logistic ||
            curve.kind == CurveKind::normal) {
            curve.exponent = maybe(between(0.001F, 100));
        }
        return curve;
    }

    Consideration consideration(const GroupSpec* group) {
        Consideration result{.name = text(), .note = text()};
        if (group != nullptr && !group->inputs.empty() && coin()) {
            result.input = "target." + one_of(group->inputs).name;
        } else if (!spec_.inputs.empty() && coin()) {
            result.input = one_of(spec_.inputs).name;
        } else {
            result.input = coin() ? "history.runtime" : "history.since_behavior";
            result.of = !spec_.behaviors.empty() && coin() ? one_of(spec_.behaviors).name : "";
        }
        const bool history = result.input.starts_with("history.");
        if (coin()) {
            result.rule = gate(history);
        } else {
            result.rule = curve(history);
        }
        return result;
    }

    /// Priorities name only earlier ones, so that overrides form no cycle.
    std::vector<std::string> earlier_priorities() {
        std::vector<std::string> names;
        for (const PrioritySpec& priority : spec_.priorities) {
            if (coin() && !priority.overrides_all) {
                names.push_back(priority.name);
            }
        }
        return names;
    }

    PrioritySpec priority() {
        PrioritySpec priority{.name = name(),
                              .rank = coin() ? INT64_MIN + names_ : INT64_MAX - names_,
                              .excludes = earlier_priorities(),
                              .allows = earlier_priorities(),
                              .overrides = maybe(earlier_priorities()),
                              .exclusive = maybe(coin()),
                              .pick = word(Pick::weighted),
                              .cutoff = maybe(between(0, 1)),
                              .note = text()};
        priority.overrides_all = !priority.overrides && coin();
        if (spec_.preset == Preset::playerbot && spec_.priorities.empty() && coin()) {
            priority.name = "idle";
            priority.rank.reset();
        }
        for (const auto& [key, shared] : spec_.considerations) {
            if (std::holds_alternative<Gate>(shared.rule) && !shared.input.starts_with("history.")) {
                priority.required.push_back(key);
            }
        }
        return priority;
    }

    void add_timings(BehaviorSpec& behavior) {
        for (Duration* timing : {&behavior.cooldown, &behavior.target_cooldown, &behavior.retry_after, &behavior.commit,
                                 &behavior.max_run, &behavior.delay.from}) {
            *timing = duration();
        }
        behavior.delay.to = std::max(behavior.delay.from, duration());
        behavior.retry_scope = word(RetryScope::behavior);
        const std::int64_t limit = 1 + below(3);
        behavior.claim = maybe(ClaimSpec{limit, coin() ? ClaimSpec{}.lease : limits::duration});
        behavior.history_on = maybe(several(1, [&] { return word(StopReason::interrupted); }));
    }

    BehaviorSpec behavior() {
        BehaviorSpec behavior{.name = name(), .type = text(), .tier = std::int64_t{below(5)} - 2, .note = text()};
        if (!spec_.priorities.empty()) {
            behavior.priority = one_of(spec_.priorities).name;
        } else if (spec_.preset == Preset::playerbot) {
            behavior.priority = "combat";
        }
        behavior.set = !spec_.sets.empty() && coin() ? one_of(spec_.sets) : "";
        const GroupSpec* group = !spec_.groups.empty() && coin() ? &one_of(spec_.groups) : nullptr;
        behavior.targets = group != nullptr ? group->name : "";
        behavior.weight = maybe(between(0, 1e6F)).value_or(1);
        behavior.momentum = maybe(between(1, 1e6F));
        behavior.min_score = maybe(between(1e-12F, 1));
        behavior.backoff = maybe(coin());
        behavior.refund_cooldown = maybe(coin());
        add_timings(behavior);
        behavior.considerations = several(4, [&] {
            return !spec_.considerations.empty() && below(4) == 0
                       ? Consideration{.use = one_of(spec_.considerations).key, .note = text()}
                       : consideration(group);
        });
        return behavior;
    }

    std::vector<std::string> some_of(const std::vector<std::string>& names) {
        std::vector<std::string> some;
        std::copy_if(names.begin(), names.end(), std::back_inserter(some), [&](const std::string&) { return coin(); });
        return some;
    }

    template <class Item> static std::vector<std::string> names_of(const std::vector<Item>& items) {
        std::vector<std::string> names(items.size());
        std::transform(items.begin(), items.end(), names.begin(), [](const Item& item) { return item.name; });
        return names;
    }

    std::string formula() {
        const std::string space = coin() ? " " : "\r\n\t";
        return coin() ? detail::formula_name(typed_.time) + space + "< 1.5s"
                      : detail::formula_name(typed_.id) + " == bot.id or" + space + std::to_string(below(9)) + ">1";
    }

    void add_typed_inputs() {
        spec_.inputs.insert(
            spec_.inputs.end(),
            {{.name = typed_.time,
              .range = {0, Value{duration() + Duration{1}}.number()},
              .default_value = maybe(Value{duration()}.number()),
              .type = InputType::duration},
             {.name = typed_.id, .lazy = coin(), .type = InputType::id},
             {.name = typed_.word, .default_value = maybe(static_cast<float>(below(3))), .values = typed_.values},
             {.name = typed_.derived, .range = coin() ? range() : no_range, .value = formula()}});
        for (GroupSpec& group : spec_.groups) {
            const PositionShape shape = word(PositionShape::grid);
            const std::optional<float> hole = shape == PositionShape::ring ? maybe(between(0, 1)) : std::nullopt;
            group.positions = maybe(PositionsSpec{shape, between(2, 9), between(1, 2), hole});
        }
    }

    Consideration typed_consideration() {
        Gate gate{.when = coin() ? When::always : When::running, .factor = maybe(between(0, 2))};
        gate.grace = maybe(coin() ? Bound{typed_.time} : Bound{duration()});
        switch (below(5)) {
        case 0:
            gate.condition = formula();
            return {.rule = gate, .note = text()};
        case 1:
            return {.rule = Curve{.range = range()}, .value = formula()};
        case 2:
            gate.equals = one_of(typed_.values);
            return {typed_.word, gate};
        case 3:
            gate.below = coin() ? Bound{duration()} : Bound{0.0F};
            return {typed_.time, gate};
        default:
            gate.at_least = typed_.time;
            return {"history.runtime", gate};
        }
    }

    /// Some are named as a behavior's keys are.
    std::map<std::string, ParamValue> params() {
        std::map<std::string, ParamValue> all{
            {"weight", coin() ? ParamValue{std::int64_t{below(3)} - 1} : ParamValue{double{within(1e30F)} / 3}},
            {"tier", coin() ? ParamValue{INT64_MAX} : ParamValue{2.0}},
            {"when", coin()},
            {typed_.word, text()}};
        std::erase_if(all, [&](const auto&) { return coin(); });
        return all;
    }

    /// What a template or a behavior may have.
    void add_shared_keys(BehaviorSpec& behavior) {
        behavior.extends = some_of(names_of(spec_.templates));
        behavior.set = coin() ? behavior.set : NameList{some_of(spec_.sets)};
        behavior.steps = some_of(typed_.values);
        behavior.params = params();
        behavior.weight = coin() ? behavior.weight : 1;
        if (const Timing timing = word(Timing::longest_delay); coin()) {
            behavior.duration(timing) = {};
            behavior.duration_inputs[timing] = typed_.time;
        }
        if (behavior.claim && coin()) {
            behavior.claim->name = behavior.name;
        }
        const std::vector<Consideration> more = several(3, [&] { return typed_consideration(); });
        behavior.considerations.insert(behavior.considerations.end(), more.begin(), more.end());
        if (!behavior.extends.empty()) {
            add_resets(behavior);
        }
    }

    void add_resets(BehaviorSpec& behavior) {
        for (const std::string& key : some_of({"tier", "set", "weight", "cooldown", "target_cooldown", "retry_after",
                                               "retry_scope", "commit", "max_run", "delay", "note", "steps"})) {
            if (detail::is_resettable(behavior, key)) {
                behavior.resets.insert(key);
            }
        }
    }

    void add_templates() {
        for (const std::string& name : some_of(typed_.parents)) {
            BehaviorSpec shared{.name = name, .tier = below(2), .weight = between(0, 9), .note = text()};
            add_shared_keys(shared);
            add_resets(shared);
            spec_.templates.push_back(std::move(shared));
        }
    }

    void add_kinds() {
        for (const std::string& name : some_of(typed_.parents)) {
            KindSpec kind{.name = name, .extends = some_of(names_of(spec_.kinds)), .sets = some_of(spec_.sets)};
            kind.note = text();
            kind.inputs = {{typed_.time, duration()}, {typed_.word, one_of(typed_.values)}};
            if (const InputSpec& first = spec_.inputs.front(); first.name != typed_.time && !first.lazy) {
                kind.inputs[first.name] = within(1e38F);
            }
            std::erase_if(kind.inputs, [&](const auto&) { return coin(); });
            for (const std::string& behavior : some_of(names_of(spec_.behaviors))) {
                kind.weights[behavior] = between(0, 1e6F);
            }
            spec_.kinds.push_back(std::move(kind));
        }
    }

    void add_rules() {
        for (const std::string& name : some_of(typed_.parents)) {
            RuleSpec rule{.name = name, .condition = coin() ? formula() : "", .note = text()};
            NameList& names = coin() ? rule.never : rule.always;
            names = some_of(names_of(spec_.behaviors));
            if (!names.empty()) {
                spec_.rules.push_back(std::move(rule));
            }
        }
    }

    /// The names that the variants share.
    struct TypedNames {
        std::string time;
        std::string id;
        std::string word;
        std::string derived;
        std::vector<std::string> values;
        std::vector<std::string> parents; ///< Of templates, of kinds and of rules.
    };

    TypedNames typed_;
    std::mt19937 random_;
    DefinitionSpec spec_;
    std::int64_t names_ = 0;
};

} // namespace

DefinitionSpec random_written_spec(std::uint32_t seed, std::uint32_t variant) {
    return Generator{seed}.run(variant);
}

} // namespace reckon::test
