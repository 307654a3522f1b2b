#include <reckon/definition_file.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/recording.hpp>

#include "attach_record.hpp"
#include "attachment.hpp"
#include "command.hpp"
#include "json.hpp"
#include "table.hpp"
#include "why_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

/// A bare number would be milliseconds elsewhere, and is more likely meant as seconds here, so it needs its unit.
Duration parse_length(const std::string& option, const std::string& word) {
    const Result<Duration> length = detail::parse_duration(word.empty() ? "10s" : word);
    if (!length || length.value() == Duration{}) {
        refuse(fmt::format("{} takes a duration such as 30s or 5m, not {}", option, detail::quote(word)));
    }
    return length.value();
}

void print_bot_list(std::ostream& out, const Attachment& server, const std::vector<LinkBot>& bots) {
    out << fmt::format("{}: {}, {}, {}\n", server.name(), counted(bots.size(), "bot"),
                       server.definition().pushed ? "a pushed definition" : "the host's own definition",
                       server.may_edit() ? "edits allowed" : "read-only");
    const std::vector<Row> rows = transformed(bots, [&](const LinkBot& bot) -> Row {
        return {std::to_string(bot.id), detail::printable(bot.name),
                bot.doing.empty() ? "nothing" : detail::printable(listed(bot.doing))};
    });
    print_section(out, {{"BOT", Align::right}, {"NAME"}, {"DOING"}}, rows);
}

Json bot_json(const LinkBot& bot) {
    return {{"bot", bot.id}, {"name", bot.name}, {"doing", bot.doing}};
}

Json error_json(const Error& error) {
    return {{"file", error.file},
            {"line", null_if_zero(error.line)},
            {"column", null_if_zero(error.column)},
            {"message", error.message}};
}

Json change_json(const LinkChange& change) {
    return {{"kind", to_string(change.kind)}, {"name", change.name}};
}

std::string refused_text(const std::string& bot, const std::string& cause) {
    return fmt::format("bot {} had a think refused: {}", bot, detail::printable(cause));
}

/// Why the bot's thinks were refused, if the recording has a refusal and no think of it. Otherwise null.
const std::string* cause_of_no_think(const Recording& recording, BotId bot) {
    for (const RecordedRefusal& refusal : recording.refusals()) {
        if (refusal.bot == bot && refusal.targets_left_out == 0 && recording.times(bot).empty()) {
            return &refusal.cause;
        }
    }
    return nullptr;
}

/// A server reads no file for a push, so a definition that includes others is sent as one text.
std::string text_to_push(const std::string& file) {
    const std::vector<DefinitionFile> files = read_definition_files(file).value();
    return files.size() == 1 ? files.front().bytes : to_toml(parse_definition(files).value()->spec());
}

class Attach final : public Command {
public:
    Usage usage() override {
        Usage usage{"attach",
                    "List a running server's bots, explain or record them, or push a definition",
                    {{"ADDRESS", &address_, "HOST:PORT, or a PORT on 127.0.0.1"},
                     {"--bot", &bots_, "Explain the next think of this bot, by id or name; may be repeated", "BOT"},
                     {"--record", &record_, "With --bot: record the bots' thinks in this file instead", "FILE"},
                     {"--for", &length_, "With --record: for this long (default 10s), or until Ctrl+C", "DURATION"},
                     {"--push", &push_, "First make the server use this definition", "DEFINITION"},
                     {"--revert", &revert_, "First make the server go back to its own definition"},
                     {"--definition", &definition_, "Print the definition that the server uses"},
                     {"--token-file", &token_file_, "The token (default $RECKON_TOKEN, or this user's own)", "FILE"},
                     {"--timeout", &timeout_, "The longest wait for an answer (default 10s)", "DURATION"},
                     {"--json", &json_, "Print a line of JSON for each result"}}};
        const std::vector<Argument> asking = question_.arguments();
        usage.arguments.insert(usage.arguments.begin() + 2, asking.begin(), asking.end());
        return usage;
    }

    Exit run(const Streams& streams) override {
        check_options();
        const Result<LinkAddress> address = parse_link_address(address_);
        if (!address) {
            refuse(address.errors().front().message);
        }
        const Duration length = parse_length("--for", length_);
        const Duration timeout = parse_length("--timeout", timeout_);
        const std::string pushed = push_.empty() ? std::string{} : text_to_push(push_);

        Attachment server{address.value(), token(), timeout};
        // Before any edit, so that a mistyped name changes nothing.
        const std::vector<Annotation> bots = bots_.empty() ? std::vector<Annotation>{} : server.pick(bots_);
        if (!bots.empty() && !revert_) {
            // The server says what is wrong with a definition that does not load.
            if (const auto next = parse_definition(push_.empty() ? server.definition().text : pushed, server.name())) {
                question_.check_names(*next.value(), push_.empty() ? server.name() : push_);
            }
        }
        const auto begin = [&] {
            if (revert_) {
                report_edit(streams.out, server, server.revert());
            } else if (!push_.empty()) {
                report_edit(streams.out, server, server.push(pushed, FileName{push_}));
            }
            server.watch(bots);
        };
        if (!record_.empty()) {
            report_recording(streams.out, server, record_stream(server, record_, length, streams.err, begin));
            return Exit::success;
        }
        begin();
        if (!bots.empty()) {
            explain(streams.out, server, bots);
        } else if (definition_) {
            print_definition(streams.out, server);
        } else if (!is_edit()) {
            list(streams.out, server);
        }
        return Exit::success;
    }

private:
    [[nodiscard]] bool is_edit() const { return revert_ || !push_.empty(); }

