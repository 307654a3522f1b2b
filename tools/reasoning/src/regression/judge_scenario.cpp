#include "regression/judge_scenario.hpp"

#include <reckon/expectations.hpp>
#include <reckon/internal/assumptions.hpp>
#include <reckon/internal/expectation_input.hpp>
#include <reckon/internal/input_file.hpp>
#include <reckon/internal/json_input.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/rules.hpp>
#include <reckon/scenario.hpp>

#include "regression/broken_rule_tally.hpp"
#include "regression/cause.hpp"
#include "regression/tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <type_traits>
#include <variant>

namespace reckon::detail {
namespace {

constexpr std::size_t most_explained = 100;
constexpr std::size_t most_corrected_bytes = std::size_t{1} << 30U;

/// A name is valid UTF-8, so only these need an escape.
std::string json_string(std::string_view name) {
    std::string text = "\"";
    for (const char byte : name) {
        if (const auto code = static_cast<unsigned char>(byte); code < 0x20) {
            text += fmt::format("\\u{:04x}", unsigned{code});
        } else {
            text.append(byte == '"' || byte == '\\' ? "\\" : "").append({byte});
        }
    }
    return text + '"';
}

std::string param_json(const ParamValue& value) {
    const auto spell = []<class Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::string>) {
            return json_string(held);
        } else {
            return fmt::format("{}", held);
        }
    };
    return std::visit(spell, value);
}

/// Null if the behavior lacks it.
const ParamValue* actual_param(const Definition& definition, BehaviorId behavior, ParamId param) {
    const auto& params = definition.resolved().behaviors[definition.index(behavior).value()].params;
    const auto found = params.find(std::string{definition.name(param)});
    return found != params.end() ? &found->second : nullptr;
}

std::string target_json(const Definition& definition, BehaviorId behavior, TargetId target) {
    const MapPosition point = position_of(target);
    return has_positions(definition, behavior) ? fmt::format("[{}, {}]", number_text(point.x), number_text(point.y))
                                               : std::to_string(target);
}

/// A decision, in as much detail as `like` has.
std::string decision_json(const Definition& definition, const Decision& decision, const ExpectedDecision& like) {
    std::string details;
    if (decision.target && like.target) {
        details += R"(, "target": )" + target_json(definition, decision.behavior, *decision.target);
    }
    if ((like.step || like.step_index) &&
        !definition.resolved().behaviors[definition.index(decision.behavior).value()].steps.empty()) {
        details += R"(, "step": )" +
                   (like.step_index ? std::to_string(decision.step + 1) : json_string(definition.name(decision.type)));
    }
    std::vector<std::string> params;
    for (const ExpectedParam& param : like.params) {
        if (const ParamValue* value = actual_param(definition, decision.behavior, param.param)) {
            params.push_back(json_string(definition.name(param.param)) + ": " + param_json(*value));
        }
    }
    if (!params.empty()) {
        details += fmt::format(R"(, "params": {{{}}})", fmt::join(params, ", "));
    }
    const std::string name = json_string(definition.name(decision.behavior));
    return details.empty() ? name : fmt::format(R"({{"behavior": {}{}}})", name, details);
}

/// The new `expect`. It gives a target, a step and params if the old one did for that behavior. For a new behavior it
/// gives a target or a step if the old one gave any.
std::string correction(const Definition& definition, std::span<const ExpectedDecision> old, const Thought& thought) {
    ExpectedDecision any;
    for (const ExpectedDecision& one : old) {
        any.target = one.target ? one.target : any.target;
        any.step = one.step ? one.step : any.step;
        any.step_index = one.step_index ? one.step_index : any.step_index;
    }
    std::vector<std::string> decisions;
    for (const Decision& decision : thought.active) {
        const auto same =
            std::find_if(old.begin(), old.end(), [&](const auto& one) { return one.behavior == decision.behavior; });
        decisions.push_back(decision_json(definition, decision, same != old.end() ? *same : any));
    }
    return fmt::format("[{}]", fmt::join(decisions, ", "));
}

/// What is wrong with the step and the params of a decision that runs.
std::vector<std::string> wrong_details(const Definition& definition, const ExpectedDecision& expected,
                                       const Decision& decision) {
    const std::string name = printable(definition.name(decision.behavior));
    std::vector<std::string> faults;
    if (expected.step && expected.step != decision.type) {
        faults.push_back(fmt::format(R"({} is at the step {}, not {}; only "finish" with "done" starts the next)", name,
                                     printable(definition.name(decision.type)),
                                     printable(definition.name(*expected.step))));
    }
    if (expected.step_index && expected.step_index != decision.step) {
        faults.push_back(fmt::format(R"({} is at step {}, not {}; only "finish" with "done" starts the next)", name,
                                     decision.step + 1, *expected.step_index + 1));
    }
    for (const ExpectedParam& param : expected.params) {
        const ParamValue* actual = actual_param(definition, decision.behavior, param.param);
        const std::string key = printable(definition.name(param.param));
        if (!param.is_met) {
            faults.push_back(actual == nullptr
                                 ? fmt::format("{} has no param {}", name, key)
                                 : fmt::format("{} has {} = {}, not {}", name, key, printable(param_json(*actual)),
                                               printable(param_json(param.value))));
        }
    }
    return faults;
}

