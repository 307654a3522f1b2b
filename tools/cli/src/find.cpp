#include <reckon/find.hpp>

#include <reckon/internal/pick_think.hpp>

#include "command.hpp"
#include "diff_output.hpp"
#include "json.hpp"
#include "progress.hpp"
#include "table.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace reckon::cli {
namespace {

StopReason parse_stop_reason(const std::string& word) {
    std::vector<std::string> words;
    for (auto i = 0U; i <= static_cast<unsigned>(StopReason::interrupted); ++i) {
        const auto reason = static_cast<StopReason>(i);
        if (detail::same_word(word, words.emplace_back(to_string(reason)))) {
            return reason;
        }
    }
    refuse(fmt::format("--reason cannot be {}; it is one of {}", detail::quote(word), listed(words)));
}

void write_found_target(Json& json, const std::optional<Party>& target) {
    json["target"] = target ? Json(target->id) : Json();
    if (target && target->is_position) {
        json["position"] = Json::array({position_of(target->id).x, position_of(target->id).y});
    } else if (target && !target->name.empty()) {
        json["target_name"] = target->name;
    }
}

Json found_decision_json(const FoundDecision& decision) {
    Json json = {{"behavior", decision.behavior}};
    write_found_target(json, decision.target);
    if (!decision.step.empty()) {
        json["type"] = decision.step;
    }
    return json;
}

Json match_json(const SearchMatch& match) {
    Json json = {{"event", to_string(match.kind)},
                 {"t", match.time},
                 {"bot", match.bot ? Json(match.bot->id) : Json()},
                 {"bot_name", null_if_empty(match.bot.value_or(Party{}).name)},
                 {"think", match.think ? Json(match.think->position) : Json()},
                 {"think_t", match.think ? Json(match.think->time) : Json()},
                 {"thinks", match.thinks},
                 {"until", match.until},
                 {"name", null_if_empty(match.name)}};
    write_found_target(json, match.target);
    if (!match.step.empty()) {
        json["type"] = match.step;
    }
    json["reason"] = match.reason ? Json(to_string(*match.reason)) : Json();
    json["text"] = null_if_empty(match.text);
    json["values"] = null_if_empty(match.values);
    json["active"] = match.think ? json_array(match.think->active, found_decision_json) : Json();
    return json;
}

Json search_end_json(const SearchEnd& end) {
    const auto unjudged_json = [](const UnjudgedThinks& group) {
        return Json{{"lacking", null_if_empty(group.lacking)}, {"cause", group.cause}, {"thinks", group.thinks}};
    };
    return {{"event", "end"},
            {"matches", end.matches},
            {"thinks", end.thinks},
            {"stopped", end.stopped},
            {"unjudged", json_array(end.unjudged, unjudged_json)},
            {"warnings", end.warnings},
            {"damage", end.damage ? Json(end.damage->message) : Json()}};
}

/// Prints each match as it comes, so a column can only widen.
class MatchTable {
public:
    explicit MatchTable(std::ostream& out) : out_(out) {}

    void add(const SearchMatch& match) {
        const std::string moment =
            match.bot && match.think ? fmt::format("--bot {} --think {}", match.bot->id, match.think->position) : "";
        const Row row{time_text(match.time), moment, describe(match)};
        const bool is_first = columns_.back().width == 0;
        columns_[0].width = std::max(columns_[0].width, row[0].size());
        columns_[1].width = std::max(columns_[1].width, row[1].size());
        columns_[2].width = rest_of_page(std::span{columns_}.first(2));
        if (is_first) {
            print_row(out_, columns_, transformed(columns_, [](const Column& column) { return column.title; }), 0);
        }
        print_row(out_, columns_, row, 0);
    }

