#include <reckon/definition_file.hpp>
#include <reckon/describe.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/recorder.hpp>
#include <reckon/rules.hpp>
#include <reckon/scenario.hpp>

#include "command.hpp"
#include "explanation_text.hpp"
#include "think_json.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <ostream>

namespace reckon::cli {
namespace {

using NextLine = Result<std::optional<ScenarioLine>>;

/// Reads the first lines ahead, so that the timeline starts with the columns that it will need. An error is kept
/// until the lines before it have been played.
std::deque<NextLine> read_ahead(ScenarioReader& reader, Timeline& timeline) {
    constexpr std::size_t most_values = 50'000;
    std::deque<NextLine> lines;
    for (std::size_t values = 0; values < most_values;) {
        const NextLine& next = lines.emplace_back(reader.next());
        if (!next || !next.value()) {
            break;
        }
        const ScenarioLine& line = *next.value();
        timeline.make_room_for(line);
        values += 10 + line.inputs.size() + line.note.size() / 64 + line.finish.size();
        for (const auto& [group, targets] : line.targets) {
            for (const ScenarioTarget& target : targets) {
                values += 1 + target.inputs.size();
            }
        }
    }
    return lines;
}

/// The lazy inputs that the think asked for, and the claims that it requested.
void print_requests(std::ostream& out, const Definition& definition, const PlayedThink& played, Detail detail) {
    const std::vector<std::string> asked =
        transformed(played.asked, [&](const Question& question) { return label(definition, question); });
    const std::vector<std::string> claims = transformed(played.thought.claims, [&](const ClaimRequest& request) {
        return label(definition, request.behavior, request.target);
    });
    if (!asked.empty() || !claims.empty()) {
        out << '\n';
    }
    if (!asked.empty()) {
        print_paragraph(out, fmt::format("Asked: {}.", listed(asked, detail == Detail::all ? asked.size() : 6)), 2);
    }
    if (!claims.empty()) {
        print_paragraph(out, fmt::format("Claims: {}.", listed(claims)), 2);
    }
}

void write_played_rules(Json& json, const Definition& definition, std::span<const BrokenRule> rules) {
    for (const BrokenRule& broken : rules) {
        const std::string& name = definition.resolved().rules[broken.rule].name;
        if (broken.lacking.empty()) {
            json["broken_rules"].push_back({{"rule", name}, {"target", broken.target}, {"text", broken.text}});
        } else {
            json["unjudged_rules"].push_back({{"rule", name}, {"lacking", broken.lacking}});
        }
    }
}

class Run final : public Command {
public:
    Usage usage() override {
        return {"run",
                "Play a scenario and print what each bot decides",
                {{"DEFINITION", &definition_, "The definition file (TOML)"},
                 {"SCENARIO", &scenario_, "JSON Lines, one think a line; - reads standard input"},
                 {"--json", &json_, "Print one line of JSON for each think"},
                 {"--explain", &explain_, "Show why each candidate won or lost"},
                 {"--explain-all", &explain_all_, "The same, with every target, obstacle and consideration"},
                 {"--seed", &options_.seed, "The seed of weighted picks and delays (default 0)", "N"},
                 {"--ask-all", &options_.ask_all, "Ask every lazy input, as for a watched bot"},
                 {"--record", &record_, "Also write every think to a recording", "FILE"}}};
    }

    Exit run(const Streams& streams) override {
        const DefinitionPtr definition = load_definition(definition_).value();
        ScenarioReader reader = scenario_ == "-" ? ScenarioReader{definition, streams.in, "<stdin>"}
                                                 : ScenarioReader::open(definition, scenario_).value();
        // Whoever writes to a pipe may be waiting for the last line's answer.
        std::error_code ignored;
        const bool live = scenario_ == "-" || !std::filesystem::is_regular_file(scenario_, ignored);
        explain_ = explain_ || explain_all_;

        std::optional<Timeline> timeline;
        std::deque<NextLine> ahead;
        if (!json_ && !explain_) {
            timeline.emplace(definition, streams.out);
            if (!live) {
                ahead = read_ahead(reader, *timeline);
            }
        }
        ScenarioPlayer player{definition, options_};
        std::optional<Recorder> recording;
        if (!record_.empty()) {
            check_replaceable(record_, FileKind::recording);
            recording = Recorder::create(record_, Recorder::Unfinished::discard).value();
            player.workspace().set_observer(&*recording);
        }
        RuleChecker checker{definition};
        const bool has_rules = !definition->spec().rules.empty();
        std::ptrdiff_t breaks = 0;
        while (streams.out) {
            const std::optional<ScenarioLine> line = next_line(reader, ahead);
            if (!line) {
                break;
            }
            const PlayedThink played = player.play(*line).value();
            const std::vector<BrokenRule> rules =
                has_rules ? checker.broken(played.before, player.with_answers(played), played.thought)
                          : std::vector<BrokenRule>{};
            breaks += std::ranges::count(rules, std::string{}, &BrokenRule::lacking);
            if (timeline) {
                timeline->add(*line, played, rules);
            } else if (json_) {
                print_think_json(streams.out, *definition, *line, played, rules);
            } else {
                print_explained(streams.out, *definition, *line, played, rules);
            }
            if (recording) {
                recording->status().value();
            }
            if (live) {
                streams.out.flush();
            }
        }
        if (timeline) {
            timeline->print_summary();
        }
        if (recording && streams.out) {
            recording->finish().value();
        }
        return breaks > 0 ? Exit::check_failed : Exit::success;
    }

private:
    static std::optional<ScenarioLine> next_line(ScenarioReader& reader, std::deque<NextLine>& ahead) {
        if (ahead.empty()) {
            return reader.next().value();
        }
        NextLine next = std::move(ahead.front());
        ahead.pop_front();
        return std::move(next).value();
    }

    void print_think_json(std::ostream& out, const Definition& definition, const ScenarioLine& line,
                          const PlayedThink& played, std::span<const BrokenRule> rules) {
        Json json = {{"t", line.time}, {"bot", line.bot}};
        write_thought(json, definition, played.thought);
        write_asked(json, definition, played.asked);
        write_played_rules(json, definition, rules);
        if (explain_) {
            write_candidates(json, played.explain(explaining_), played.senses);
        }
        print_json(out, json);
    }

    void print_explained(std::ostream& out, const Definition& definition, const ScenarioLine& line,
                         const PlayedThink& played, std::span<const BrokenRule> rules) {
        const Detail detail = explain_all_ ? Detail::all : Detail::brief;
        print_think_heading(out, line.time, fmt::format("bot {}, line {}", line.bot, line.number), line.note,
                            input_warnings(line.time, played.senses, played.thought));
        print_explanation(out, played.explain(explaining_), played.senses, detail);
        print_requests(out, definition, played, detail);
        out << (rules.empty() ? "" : "\n");
        for (const BrokenRule& broken : rules) {
            const char* lead = broken.lacking.empty() ? "Breaks" : "Warning:";
            print_paragraph(out, fmt::format("{} {}.", lead, played_rule_text(definition, broken)), body_indent);
        }
        out << '\n';
    }

    std::string definition_;
    std::string scenario_;
    std::string record_;
    bool json_ = false;
    bool explain_ = false;
    bool explain_all_ = false;
    PlayOptions options_;
    Workspace explaining_;
};

} // namespace

std::unique_ptr<Command> make_run() {
    return std::make_unique<Run>();
}

} // namespace reckon::cli
