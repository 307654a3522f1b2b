#include <reckon/definition_file.hpp>
#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/internal/typed_input.hpp>

#include "definition/toml_text.hpp"
#include "stored/envelope.hpp"
#include "stored/snapshot_text.hpp"
#include "stored/think_codec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace reckon::detail {
namespace {

/// TOML's integers are signed, so the upper half of the ids goes in quotes.
std::string stored_text(std::uint64_t id) {
    return id <= INT64_MAX ? std::to_string(id) : fmt::format(R"("{}")", id);
}

std::string stored_text(Time time) {
    return std::to_string(time.count());
}

std::string stored_text(float value) {
    if (std::isfinite(value)) {
        return toml_text(value);
    }
    if (std::isnan(value)) {
        return "nan";
    }
    return value > 0 ? "inf" : "-inf";
}

/// A host's names come in any encoding, and TOML holds only UTF-8.
std::string stored_text(std::string_view text) {
    return check_utf8(text, {}) ? toml_text(text) : toml_text(printable(text));
}

std::string stored_text(bool value) {
    return toml_text(value);
}

std::string stored_text(MapPosition position) {
    return fmt::format("[{}, {}]", stored_text(position.x), stored_text(position.y));
}

/// A position is its coordinates, unless the host gave an id that `position_id` never makes.
std::string stored_target_text(TargetId target, bool is_position) {
    const MapPosition position = position_of(target);
    const bool is_exact = std::isfinite(position.x) && std::isfinite(position.y) && position_id(position) == target;
    return is_position && is_exact ? stored_text(position) : stored_text(target);
}

/// The keys and values of one table, as lines or in braces. An unset value is left out.
class Table {
public:
    Table& raw(std::string_view key, const std::string& text) {
        pairs_.push_back(fmt::format("{} = {}", toml_key(key), text));
        return *this;
    }

    template <class Value> Table& add(std::string_view key, const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            return raw(key, toml_text(value));
        } else {
            return raw(key, stored_text(value));
        }
    }

    template <class Value> Table& add(std::string_view key, const std::optional<Value>& value) {
        return value ? add(key, *value) : *this;
    }

    Table& add_unless_empty(std::string_view key, const std::string& text) {
        return text.empty() ? *this : add(key, text);
    }

    Table& add_unless_empty(std::string_view key, const std::vector<std::string>& names) {
        return names.empty() ? *this : raw(key, toml_text(names));
    }

    Table& add_unless_zero(std::string_view key, std::uint64_t number) {
        return number == 0 ? *this : add(key, number);
    }

    Table& add_if_true(std::string_view key, bool flag) { return flag ? add(key, true) : *this; }

    /// A behavior's name under `key`, and its target if it has one.
    Table& context(const Definition& definition, std::string_view behavior, std::optional<TargetId> target,
                   std::string_view key = "behavior") {
        add(key, behavior);
        if (target) {
            raw("target",
                stored_target_text(*target, has_positions(definition, definition.behavior(behavior).value())));
        }
        return *this;
    }

    /// A list with a line for each item, which `fill(Table&, item)` describes. An empty one is left out.
    template <class Items, class Fill> Table& rows(std::string_view key, const Items& items, const Fill& fill) {
        std::string text;
        for (const auto& item : items) {
            Table row;
            fill(row, item);
            text += fmt::format("  {},\n", row.in_braces());
        }
        return text.empty() ? *this : raw(key, fmt::format("[\n{}]", text));
    }

    [[nodiscard]] std::string in_braces() const { return fmt::format("{{ {} }}", fmt::join(pairs_, ", ")); }
    [[nodiscard]] std::string lines() const {
        return pairs_.empty() ? "" : fmt::format("{}\n", fmt::join(pairs_, "\n"));
    }
    [[nodiscard]] std::string under(const std::string& header) const {
        return pairs_.empty() ? "" : fmt::format("\n{}\n{}", header, lines());
    }

private:
    std::vector<std::string> pairs_;
};