    void print_summary(const SearchEnd& end) {
        out_ << (end.matches > 0 ? "\n" : "");
        const std::string matches = end.matches > 0 ? counted(end.matches, "match", "matches") : "No match";
        out_ << (end.stopped ? fmt::format("Stopped after {}.\n", matches)
                             : fmt::format("{} in a recording of {}.\n", matches, counted(end.thinks, "think")));
        for (const UnjudgedThinks& group : end.unjudged) {
            print_paragraph(out_,
                            fmt::format("{} could not be judged: {}.", counted(group.thinks, "think"), group.cause), 0);
        }
    }

private:
    std::ostream& out_;
    std::vector<Column> columns_{{"TIME", Align::right, 8}, {"MOMENT", Align::left, 20}, {"WHAT"}};
};

class FindCommand final : public Command {
public:
    Usage usage() override {
        return {"find",
                "List the moments of a recording that match events and a formula",
                {{"RECORDING", &file_, "The recording"},
                 {"--starts", &search_.starts, "Starts of this behavior or type, or of `any`", "NAME"},
                 {"--stops", &search_.stops, "Its stops", "NAME"},
                 {"--runs", &search_.runs, "Thinks in a row in which it runs", "NAME"},
                 {"--breaks", &search_.breaks, "Thinks in a row that break this rule, or `any`", "RULE"},
                 {"--mark", &search_.marks, "The host's marks of this name, or `any`", "NAME"},
                 {"--if", &conditions_, "Only where this holds: \"target.distance < 100\"", "FORMULA"},
                 {"--group", &search_.group, "The group of the formula's target, if that is unclear", "NAME"},
                 {"--reason", &reasons_, "Only stops for this reason, such as failed", "REASON"},
                 {"--text", &search_.text, "Only marks with this in their text", "TEXT"},
                 {"--before", &before_, "Take a mark's think from this much earlier: 2s", "TIME"},
                 {"--bot", &search_.bots, "Only the bot with this id or name", "BOT"},
                 {"--from", &from_, "Only from this time on: 12500 or 12.5s", "TIME"},
                 {"--to", &to_, "Only up to this time", "TIME"},
                 {"--definition", &definition_, "Read the formula and the rules with this definition", "FILE"},
                 {"--limit", &limit_, "Stop after this many matches", "N"},
                 {"--json", &json_, "Print one line of JSON for each match, and one at the end"}}};
    }

    Exit run(const Streams& streams) override {
        complete_search();
        ProgressLine progress{streams.err, "Searching"};
        MatchTable table{streams.out};
        std::uint64_t shown = 0;
        const auto show = [&](const SearchMatch& match) {
            progress.clear();
            if (json_) {
                print_json(streams.out, match_json(match));
            } else {
                table.add(match);
            }
            return ++shown < limit_ && streams.out;
        };
        const auto advance = [&](std::uint64_t done, std::uint64_t total) {
            streams.out.flush();
            return progress.update(done, total);
        };
        const Result<SearchEnd> result = find_moments(std::filesystem::path{file_}, search_, {show, advance});
        progress.clear();
        if (!result) {
            throw_bad_result(transformed(result.errors(), with_option));
        }
        const SearchEnd& end = result.value();
        if (json_) {
            print_json(streams.out, search_end_json(end));
        } else {
            table.print_summary(end);
        }
        streams.out.flush();
        for (const std::string& warning : end.warnings) {
            streams.err << "warning: " << warning << '\n';
        }
        warn_of_damage(streams.err, end.damage);
        return end.damage ? Exit::bad_input : Exit::success;
    }

private:
    void complete_search() {
        if (limit_ == 0) {
            refuse("--limit must be at least 1");
        }
        // An empty one is more likely a shell's unset variable than a wish for everything.
        if (conditions_.size() > 1 || (conditions_.size() == 1 && conditions_.front().empty())) {
            refuse(R"(--if takes one formula; join conditions with "and" or "or")");
        }
        search_.condition = conditions_.empty() ? "" : conditions_.front();
        search_.reasons = transformed(reasons_, parse_stop_reason);
        search_.from = parse_time("--from", from_);
        search_.to = parse_time("--to", to_);
        search_.before = parse_time("--before", before_).value_or(Duration{});
        search_.definition = definition_.empty() ? nullptr : load_definition_argument(definition_);
    }

    /// An error in the search names the command in place of a file.
    static Error with_option(Error error) {
        if (error.file.empty()) {
            error.message.insert(0, error.offset ? fmt::format("reckon: --if, column {}: ", *error.offset + 1)
                                                 : std::string{"reckon: "});
            error.offset.reset();
        }
        return error;
    }

    Search search_;
    std::string file_;
    std::vector<std::string> conditions_;
    std::vector<std::string> reasons_;
    std::string before_;
    std::string from_;
    std::string to_;
    std::string definition_;
    std::uint64_t limit_ = UINT64_MAX;
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> make_find() {
    return std::make_unique<FindCommand>();
}

} // namespace reckon::cli