std::vector<Cause> causes_of(std::span<const ExpectedDecision> expected, const Flip& flip, const PlayedThink& played,
                             Workspace& workspace) {
    std::vector<Cause> causes = find_unmet(flip.before, {played.explain(workspace), played.senses});
    const Definition& definition = *played.before.definition();
    for (const ExpectedDecision& one : expected) {
        for (const Decision& decision : played.thought.active) {
            if (decision.behavior != one.behavior) {
                continue;
            }
            for (std::string& fault : wrong_details(definition, one, decision)) {
                std::erase_if(causes, [](const Cause& cause) { return cause.effect.empty(); });
                causes.push_back({.kind = CauseKind::expectation,
                                  .behavior = std::string{definition.name(one.behavior)},
                                  .effect = std::move(fault)});
            }
        }
    }
    return causes;
}

void add_claim_hints(std::vector<Cause>& causes, const PlayedThink& played) {
    for (Cause& cause : causes) {
        const auto awaits_lease = [&](const ClaimRequest& claim) {
            return played.before.definition()->name(claim.behavior) == cause.behavior &&
                   !played.senses.claim(claim.behavior, claim.target);
        };
        if (std::ranges::any_of(played.thought.claims, awaits_lease)) {
            cause.effect += R"(; a squad answers after this line, and a lone bot needs "squad": "NAME")";
        }
    }
}

/// The group for an `expect` list that is not met. It also fills in the flip's `before`.
FlipGroup exact_failure(Flip& flip, std::span<const ExpectedDecision> expected, const PlayedThink& played) {
    const Definition& definition = *played.before.definition();
    Flip exact = flip;
    for (const ExpectedDecision& one : expected) {
        NamedDecision name{std::string{definition.name(one.behavior)}, one.target, std::nullopt,
                           has_positions(definition, one.behavior)};
        flip.before.push_back(name);
        for (const Decision& decision : played.thought.active) {
            name.target = decision.behavior == one.behavior && !one.target ? decision.target : name.target;
        }
        exact.before.push_back(std::move(name));
    }
    return group_of(exact);
}

FlipGroup failure_of(const ScenarioLine& line, std::span<const Expectation> unmet, const PlayedThink& played,
                     Workspace& workspace) {
    const Definition& definition = *played.before.definition();
    Flip flip{.location = {line.bot, line.time, 0, line.number}, .after = named(definition, played.thought)};
    FlipGroup group{.is_whole = false};
    std::vector<Cause> causes;
    if (line.expect && !meets(played.thought, *line.expect)) {
        group = exact_failure(flip, *line.expect, played);
        causes = causes_of(*line.expect, flip, played, workspace);
    }
    for (const Expectation& expectation : unmet) {
        group.unmet.push_back(describe(definition, expectation));
        causes.push_back(find_unmet(expectation, played.before, {played.explain(workspace), played.senses}));
    }
    add_claim_hints(causes, played);
    group.count = group.bots = 1;
    group.locations = {flip.location};
    Tally::add_examples(group, flip, causes);
    return group;
}

std::vector<Expectation> unmet_in(const ScenarioLine& line, const PlayedThink& played) {
    std::vector<Expectation> unmet;
    for (const Expectation& expectation : line.expectations) {
        if (const Result<> checked = check_target(played.senses, expectation); !checked) {
            throw_bad_result({Error{checked.errors().front().message, line.file, line.number}});
        }
        if (!meets(played.before, played.thought, expectation)) {
            unmet.push_back(expectation);
        }
    }
    return unmet;
}

/// A rule may read a lazy input that the think did not ask for.
std::vector<BrokenRule> rules_broken_in(const ScenarioLine& line, const PlayedThink& played,
                                        const ScenarioPlayer& player, RuleChecker& checker) {
    const auto is_in_doubt = [](const BrokenRule& one) { return !one.lacking.empty(); };
    std::vector<BrokenRule> broken = checker.broken(played.before, played.senses, played.thought);
    if (std::ranges::any_of(broken, is_in_doubt)) {
        broken = checker.broken(played.before, player.with_answers(played), played.thought);
    }
    if (const auto doubt = std::ranges::find_if(broken, is_in_doubt); doubt != broken.end()) {
        const std::string& rule = played.before.definition()->resolved().rules[doubt->rule].name;
        throw_bad_result({Error{fmt::format("the rule {} reads {}, which has no value here and no default", quote(rule),
                                            quote(doubt->lacking)),
                                line.file, line.number}});
    }
    return broken;
}