std::string thought_text(const Definition& definition, const Thought& thought) {
    const auto context = [&](Table& row, const auto& of) -> Table& {
        return row.context(definition, definition.name(of.behavior), of.target);
    };
    const auto scored = [&](Table& row, const Decision& decision) {
        context(row, decision)
            .add_unless_zero("step", decision.step)
            .add("run", decision.run)
            .add("score", decision.score);
    };
    Table table;
    table.add("time", thought.time).rows("active", thought.active, scored).rows("started", thought.started, scored);
    table.rows("stopped", thought.stopped, [&](Table& row, const Stop& stop) {
        context(row, stop.decision).add_unless_zero("step", stop.decision.step);
        row.add("run", stop.decision.run).add("reason", stop.reason);
    });
    table.rows("claims", thought.claims,
               [&](Table& row, const ClaimRequest& request) { context(row, request).add("score", request.score); });
    return table.add_unless_zero("nan_inputs", thought.nan_inputs).under("[thought]");
}

/// A duration that is no whole number of milliseconds, or is past the limit, stays a number of them.
std::string given_text(const InputSpec& input, Value value) {
    if (input.type == InputType::id) {
        return value.id() ? stored_text(*value.id()) : stored_text(no_id_word);
    }
    const float number = value.number();
    if (input.type == InputType::duration && !std::signbit(number) && number == std::floor(number) &&
        value.duration() <= limits::duration) {
        return toml_text(value.duration());
    }
    if (!input.values.empty() && accepts(input, value)) {
        return stored_text(input.values[static_cast<std::size_t>(number)]);
    }
    return stored_text(number);
}

/// The inputs that the host gives, of the bot or of one target.
void add_inputs(Table& table, const Senses& senses, std::size_t count, InputAt at) {
    const std::vector<std::uint32_t>& traits = senses.definition()->program().traits;
    for (at.input = 0; at.input < count; ++at.input) {
        const InputSpec& input = SensesAccess::spec(senses, at);
        if (const std::optional<Value> value = SensesAccess::typed(senses, at)) {
            table.raw(input.name, given_text(input, *value));
        } else if (is_derived(input)) {
            continue;
        } else if (input.lazy || (!at.group && std::binary_search(traits.begin(), traits.end(), at.input))) {
            const std::string_view word = input.lazy ? not_asked_word : not_set_word;
            table.raw(input.name, find_value(input.values, word) ? "[]" : stored_text(word));
        } else {
            table.add(input.name, NAN);
        }
    }
}

std::string senses_text(const Definition& definition, const Senses& senses) {
    const DefinitionSpec& spec = definition.resolved();
    SensesCodec codec;
    Table claims;
    claims.rows("claims", codec.in_file_order(definition, senses.claims()), [&](Table& row, const Claim& claim) {
        row.context(definition, definition.name(claim.behavior), claim.target);
        row.add("granted", claim.status == ClaimStatus::granted);
    });
    Table own;
    add_inputs(own, senses, spec.inputs.size(), {});
    std::string text = claims.under("[senses]") + own.under("[senses.inputs]");
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        const std::span<const TargetId> ids = senses.targets(definition.groups()[group]);
        for (std::size_t position = 0; position < ids.size(); ++position) {
            Table target;
            target.raw("id", stored_target_text(ids[position], spec.groups[group].positions.has_value()));
            add_inputs(target, senses, spec.groups[group].inputs.size(), {group, 0, position});
            text += target.under(fmt::format("[[senses.targets.{}]]", toml_key(spec.groups[group].name)));
        }
    }
    return text;
}

std::string changes_text(const Changes& changes) {
    Table table;
    if (changes.max_active) {
        table.add("max_active", std::uint64_t{*changes.max_active});
    }
    table.rows("priorities", changes.priorities,
               [](Table& row, const auto& move) { row.add("behavior", move.first).add("priority", move.second); });
    table.rows("weight_scales", changes.weight_scales,
               [](Table& row, const auto& scale) { row.add("behavior", scale.first).add("scale", scale.second); });
    table.rows("exclusions", changes.exclusions, [](Table& row, const auto& rule) {
        row.add("first", rule.first.first).add("second", rule.first.second).add("excluded", rule.second);
    });
    table.rows("exclusive", changes.exclusive,
               [](Table& row, const auto& rule) { row.add("priority", rule.first).add("exclusive", rule.second); });
    return table.under("[state.changes]");
}

