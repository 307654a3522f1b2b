#include <reckon/definition_file.hpp>
#include <reckon/internal/output_file.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>
#include <reckon/recording.hpp>

#include "attach_record.hpp"
#include "attachment.hpp"
#include "command.hpp"
#include "explanation_text.hpp"
#include "snapshot_output.hpp"
#include "table.hpp"
#include "think_json.hpp"

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

/// A bare number would be milliseconds elsewhere, and is more likely meant as seconds here, so it needs its unit.
Duration parse_length(const std::string& option, const std::string& word) {
    const Result<Duration> length = detail::parse_duration(word.empty() ? "10s" : word);
    if (!length || length.value() == Duration{}) {
        refuse(option + " takes a duration such as 30s or 5m, not " + detail::quote(word));
    }
    return length.value();
}

void print_bot_list(std::ostream& out, const Attachment& server, const std::vector<LinkBot>& bots) {
    out << server.name() << ": " << counted(bots.size(), "bot") << ", "
        << (server.definition().pushed ? "a pushed definition" : "the host's own definition") << ", "
        << (server.may_edit() ? "edits allowed" : "read-only") << '\n';
    std::vector<Row> rows;
    rows.reserve(bots.size());
    for (const LinkBot& bot : bots) {
        rows.push_back({std::to_string(bot.id), detail::printable(bot.name),
                        bot.doing.empty() ? "nothing" : detail::printable(listed(bot.doing, bot.doing.size()))});
    }
    if (!rows.empty()) {
        out << '\n';
        print_table(out, {{"BOT", Align::right}, {"NAME"}, {"DOING"}}, rows, 2);
    }
}

void write_bot_list(JsonWriter& json, const Attachment& server, const std::vector<LinkBot>& bots) {
    json.field("pushed", server.definition().pushed).field("may_edit", server.may_edit()).key("bots").begin_list();
    for (const LinkBot& bot : bots) {
        json.begin_object().field("bot", bot.id).field("name", bot.name).key("doing").begin_list();
        for (const std::string& behavior : bot.doing) {
            json.value(behavior);
        }
        json.end().end();
    }
    json.end();
}

void write_verdict(JsonWriter& json, const LinkVerdict& verdict) {
    const auto known = [](std::uint32_t number) { return number == 0 ? std::nullopt : std::optional{number}; };
    json.field("ok", static_cast<bool>(verdict.result)).key("errors").begin_list();
    for (const Error& error : verdict.result.errors()) {
        json.begin_object().field("file", error.file).field("line", known(error.line));
        json.field("column", known(error.column)).field("message", error.message).end();
    }
    json.end().key("changes").begin_list();
    for (const LinkChange& change : verdict.changes) {
        json.begin_object().field("kind", to_string(change.kind)).field("name", change.name).end();
    }
    json.end();
}

std::string refused_text(const std::string& bot, const std::string& cause) {
    return "bot " + bot + " had a think refused: " + detail::printable(cause);
}

/// Why a bot that has not thought in the recording was refused. Null if it has thought, or has not tried.
const std::string* cause_of_no_think(const Recording& recording, BotId bot) {
    for (const RecordedRefusal& refusal : recording.refusals()) {
        if (refusal.bot == bot && refusal.targets_left_out == 0 && recording.times(bot).empty()) {
            return &refusal.cause;
        }
    }
    return nullptr;
}

class Attach final : public Command {
public:
    Usage usage() override {
        return {"attach",
                "List a running server's bots, explain or record them, or push a definition",
                {{"ADDRESS", &address_, "HOST:PORT, or a PORT on 127.0.0.1"},
                 {"--bot", &bots_, "Explain the next think of this bot, by id or name; may be repeated", "BOT"},
                 {"--all", &all_, "With --bot: show every target, obstacle and consideration"},
                 {"--record", &record_, "With --bot: record the bots' thinks in this file instead", "FILE"},
                 {"--for", &length_, "With --record: for this long (default 10s), or until Ctrl+C", "DURATION"},
                 {"--push", &push_, "First make the server use this definition", "DEFINITION"},
                 {"--revert", &revert_, "First make the server go back to its own definition"},
                 {"--definition", &definition_, "Print the definition that the server uses"},
                 {"--token-file", &token_file_, "The token (default $RECKON_TOKEN, or this user's own)", "FILE"},
                 {"--timeout", &timeout_, "The longest wait for an answer (default 10s)", "DURATION"},
                 {"--json", &json_, "Print a line of JSON for each result"}}};
    }

