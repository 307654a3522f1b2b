#include <reckon/definition_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "definition/toml_text.hpp"
#include "stored/envelope.hpp"
#include "stored/snapshot_text.hpp"
#include "stored/think_codec.hpp"

#include <fmt/format.h>

#include <cmath>

namespace reckon::detail {
namespace {

/// TOML's integers are signed, so the upper half of the ids goes in quotes.
std::string value_text(std::uint64_t id) {
    return id <= INT64_MAX ? std::to_string(id) : fmt::format(R"("{}")", id);
}

std::string value_text(Time time) {
    return std::to_string(time.count());
}

std::string value_text(float value) {
    if (std::isfinite(value)) {
        return toml_text(value);
    }
    if (std::isnan(value)) {
        return "nan";
    }
    return value > 0 ? "inf" : "-inf";
}

/// A host's names come in any encoding, and TOML holds only UTF-8.
std::string value_text(std::string_view text) {
    return check_utf8(text, {}) ? toml_text(text) : toml_text(printable(text));
}

std::string value_text(bool value) {
    return toml_text(value);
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
            return raw(key, value_text(value));
        }
    }

    template <class Value> Table& add(std::string_view key, const std::optional<Value>& value) {
        return value ? add(key, *value) : *this;
    }

    Table& add_unless_empty(std::string_view key, const std::string& text) {
        return text.empty() ? *this : add(key, text);
    }

    /// A list with a line for each item, which `fill(Table&, item)` describes. An empty one is left out.
    template <class Items, class Fill> Table& rows(std::string_view key, const Items& items, const Fill& fill) {
        std::string text;
        for (const auto& item : items) {
            Table row;
            fill(row, item);
            text += fmt::format("  {{ {} }},\n", fmt::join(row.pairs_, ", "));
        }
        return text.empty() ? *this : raw(key, fmt::format("[\n{}]", text));
    }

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
        return row.add("behavior", definition.name(of.behavior)).add("target", of.target);
    };
    const auto scored = [&](Table& row, const Decision& decision) {
        context(row, decision).add("run", decision.run).add("score", decision.score);
    };
    Table table;
    table.add("time", thought.time).rows("active", thought.active, scored).rows("started", thought.started, scored);
    table.rows("stopped", thought.stopped, [&](Table& row, const Stop& stop) {
        context(row, stop.decision).add("run", stop.decision.run).add("reason", stop.reason);
    });
    table.rows("claims", thought.claims,
               [&](Table& row, const ClaimRequest& request) { context(row, request).add("score", request.score); });
    if (thought.nan_inputs != 0) {
        table.add("nan_inputs", std::uint64_t{thought.nan_inputs});
    }
    return table.under("[thought]");
}

void add_input(Table& table, const InputSpec& input, std::optional<float> value) {
    if (!value && input.lazy) {
        table.add(input.name, not_asked_word);
    } else {
        table.add(input.name, value.value_or(NAN));
    }
}

std::string senses_text(const Definition& definition, const Senses& senses) {
    const DefinitionSpec& spec = definition.resolved();
    SensesCodec codec;
    Table claims;
    claims.rows("claims", codec.in_file_order(definition, senses.claims()), [&](Table& row, const Claim& claim) {
        row.add("behavior", definition.name(claim.behavior)).add("target", claim.target);
        row.add("granted", claim.status == ClaimStatus::granted);
    });
    Table own;
    for (std::size_t input = 0; input < spec.inputs.size(); ++input) {
        add_input(own, spec.inputs[input], senses.get(definition.inputs()[input]));
    }
    std::string text = claims.under("[senses]") + own.under("[senses.inputs]");
    for (std::size_t group = 0; group < spec.groups.size(); ++group) {
        const std::span<const TargetId> ids = senses.targets(definition.groups()[group]);
        const std::span<const TargetInputId> inputs = definition.inputs(definition.groups()[group]);
        for (std::size_t position = 0; position < ids.size(); ++position) {
            Table target;
            target.add("id", ids[position]);
            for (std::size_t input = 0; input < inputs.size(); ++input) {
                add_input(target, spec.groups[group].inputs[input], senses.get(inputs[input], position));
            }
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

std::string state_text(const BrainState& state) {
    Table table;
    table.add("bot", state.bot).add("seed", state.seed).add("runs_started", state.runs_started);
    table.add("clock", state.clock);
    if (!state.sets.empty()) {
        table.raw("sets", toml_text(state.sets));
    }
    table.rows("runs", state.runs, [](Table& row, const RunState& run) {
        row.add("behavior", run.behavior).add("target", run.target).add("run", run.run);
        row.add("started", run.started).add("reported", run.reported);
        if (run.restored) {
            row.add("restored", true);
        }
    });
    table.rows("history", state.history, [](Table& row, const HistoryEntry& entry) {
        row.add("map", entry.map).add("name", entry.name).add("target", entry.target).add("time", entry.time);
        if (entry.repeats != 0) {
            row.add("repeats", std::uint64_t{entry.repeats});
        }
    });
    table.rows("waits", state.waits, [](Table& row, const WaitState& wait) {
        row.add("behavior", wait.behavior).add("target", wait.target).add("ready", wait.ready);
    });
    table.rows("pauses", state.pauses, [](Table& row, const PauseState& pause) {
        row.add("behavior", pause.behavior)
            .add("target", pause.target)
            .add("time", pause.time)
            .add("spent", pause.spent);
    });
    return table.under("[state]") + changes_text(state.changes);
}

void describe(Table& row, const Annotation& annotation) {
    row.add("id", annotation.id).add_unless_empty("name", annotation.name).add_unless_empty("kind", annotation.kind);
    if (const auto& position = annotation.position) {
        row.raw("position", fmt::format("[{}, {}]", value_text(position->x), value_text(position->y)));
    }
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
    top.add("now", snapshot.now).rows("annotations", snapshot.annotations, describe);
    return fmt::format("# One think of a Reckon brain. Times are in milliseconds.\n{}{}{}{}{}", top.lines(),
                       thought_text(definition, snapshot.thought), senses_text(definition, snapshot.senses),
                       state_text(snapshot.before.state()), definition_text(definition));
}

} // namespace reckon::detail
