#include <reckon/definition_file.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "definition/parse_spec.hpp"
#include "definition/read_spec.hpp"
#include "stored/envelope.hpp"
#include "stored/snapshot_fields.hpp"
#include "stored/snapshot_text.hpp"
#include "stored/think_codec.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

bool has_known_version(const Field& field) {
    const std::optional<std::int64_t> version = needed(field).integer();
    if (version > std::int64_t{stored_version}) {
        field.refuse(newer_version(FileKind::snapshot, static_cast<std::uint64_t>(*version)));
    } else if (version && *version < 1) {
        field.refuse_type("a version, from 1");
    }
    return field && !field.is_unread();
}

/// Null after errors, whose line numbers are those of the snapshot.
DefinitionPtr read_definition(const Field& table, const TomlNode& document, Findings& findings) {
    if (!is_table(needed(table), "the definition", {"text"}) || needed(table["text"]).name().empty()) {
        return nullptr;
    }
    const Result<DefinitionPtr> definition = parse_stored(*table["text"].as<std::string>(), {}, nullptr);
    const Region& region = find_entry(find_entry(document, "definition")->node, "text")->node.region;
    for (Error error : definition.errors()) {
        error.line = std::min(region.begin.line + error.line, region.end.line);
        findings.errors.push_back(std::move(error));
    }
    return definition ? definition.value() : nullptr;
}

Decision read_decision(const Field& row, const Definition& definition) {
    const RowContext context{row, definition};
    return {context.behavior, context.behavior ? definition.type(context.type).value() : TypeId{}, context.target,
            read_unsigned(needed(row["run"])).value_or(0)};
}

Decisions read_decisions(const Field& list, const Definition& definition) {
    Decisions decisions;
    const auto read = [&](const Field& row) {
        Decision decision = read_decision(row, definition);
        decision.score = needed(row["score"]).number().value_or(0);
        decisions.push_back(decision);
    };
    for_each_row(list, "a decision", {"behavior", "target", "run", "score"}, read, limits::active);
    return decisions;
}

Thought read_thought_table(const Field& table, const Definition& definition) {
    Thought thought;
    if (!is_table(needed(table), "the thought", {"time", "active", "started", "stopped", "claims", "nan_inputs"})) {
        return thought;
    }
    thought.time = read_time(needed(table["time"])).value_or(Time{});
    thought.active = read_decisions(table["active"], definition);
    thought.started = read_decisions(table["started"], definition);
    const auto read_stop = [&](const Field& row) {
        const std::optional<StopReason> reason = needed(row["reason"]).word(StopReason::interrupted);
        thought.stopped.push_back({read_decision(row, definition), reason.value_or(StopReason::done)});
    };
    for_each_row(table["stopped"], "a stop", {"behavior", "target", "run", "reason"}, read_stop, limits::active);
    const auto read_request = [&](const Field& row) {
        const RowContext context{row, definition};
        thought.claims.push_back({context.behavior, context.target, needed(row["score"]).number().value_or(0)});
    };
    for_each_row(table["claims"], "a claim", {"behavior", "target", "score"}, read_request, 2 * limits::active);
    const std::uint64_t nan_inputs = read_unsigned(table["nan_inputs"]).value_or(0);
    if (nan_inputs >= UINT32_MAX) {
        table["nan_inputs"].refuse_type("a count of inputs");
    }
    thought.nan_inputs = static_cast<std::uint32_t>(nan_inputs);
    return thought;
}

/// Calls `set(index, value)` for each input that was asked. Each must be there: a snapshot has no silent defaults.
template <class Set>
void read_inputs(const Field& table, const std::vector<InputSpec>& inputs, const InputRules& rules, Keys others,
                 const Set& set) {
    std::vector<std::string_view> keys{others};
    for (const InputSpec& input : inputs) {
        keys.emplace_back(input.name);
    }
    if (table && !table.is_table_of("the inputs", keys)) {
        return;
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Field field = table[inputs[i].name];
        const auto* word = needed(field).as<std::string>();
        if (rules.is_exact[i]) {
            refuse_if_rounded(field);
        }
        if (const auto* flag = field.as<bool>()) {
            set(i, *flag ? 1.0F : 0.0F);
        } else if (word == nullptr || !same_word(*word, not_asked_word)) {
            set(i, field.number().value_or(0));
        } else if (!inputs[i].lazy) {
            field.refuse(quote(inputs[i].name) + " is not lazy, so it must have a value");
        }
    }
}