void describe_run(Table& row, const Definition& definition, const RunState& run) {
    row.context(definition, run.behavior, run.target).add_unless_zero("step", run.step).add("run", run.run);
    row.add("started", run.started).add("reported", run.reported);
    row.add_if_true("step_done", run.step_done).add_if_true("restored", run.restored);
    if (!run.failing.empty()) {
        Table failing;
        for (const auto& [subject, since] : run.failing) {
            failing.add(subject, since);
        }
        row.raw("failing", failing.in_braces());
    }
}

std::string state_text(const Definition& definition, const BrainState& state) {
    Table table;
    table.add("bot", state.bot).add("seed", state.seed).add("runs_started", state.runs_started);
    table.add("clock", state.clock).add_unless_empty("kind", state.kind);
    table.add_unless_empty("sets", state.sets).add_unless_empty("sets_off", state.sets_off);
    table.rows("runs", state.runs, [&](Table& row, const RunState& run) { describe_run(row, definition, run); });
    table.rows("history", state.history, [&](Table& row, const HistoryEntry& entry) {
        row.add("map", entry.map).context(definition, entry.name, entry.target, "name");
        row.add("time", entry.time).add_unless_zero("repeats", entry.repeats);
    });
    table.rows("waits", state.waits, [&](Table& row, const WaitState& wait) {
        row.context(definition, wait.behavior, wait.target).add("ready", wait.ready);
    });
    table.rows("pauses", state.pauses, [&](Table& row, const PauseState& pause) {
        row.context(definition, pause.behavior, pause.target).add("time", pause.time).add("spent", pause.spent);
    });
    return table.under("[state]") + changes_text(state.changes);
}

void describe(Table& row, const Annotation& annotation) {
    row.add("id", annotation.id).add_unless_empty("name", annotation.name).add_unless_empty("kind", annotation.kind);
    row.add("position", annotation.position);
}

void add_expectations(Table& top, const Snapshot& snapshot, bool runs) {
    std::vector<Expectation> some;
    std::ranges::copy_if(snapshot.expectations, std::back_inserter(some),
                         [&](const Expectation& one) { return one.runs == runs; });
    top.rows(runs ? "expect" : "expect_not", some, [&](Table& row, const Expectation& one) {
        row.add_unless_empty("behavior", one.behavior);
        if (one.target) {
            row.raw("target", stored_target_text(*one.target, is_on_a_point(*snapshot.before.definition(), one)));
        }
        row.add_unless_empty("priority", one.priority);
    });
}

/// A literal string shows the definition's lines as they are. Three apostrophes would end it, but they occur only in
/// the definition's own strings, where an escape means the same.
std::string definition_text(const Definition& definition) {
    std::string text;
    for (const char character : to_toml(definition.spec())) {
        if (character == '\'' && text.ends_with("''")) {
            text += "\\u0027";
        } else {
            text += character;
        }
    }
    return Table{}.raw("text", fmt::format("'''\n{}'''", text)).under("[definition]");
}

} // namespace

std::string write_snapshot_text(const Snapshot& snapshot) {
    const Definition& definition = *snapshot.before.definition();
    Table top;
    top.add("snapshot", std::uint64_t{stored_version}).add_unless_empty("note", snapshot.note);
    add_expectations(top, snapshot, true);
    add_expectations(top, snapshot, false);
    top.add("now", snapshot.now).rows("annotations", snapshot.annotations, describe);
    return fmt::format("# One think of a Reckon brain. Times are in milliseconds.\n{}{}{}{}{}", top.lines(),
                       thought_text(definition, snapshot.thought), senses_text(definition, snapshot.senses),
                       state_text(definition, snapshot.before.state()), definition_text(definition));
}

} // namespace reckon::detail