    void check_options() const {
        const auto forbid = [](bool is_wrong, const char* message) {
            if (is_wrong) {
                refuse(message);
            }
        };
        forbid(revert_ && !push_.empty(), "give --push or --revert, not both");
        forbid(definition_ && !bots_.empty(), "give --definition or --bot, not both");
        forbid(!record_.empty() && bots_.empty(), "--record needs --bot BOT");
        forbid(!length_.empty() && record_.empty(), "--for needs --record FILE");
        const bool explains = !bots_.empty() && record_.empty();
        forbid(question_.all && !explains, "--all needs --bot BOT, and no --record");
        forbid(!question_.behavior.empty() && !explains, "--not needs --bot BOT, and no --record");
        forbid(!question_.priority.empty() && !explains, "--priority needs --bot BOT, and no --record");
        question_.check();
        forbid(bots_.size() > limits::watched_bots, "--bot may be given 64 times at most");
        if (!record_.empty()) {
            check_replaceable(record_, FileKind::recording);
        }
    }

    [[nodiscard]] std::string token() const {
        return (token_file_.empty() ? read_link_token() : read_link_token(token_file_)).value();
    }

    void list(std::ostream& out, Attachment& server) const {
        const std::vector<LinkBot> bots = server.bots();
        if (json_) {
            print_json(out, {{"address", server.name()},
                             {"pushed", server.definition().pushed},
                             {"may_edit", server.may_edit()},
                             {"bots", json_array(bots, bot_json)}});
        } else {
            print_bot_list(out, server, bots);
        }
    }

    void print_definition(std::ostream& out, const Attachment& server) const {
        const LinkDefinition& definition = server.definition();
        // Parsed and written again, so that a server's raw bytes never reach the terminal.
        const std::string text = to_toml(parse_definition(definition.text, server.name()).value()->spec());
        if (json_) {
            print_json(out, {{"address", server.name()}, {"pushed", definition.pushed}, {"definition", text}});
        } else {
            out << text;
        }
    }

    void report_edit(std::ostream& out, const Attachment& server, const LinkVerdict& verdict) const {
        if (json_) {
            print_json(out, {{"address", server.name()},
                             {"edit", revert_ ? "revert" : "push"},
                             {"ok", static_cast<bool>(verdict.result)},
                             {"errors", json_array(verdict.result.errors(), error_json)},
                             {"changes", json_array(verdict.changes, change_json)}});
        }
        verdict.result.value();
        if (!json_) {
            out << (revert_ ? fmt::format("{} now uses the host's own definition\n", server.name())
                            : fmt::format("{} now uses {}; --revert undoes that\n", server.name(),
                                          detail::printable(push_)));
            for (const std::string& line : describe(verdict.changes)) {
                out << fmt::format("  It {}.\n", line);
            }
        }
        out.flush();
    }

    void explain(std::ostream& out, Attachment& server, const std::vector<Annotation>& bots) const {
        Recording recording{server.name()};
        server.follow(
            [&](std::string_view bytes) {
                recording.append(bytes).value();
                return std::none_of(bots.begin(), bots.end(), [&](const Annotation& bot) {
                    return recording.times(bot.id).empty() && cause_of_no_think(recording, bot.id) == nullptr;
                });
            },
            bots.size() == 1 ? fmt::format("bot {} to think", id_text(bots.front())) : "each of the bots to think");
        std::vector<Error> refusals;
        for (const Annotation& bot : bots) {
            if (const std::string* cause = cause_of_no_think(recording, bot.id)) {
                refusals.push_back({refused_text(id_text(bot), *cause), server.name()});
                continue;
            }
            out << (!json_ && (is_edit() || &bot != &bots.front()) ? "\n" : "");
            print_answer(out, recording.snapshot(bot.id, 0).value(), question_, json_, server.name());
        }
        Result<>{std::move(refusals)}.value();
    }

    void report_recording(std::ostream& out, const Attachment& server, const RecordedStream& recorded) const {
        if (json_) {
            const auto refusal_json = [](const auto& entry) -> Json {
                return {{"bot", entry.first}, {"cause", entry.second}};
            };
            print_json(out, {{"address", server.name()},
                             {"file", record_},
                             {"thinks", recorded.thinks},
                             {"lost", recorded.lost},
                             {"refused", json_array(recorded.refused, refusal_json)},
                             {"bytes", recorded.bytes},
                             {"ok", !recorded.cut_short}});
        } else {
            out << fmt::format("{}: {} in {}{}\n", detail::printable(record_), counted(recorded.thinks, "think"),
                               counted(recorded.bytes, "byte"),
                               recorded.lost == 0 ? "" : fmt::format("; the server left out {}", recorded.lost));
            for (const auto& [bot, cause] : recorded.refused) {
                out << "  " << refused_text(std::to_string(bot), cause) << '\n';
            }
        }
        if (recorded.cut_short) {
            refuse(recorded.cut_short->message + "; the recording ends there", server.name());
        }
    }

    std::string address_;
    std::vector<std::string> bots_;
    std::string record_;
    std::string length_;
    std::string push_;
    std::string token_file_;
    std::string timeout_;
    WhyQuestion question_;
    bool revert_ = false;
    bool definition_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_attach() {
    return std::make_unique<Attach>();
}

} // namespace reckon::cli
