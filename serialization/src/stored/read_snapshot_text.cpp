#include <reckon/definition_file.hpp>
#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/senses_access.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/internal/typed_input.hpp>

#include "definition/parse_spec.hpp"
#include "definition/read_spec.hpp"
#include "stored/envelope.hpp"
#include "stored/snapshot_fields.hpp"
#include "stored/snapshot_text.hpp"
#include "stored/think_codec.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

constexpr std::size_t most_expectations = 1024;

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
    return {context.behavior, context.type, context.target, read_unsigned(needed(row["run"])).value_or(0), 0,
            context.step};
}

Decisions read_decisions(const Field& list, const Definition& definition) {
    Decisions decisions;
    const auto read = [&](const Field& row) {
        Decision decision = read_decision(row, definition);
        decision.score = needed(row["score"]).number().value_or(0);
        decisions.push_back(decision);
    };
    for_each_row(list, "a decision", {"behavior", "target", "step", "run", "score"}, read, limits::active);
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
    for_each_row(table["stopped"], "a stop", {"behavior", "target", "step", "run", "reason"}, read_stop,
                 limits::active);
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

/// Whether the field says that the host gave no value. It is an error if the host had to.
bool says_no_value(const Field& field, const InputSpec& input, bool is_trait) {
    const auto* list = field.as<TomlList>();
    const auto* word = field.as<std::string>();
    const bool is_word = word != nullptr && !find_value(input.values, *word) &&
                         (same_word(*word, not_asked_word) || same_word(*word, not_set_word));
    if (!is_word && (list == nullptr || !list->empty())) {
        return false;
    }
    if (!input.lazy && !is_trait) {
        const bool is_not_set = is_word && same_word(*word, not_set_word);
        field.refuse(quote(input.name) + (is_not_set ? " is not a trait" : " is not lazy") +
                     ", so it must have a value");
    }
    return true;
}

float read_named_value(const Field& field, const InputSpec& input) {
    const auto* name = field.as<std::string>();
    if (name == nullptr) {
        field.refuse_type(type_text(input.type, input.values));
    } else if (const std::optional<std::size_t> position = find_value(input.values, *name)) {
        return static_cast<float>(*position);
    } else {
        const std::vector<std::string_view> known{input.values.begin(), input.values.end()};
        field.refuse(quote(input.name) + " must be " + type_text(input.type, input.values) + ", not " + quote(*name) +
                     suggestion(*name, known));
    }
    return 0;
}

/// The number that the senses keep for an input that is not an id.
float read_given_number(const Field& field, const InputSpec& input) {
    if (!input.values.empty()) {
        return read_named_value(field, input);
    }
    if (input.type == InputType::duration && field.as<std::string>() != nullptr) {
        return Value{field.duration().value_or(Duration{})}.number();
    }
    if (const auto* flag = field.as<bool>(); flag != nullptr && input.type == InputType::number) {
        return *flag ? 1.0F : 0.0F;
    }
    return field.number().value_or(0);
}

void read_given(const Field& field, const InputRules& rules, const InputAt& at, Senses& senses) {
    const InputSpec& input = rules.specs[at.input];
    const std::vector<std::uint32_t>& traits = senses.definition()->program().traits;
    if (says_no_value(field, input, !at.group && std::binary_search(traits.begin(), traits.end(), at.input))) {
        return;
    }
    if (input.type == InputType::id) {
        const auto* word = field.as<std::string>();
        const auto id = word != nullptr && same_word(*word, no_id_word) ? std::nullopt : read_unsigned(field);
        SensesAccess::set_number(senses, at, id ? 1 : 0);
        SensesAccess::set_id(senses, at, id.value_or(0));
        return;
    }
    if (rules.is_exact[at.input]) {
        refuse_if_rounded(field);
    }
    SensesAccess::set_number(senses, at, read_given_number(field, input));
}

/// The inputs of the bot or of one target. Each that the host gives must be there: a snapshot has no silent defaults.
void read_given_inputs(const Field& table, const InputRules& rules, Keys others, InputAt at, Senses& senses) {
    std::vector<std::string_view> keys{others};
    for (const InputSpec& input : rules.specs) {
        keys.emplace_back(input.name);
    }
    if (table && !table.is_table_of("the inputs", keys)) {
        return;
    }
    for (at.input = 0; at.input < rules.specs.size(); ++at.input) {
        const InputSpec& input = rules.specs[at.input];
        if (const Field field = table[input.name]; !is_derived(input)) {
            read_given(needed(field), rules, at, senses);
        } else if (field) {
            field.refuse_key(quote(input.name) + R"( is derived from its "value", so a snapshot does not give it)");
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
        senses.add_target(group, read_target(needed(row["id"]), has_positions(definition, group)).value_or(0));
        read_given_inputs(row, definition.program().groups[*index].rules, {"id"},
                          {index, 0, senses.targets(group).size() - 1}, senses);
    }
}

void read_senses(const Field& table, const Definition& definition, Senses& senses) {
    if (table && !is_table(table, "the senses", {"inputs", "targets", "claims"})) {
        return;
    }
    read_given_inputs(table["inputs"], definition.program().rules, {}, {}, senses);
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
        const BehaviorId behavior = found_at(name, definition.behavior(needed(name).name()));
        claims.push_back({behavior, read_target(row["target"], !behavior || has_positions(definition, behavior)),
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

/// Its names are not looked up, since they are those of the definition that will be tested.
void read_stated(const Field& item, bool runs, Snapshot& snapshot) {
    if (const auto* phrase = item.as<std::string>()) {
        const Result<Expectation> read =
            parse_expectation(*phrase, runs, *snapshot.before.definition(), snapshot.annotations);
        if (read) {
            snapshot.expectations.push_back(read.value());
        } else {
            item.refuse(read.errors().front().message);
        }
    } else if (is_table(item, "an expectation", {"behavior", "target", "priority"})) {
        snapshot.expectations.push_back(
            {runs, item["behavior"].name(), read_target(item["target"], true), item["priority"].name()});
    }
}

/// The field holds one expectation, or a list of them.
void read_all_stated(const Field& field, bool runs, Snapshot& snapshot) {
    if (field.as<TomlList>() != nullptr) {
        for (const Field& item : items_within(field, "a list", most_expectations)) {
            read_stated(item, runs, snapshot);
        }
    } else if (field) {
        read_stated(field, runs, snapshot);
    }
}

std::optional<Snapshot> read_document(const TomlNode& document, Findings& findings) {
    const Field top{document, findings};
    if (!has_known_version(top["snapshot"]) || !is_table(top, "a snapshot",
                                                         {"snapshot", "note", "expect", "expect_not", "now",
                                                          "annotations", "thought", "senses", "state", "definition"})) {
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
    read_all_stated(top["expect"], true, snapshot);
    read_all_stated(top["expect_not"], false, snapshot);
    read_senses(top["senses"], *definition, snapshot.senses);
    const BrainState state = read_state_table(needed(top["state"]), *definition);
    if (findings.errors.empty()) {
        if (const Result<Dropped> restored = snapshot.before.restore(state); !restored) {
            top["state"].refuse(restored.errors().front().message);
        } else if (!restored.value().notes.empty()) {
            top["state"].refuse("the state does not fit its definition, which " + restored.value().notes.front());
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
