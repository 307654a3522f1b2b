#include <reckon/definition_file.hpp>
#include <reckon/describe.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/state_blob.hpp>

#include "bot_timeline.hpp"
#include "command.hpp"
#include "show_recording.hpp"
#include "snapshot_output.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <ostream>

namespace reckon::cli {
namespace {

using detail::printable;

constexpr std::size_t most_state_bytes = std::size_t{256} << 20U;

Row kind_row(const Definition& definition, const KindSpec& kind) {
    const std::vector<std::string> traits = transformed(kind.inputs, [&](const auto& trait) {
        const InputSpec& input =
            definition.resolved().inputs[definition.index(definition.input(trait.first).value()).value()];
        const float number = detail::constant_of(trait.second, input.values).value_or(0);
        return printable(input.name) + ' ' + detail::value_text(detail::typed_value(input.type, number), input);
    });
    const std::vector<std::string> weights = transformed(kind.weights, [](const auto& weight) {
        return printable(weight.first) + ' ' + detail::number_text(weight.second);
    });
    return {printable(kind.name), printable(listed(kind.sets)), listed(traits), listed(weights)};
}

void print_definition(std::ostream& out, const Definition& definition) {
    out << fmt::format("A definition of {}, {} and {}. `reckon check` looks for mistakes in it.\n",
                       counted(definition.behaviors().size(), "behavior"), counted(definition.inputs().size(), "input"),
                       counted(definition.groups().size(), "target group"));
    std::vector<Row> rows;
    for (const PrioritySpec& priority : definition.resolved().priorities) {
        std::vector<std::string> names;
        for (const BehaviorSpec& behavior : definition.resolved().behaviors) {
            if (behavior.priority == priority.name) {
                names.push_back(printable(behavior.name));
            }
        }
        if (!names.empty()) {
            rows.push_back({printable(priority.name), std::to_string(priority.rank.value_or(0)), listed(names)});
        }
    }
    print_section(out, {{"PRIORITY"}, {"RANK", Align::right}, {"BEHAVIORS"}}, rows);
    rows = transformed(definition.resolved().kinds, [&](const KindSpec& kind) { return kind_row(definition, kind); });
    print_section(out, {{"KIND"}, {"SETS"}, {"TRAITS"}, {"WEIGHTS"}}, rows);
}

void write_definition(Json& json, const Definition& definition) {
    json["behaviors"] = json_array(definition.resolved().behaviors, [](const BehaviorSpec& behavior) -> Json {
        return {{"behavior", behavior.name}, {"priority", behavior.priority}};
    });
    if (!definition.kinds().empty()) {
        json["kinds"] = json_array(definition.kinds(), [&](KindId kind) { return definition.name(kind); });
    }
}

class Show final : public Command {
public:
    Usage usage() override {
        return {"show",
                "Print what a file holds, or one bot's timeline in a recording",
                {{"FILE", &file_, "A recording, a snapshot, a saved brain state or a definition"},
                 {"--bot", &bot_, "Print this bot's timeline, by id or name", "BOT"},
                 {"--from", &from_, "Start the timeline at this time: 12500 or 12.5s", "TIME"},
                 {"--to", &to_, "End the timeline at this time", "TIME"},
                 {"--all", &all_, "List every bot, definition, gap, refusal and mark of a recording"},
                 {"--json", &json_, "Print one line of JSON; for a timeline, one for each think"}}};
    }

    Exit run(const Streams& streams) override {
        const FileKind kind = kind_of_file(file_);
        if (!bot_.empty() || !from_.empty() || !to_.empty()) {
            show_timeline(streams, kind);
            return exit_;
        }
        object_["kind"] = kind == FileKind::state ? "state" : to_string(kind);
        show_whole(streams, kind);
        if (json_) {
            print_json(streams.out, object_);
        }
        return exit_;
    }

private:
    /// A damaged recording is shown as far as it can be read, and the exit code reports the damage.
    Recording open(const Streams& streams) {
        Recording recording = open_recording(file_, streams.err);
        exit_ = recording.damage() ? Exit::bad_input : Exit::success;
        return recording;
    }

    void show_whole(const Streams& streams, FileKind kind) {
        switch (kind) {
        case FileKind::recording: {
            const Recording recording = open(streams);
            return json_ ? write_recording(object_, recording) : print_recording(streams.out, recording, all_);
        }
        case FileKind::definition: {
            const DefinitionPtr definition = load_definition(file_).value();
            return json_ ? write_definition(object_, *definition) : print_definition(streams.out, *definition);
        }
        case FileKind::snapshot:
            return show_snapshot(streams.out, load_snapshot(file_).value());
        case FileKind::state:
            return show_state(streams.out,
                              parse_state(detail::read_file(file_, most_state_bytes).value(), file_).value());
        case FileKind::scenario:
            if (!json_) {
                streams.out << "A scenario, which needs its definition: `reckon run DEFINITION SCENARIO` plays it.\n";
            }
            return;
        case FileKind::unknown:
            refuse("this is not a recording, a snapshot, a brain state, a definition or a scenario", file_);
        }
    }

    void show_snapshot(std::ostream& out, const Snapshot& snapshot) {
        if (json_) {
            write_heading(object_, snapshot);
            write_expectations(object_, snapshot);
            write_senses(object_, snapshot);
            write_state(object_, snapshot.before.state());
            return;
        }
        const std::vector<std::string> expected = transformed(snapshot.thought.active, [&](const Decision& decision) {
            return label(*snapshot.before.definition(), decision);
        });
        print_heading(out, snapshot);
        print_paragraph(out,
                        fmt::format("A snapshot that decides on {}. `reckon why` explains it.",
                                    expected.empty() ? "nothing" : listed(expected)),
                        2);
        if (!snapshot.expectations.empty()) {
            print_paragraph(out, fmt::format("As a test, it expects only that {}.", expectations_text(snapshot)), 2);
        }
        print_senses(out, snapshot);
        print_state(out, snapshot.before.state(), snapshot.before.definition().get());
    }

    void show_state(std::ostream& out, const BrainState& state) {
        if (json_) {
            write_state(object_, state);
            return;
        }
        out << fmt::format("The brain state of bot {} {}, with seed {}, after {}.\n", state.bot,
                           state.clock ? "at " + time_text(*state.clock) : "before its first think", state.seed,
                           counted(state.runs_started, "start"));
        print_state(out, state, nullptr);
    }

    void show_timeline(const Streams& streams, FileKind kind) {
        const Period period{parse_time("--from", from_).value_or(Period{}.from),
                            parse_time("--to", to_).value_or(Period{}.to)};
        if (period.from > period.to) {
            refuse(fmt::format("--from {} is later than --to {}", time_text(period.from), time_text(period.to)));
        }
        if (kind != FileKind::recording) {
            refuse("--bot, --from and --to are for a recording, and this is not one", file_);
        }
        const Recording recording = open(streams);
        const std::vector<Annotation> bots = list_shown_bots(recording);
        const Annotation& bot = pick_named(bots, bot_, "bot", file_);
        if (json_) {
            print_bot_thinks(streams.out, recording, bot.id, period);
        } else {
            print_bot_timeline(streams.out, recording, bot, period);
        }
    }

    std::string file_;
    std::string bot_;
    std::string from_;
    std::string to_;
    bool all_ = false;
    bool json_ = false;
    Json object_; ///< What `--json` prints.
    Exit exit_ = Exit::success;
};

} // namespace

std::unique_ptr<Command> make_show() {
    return std::make_unique<Show>();
}

} // namespace reckon::cli