/// Holds a line to what it expects.
void judge_line(const ScenarioLine& line, const PlayedThink& played, Workspace& workspace, Diff& diff,
                Corrections* corrections) {
    const std::vector<Expectation> unmet = unmet_in(line, played);
    const bool misses_list = line.expect && !meets(played.thought, *line.expect);
    if (!misses_list && unmet.empty()) {
        return;
    }
    ++diff.flipped;
    const auto has_unmet = [](const FlipGroup& group) { return !group.unmet.empty(); };
    // The first unmet expectation is always listed, since it is why an update is refused.
    if (diff.flips.size() < most_explained || (!unmet.empty() && std::ranges::none_of(diff.flips, has_unmet))) {
        diff.flips.push_back(failure_of(line, unmet, played, workspace));
    }
    if (misses_list && corrections != nullptr) {
        corrections->emplace(line.number, correction(*played.before.definition(), *line.expect, played.thought));
    }
}

/// Where the value of a member lies in a line of valid JSON. The member is given by its position, and is a list.
std::pair<std::size_t, std::size_t> span_of_list(std::string_view line, std::size_t member) {
    std::size_t depth = 0;
    std::size_t colons = 0;
    std::size_t start = 0;
    bool in_text = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char byte = line[at];
        if (in_text) {
            at += byte == '\\' ? 1 : 0;
            in_text = byte != '"';
        } else if (byte == '"') {
            in_text = true;
        } else if (byte == '[' || byte == '{') {
            start = depth++ == 1 ? at : start;
        } else if (byte == ':' && depth == 1) {
            ++colons;
        } else if ((byte == ']' || byte == '}') && --depth == 1 && colons == member + 1) {
            return {start, at + 1};
        }
    }
    return {0, 0};
}

/// None if the line has no `expect`.
std::optional<std::string> corrected(std::string_view line, const std::string& value) {
    const Result<JsonValue> json = parse_json_line(without_bom(line), limits::scenario_nesting);
    for (std::size_t member = 0; json && member < json.value().items.size(); ++member) {
        if (const JsonValue& item = json.value().items[member];
            item.key == "expect" && item.kind == JsonValue::Kind::list) {
            const auto [start, end] = span_of_list(line, member);
            return std::string{line}.replace(start, end - start, value);
        }
    }
    return std::nullopt;
}

} // namespace

void judge_scenario(const DefinitionPtr& definition, const TestOptions& options, TestResult& result,
                    Corrections* corrections) {
    const std::unique_ptr<std::istream> input = open_input(result.file).value();
    std::istream& stream = *input;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(result.file, error);
    ScenarioReader reader{definition, stream, path_text(result.file)};
    ScenarioPlayer player{definition, {.seed = options.seed}};
    RuleChecker checker{definition};
    BrokenRuleTally rules{definition, options.diff.locations};
    const bool has_rules = !definition->resolved().rules.empty();
    bool has_failed = false;
    Diff& diff = result.diff;
    for (std::size_t lines = 1; !diff.stopped; ++lines) {
        const std::optional<ScenarioLine> line = reader.next().value();
        if (!line) {
            break;
        }
        const PlayedThink played = player.play(*line).value();
        diff.thinks += has_rules || line->expect || !line->expectations.empty() ? 1U : 0U;
        judge_line(*line, played, player.workspace(), diff, corrections);
        const std::vector<BrokenRule> broken = rules_broken_in(*line, played, player, checker);
        rules.add(broken, {line->bot, line->time, 0, line->number}, false);
        if (!has_failed && (diff.flipped > 0 || !broken.empty())) {
            has_failed = true;
            result.note = line->note;
        }
        if (options.diff.progress && lines % 256 == 0 && stream.good()) {
            const auto done = static_cast<std::uint64_t>(stream.tellg());
            diff.stopped = !options.diff.progress({done, error ? 0 : size, diff.flipped, 0});
        }
    }
    std::move(rules).finish(diff);
    diff.assumptions = no_uses(options.diff.assumptions);
    for (AssumptionUse& use : diff.assumptions) {
        use.overruled = diff.thinks;
    }
}

void correct_scenario(const std::filesystem::path& file, const Corrections& corrections) {
    const std::string bytes = read_file(file, most_corrected_bytes).value();
    const std::string decoded = decode_text(bytes, path_text(file)).value();
    std::string text;
    std::size_t applied = 0;
    std::string_view rest = decoded;
    for (std::uint32_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(line.size());
        const auto found = corrections.find(number);
        const auto replacement = found != corrections.end() ? corrected(line, found->second) : std::nullopt;
        applied += replacement ? 1U : 0U;
        const std::string_view line_end = rest.substr(0, rest.starts_with("\r\n") ? 2 : 1);
        text.append(replacement ? std::string_view{*replacement} : line).append(line_end);
        rest.remove_prefix(line_end.size());
    }
    if (applied != corrections.size()) {
        throw_bad_result({Error{"not updated: the file changed while it was being tested", path_text(file)}});
    }
    replace_file(file, encode_like(bytes, text)).value();
}

} // namespace reckon::detail