    Exit run(const Streams& streams) override {
        check_options();
        const Result<LinkAddress> address = parse_link_address(address_);
        if (!address) {
            refuse(address.errors().front().message);
        }
        const Duration length = parse_length("--for", length_);
        const Duration patience = parse_length("--timeout", timeout_);
        const std::string pushed = push_.empty() ? std::string{} : read_definition_bytes(push_).value();

        Attachment server{address.value(), token(), patience};
        // Before any edit, so that a mistyped name changes nothing.
        const std::vector<Annotation> bots = bots_.empty() ? std::vector<Annotation>{} : server.pick(bots_);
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
        forbid(all_ && (bots_.empty() || !record_.empty()), "--all needs --bot BOT, and no --record");
        forbid(bots_.size() > limits::watched_bots, "--bot may be given 64 times at most");
        if (!record_.empty()) {
            check_replaceable(record_, FileKind::recording);
        }
    }

    [[nodiscard]] std::string token() const {
        return (token_file_.empty() ? read_link_token() : read_link_token(token_file_)).value();
    }

    static JsonWriter begin_json(const Attachment& server) {
        JsonWriter json;
        json.begin_object().field("address", server.name());
        return json;
    }

    void list(std::ostream& out, Attachment& server) const {
        const std::vector<LinkBot> bots = server.bots();
        if (json_) {
            JsonWriter json = begin_json(server);
            write_bot_list(json, server, bots);
            out << json.end().text() << '\n';
        } else {
            print_bot_list(out, server, bots);
        }
    }

    void print_definition(std::ostream& out, const Attachment& server) const {
        const LinkDefinition& definition = server.definition();
        // Written again from what it says, so that a server's bytes never reach the terminal as they are.
        const std::string text = to_toml(parse_definition(definition.text, server.name()).value()->spec());
        if (json_) {
            out << begin_json(server).field("pushed", definition.pushed).field("definition", text).end().text() << '\n';
        } else {
            out << text;
        }
    }

    void report_edit(std::ostream& out, const Attachment& server, const LinkVerdict& verdict) const {
        if (json_) {
            JsonWriter json = begin_json(server);
            write_verdict(json.field("edit", std::string_view{revert_ ? "revert" : "push"}), verdict);
            out << json.end().text() << '\n';
        }
        verdict.result.value();
        if (!json_) {
            out << server.name() << " now uses "
                << (revert_ ? "the host's own definition" : detail::printable(push_) + "; --revert undoes that")
                << '\n';
            for (const std::string& line : describe(verdict.changes)) {
                out << "  It " << line << ".\n";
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
            (bots.size() == 1 ? "bot " + id_text(bots.front()) : "each of the bots") + " to think");
        Workspace workspace;
        std::vector<Error> refusals;
        for (const Annotation& bot : bots) {
            if (const std::string* cause = cause_of_no_think(recording, bot.id)) {
                refusals.push_back({refused_text(id_text(bot), *cause), server.name()});
                continue;
            }
            const Snapshot snapshot = recording.snapshot(bot.id, 0).value();
            const Explanation explanation = snapshot.before.explain(snapshot.now, snapshot.senses, workspace);
            if (json_) {
                JsonWriter json;
                write_heading(json.begin_object(), snapshot);
                write_candidates(json, explanation);
                out << json.end().text() << '\n';
            } else {
                out << (is_edit() || &bot != &bots.front() ? "\n" : "");
                print_heading(out, snapshot);
                print_explanation(out, explanation, snapshot.senses, all_ ? Detail::all : Detail::brief);
                print_target_names(out, snapshot);
            }
        }
        Result<>{std::move(refusals)}.value();
    }

    void report_recording(std::ostream& out, const Attachment& server, const RecordedStream& recorded) const {
        if (json_) {
            JsonWriter json = begin_json(server);
            json.field("file", record_).field("thinks", recorded.thinks).field("lost", recorded.lost);
            json.key("refused").begin_list();
            for (const auto& [bot, cause] : recorded.refused) {
                json.begin_object().field("bot", bot).field("cause", cause).end();
            }
            out << json.end().field("bytes", recorded.bytes).field("ok", !recorded.cut_short).end().text() << '\n';
        } else {
            out << detail::printable(record_) << ": " << counted(recorded.thinks, "think") << " in "
                << counted(recorded.bytes, "byte")
                << (recorded.lost == 0 ? "" : "; the server left out " + std::to_string(recorded.lost)) << '\n';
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
    bool all_ = false;
    bool revert_ = false;
    bool definition_ = false;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_attach() {
    return std::make_unique<Attach>();
}

} // namespace reckon::cli