void read_targets(const Field& list, const Definition& definition, Senses& senses) {
    const GroupId group = found_at(list, definition.group(list.key()));
    const std::optional<std::size_t> index = definition.index(group);
    if (!index) {
        return;
    }
    for (const Field& row : items_within(list, "a list of targets", limits::targets, too_many_targets)) {
        const Senses::Target target = senses.add_target(group, read_unsigned(needed(row["id"])).value_or(0));
        read_inputs(row, definition.resolved().groups[*index].inputs, definition.program().groups[*index].rules, {"id"},
                    [&](std::size_t input, float value) { target.set(definition.inputs(group)[input], value); });
    }
}

void read_senses(const Field& table, const Definition& definition, Senses& senses) {
    if (table && !is_table(table, "the senses", {"inputs", "targets", "claims"})) {
        return;
    }
    read_inputs(table["inputs"], definition.resolved().inputs, definition.program().rules, {},
                [&](std::size_t input, float value) { senses.set(definition.inputs()[input], value); });
    const Field groups = table["targets"];
    const std::vector<Field> lists = groups.entries();
    // One past the limit is sure to include an unknown group, so the rest need not be looked up.
    for (std::size_t i = 0; i < lists.size() && i <= limits::groups; ++i) {
        read_targets(lists[i], definition, senses);
    }
    std::vector<Claim> claims;
    for_each_row(table["claims"], "a claim", {"behavior", "target", "granted"}, [&](const Field& row) {
        const Field name = row["behavior"];
        const bool granted = needed(row["granted"]).boolean().value_or(false);
        claims.push_back({found_at(name, definition.behavior(needed(name).name())), read_unsigned(row["target"]),
                          granted ? ClaimStatus::granted : ClaimStatus::taken});
    });
    set_claims(senses, claims);
}

Annotation read_annotation(const Field& row) {
    Annotation annotation{read_unsigned(needed(row["id"])).value_or(0), row["name"].text(), row["kind"].text()};
    if (const std::optional<Range> position = row["position"].range()) {
        annotation.position = MapPosition{position->from, position->to};
    }
    return annotation;
}

std::optional<Snapshot> read_document(const TomlNode& document, Findings& findings) {
    const Field top{document, findings};
    if (!has_known_version(top["snapshot"]) ||
        !is_table(top, "a snapshot",
                  {"snapshot", "note", "now", "annotations", "thought", "senses", "state", "definition"})) {
        return std::nullopt;
    }
    const DefinitionPtr definition = read_definition(top["definition"], document, findings);
    if (!definition) {
        return std::nullopt;
    }
    Snapshot snapshot{Brain{definition, 0}, read_time(needed(top["now"])).value_or(Time{}), Senses{definition},
                      read_thought_table(top["thought"], *definition), top["note"].text()};
    for_each_row(top["annotations"], "an annotation", {"id", "name", "kind", "position"},
                 [&](const Field& row) { snapshot.annotations.push_back(read_annotation(row)); });
    read_senses(top["senses"], *definition, snapshot.senses);
    const BrainState state = read_state_table(needed(top["state"]), *definition);
    if (findings.errors.empty()) {
        if (const Result<Dropped> restored = snapshot.before.restore(state); !restored) {
            top["state"].refuse(restored.errors().front().message);
        }
    }
    return snapshot;
}

} // namespace

Result<Snapshot> read_snapshot_text(std::string_view bytes, std::string_view file) {
    Result<std::string> text = decode_text(bytes, file);
    if (!text) {
        return text.errors();
    }
    const Result<TomlNode> document = parse_toml(std::move(text).value(), file);
    if (!document) {
        return document.errors();
    }
    Findings findings;
    std::optional<Snapshot> snapshot = read_document(document.value(), findings);
    if (snapshot && findings.errors.empty()) {
        return std::move(*snapshot);
    }
    for (Error& error : findings.errors) {
        error.file = file;
        error.path.clear();
    }
    std::stable_sort(findings.errors.begin(), findings.errors.end(),
                     [](const Error& a, const Error& b) { return a.line < b.line; });
    return std::move(findings.errors);
}

} // namespace reckon::detail
