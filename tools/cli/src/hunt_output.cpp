#include "hunt_output.hpp"

#include <reckon/files.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <ostream>
#include <sstream>

namespace reckon::cli {
namespace {

constexpr std::size_t obstacles_shown = 3;

const std::string& rule_name(const HuntReport& report, std::size_t rule) {
    return report.definition->spec().rules[rule].name;
}

/// The rule's name in letters, digits and `_`.
std::string file_stem_of(const HuntReport& report, std::size_t rule) {
    std::string stem;
    for (const char letter : rule_name(report, rule).substr(0, 60)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9')) {
            stem += letter;
        } else if (letter != '\'' && !stem.empty() && stem.back() != '_') {
            stem += '_';
        }
    }
    stem.erase(stem.find_last_not_of('_') + 1);
    return stem.empty() ? fmt::format("rule_{}", rule + 1) : stem;
}

bool has_contents(const std::filesystem::path& file, const std::string& text) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored) || std::filesystem::file_size(file, ignored) != text.size()) {
        return false;
    }
    std::ifstream in{file, std::ios::binary};
    return std::equal(text.begin(), text.end(), std::istreambuf_iterator<char>{in}, std::istreambuf_iterator<char>{});
}

Result<std::string> save_beside(const std::filesystem::path& wanted, const std::string& text) {
    std::error_code ignored; // Writing the file then fails, and gives the cause.
    std::filesystem::create_directories(wanted.parent_path(), ignored);
    std::filesystem::path file = wanted;
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(file, ignored)); ++number) {
        if (has_contents(file, text)) {
            return detail::path_text(file);
        }
        file.replace_filename(wanted.stem()) += fmt::format("-{}", number);
        file += wanted.extension();
    }
    if (const Result<> written = replace_file(file, text); !written) {
        return written.errors();
    }
    return detail::path_text(file);
}

void print_at_rule(std::ostream& out, const HuntReport& report, std::size_t rule, std::string message) {
    Error located = report.rule_locations[rule];
    located.message = std::move(message);
    out << to_string(located) << '\n';
}

void print_break(std::ostream& out, const HuntReport& report, std::size_t position) {
    const RuleBreak& found = report.found.breaks[position];
    print_at_rule(out, report, found.rule,
                  fmt::format("rule {} is broken: {}", detail::quote(rule_name(report, found.rule)), found.text));
    // A line is never wrapped, so that it can be copied to a file.
    std::istringstream lines{found.scenario};
    for (std::string line; std::getline(lines, line);) {
        out << std::string(body_indent, ' ') << line << '\n';
    }
    if (position < report.saved.size()) {
        out << fmt::format("Saved as {}.\n", detail::printable(report.saved[position]));
    }
    out << '\n';
}

void print_losers(std::ostream& out, const std::vector<NeverWins>& losers) {
    std::vector<Row> rows;
    for (const NeverWins& loser : losers) {
        for (std::size_t i = 0; i < std::min(obstacles_shown, loser.blockers.size()); ++i) {
            rows.push_back({i == 0 ? detail::printable(loser.behavior) : "",
                            fmt::format("{:.0f}%", 100 * loser.blockers[i].share), describe(loser.blockers[i])});
        }
    }
    out << fmt::format("The hunt could not make {} win:\n", counted(losers.size(), "behavior"));
    print_table(out, {{"BEHAVIOR"}, {"ATTEMPTS", Align::right}, {"STOPPED BY"}}, rows, body_indent);
    out << '\n';
}

std::string effort_text(const HuntReport& report) {
    const Hunt& found = report.found;
    std::string text = fmt::format("The hunt played {} in {}, with seed {}.", counted(found.thinks, "think"),
                                   counted(found.scenarios, "scenario"), report.seed);
    if (found.breaks.size() < report.rule_locations.size() || !found.never_win.empty()) {
        text += " It is a search, not a proof.";
    }
    std::vector<std::string> left;
    if (found.rules_left > 0) {
        left.push_back(counted(found.rules_left, "rule"));
    }
    if (found.behaviors_left > 0) {
        left.push_back(counted(found.behaviors_left, "behavior"));
    }
    if (!left.empty()) {
        text += fmt::format(" That was too few for {}: raise --thinks.",
                            left.size() == 1 ? left[0] : left[0] + " and " + left[1]);
    }
    return text;
}

} // namespace

Result<> save_scenarios(HuntReport& report, const std::string& path) {
    std::error_code ignored;
    const std::filesystem::path given{path};
    const bool is_folder = !given.has_filename() || std::filesystem::is_directory(given, ignored);
    if (path == "-" || path == "/dev/stdout" || std::filesystem::is_other(given, ignored)) {
        return Error{"reckon: --save needs the name of a file or a folder, not " + detail::printable(path)};
    }
    for (const RuleBreak& found : report.found.breaks) {
        const Result<std::string> file =
            save_beside(is_folder ? given / (file_stem_of(report, found.rule) + ".jsonl") : given, found.scenario);
        if (!file) {
            return file.errors();
        }
        report.saved.push_back(file.value());
    }
    return {};
}

void print_hunt(std::ostream& out, const HuntReport& report) {
    const Hunt& found = report.found;
    for (const std::size_t rule : found.never_applied) {
        print_at_rule(out, report, rule,
                      fmt::format("note: the hunt could not make the condition of rule {} hold",
                                  detail::quote(rule_name(report, rule))));
    }
    for (std::size_t position = 0; position < found.breaks.size(); ++position) {
        print_break(out, report, position);
    }
    if (!found.never_win.empty()) {
        print_losers(out, found.never_win);
    }
    if (found.thinks > 0 && (!report.rule_locations.empty() || !found.never_win.empty() || found.behaviors_left > 0)) {
        print_paragraph(out, effort_text(report), 0);
    }
}

Json hunt_json(const HuntReport& report) {
    const Hunt& found = report.found;
    const auto rule_json = [&](std::size_t rule) -> Json {
        const Error& location = report.rule_locations[rule];
        return {{"rule", rule_name(report, rule)},
                {"file", location.file},
                {"line", null_if_zero(location.line)},
                {"column", null_if_zero(location.column)}};
    };
    Json breaks = Json::array();
    for (const RuleBreak& each : found.breaks) {
        Json json = rule_json(each.rule);
        json["message"] = each.text;
        json["scenario"] = each.scenario;
        json["saved"] = breaks.size() < report.saved.size() ? Json(report.saved[breaks.size()]) : Json();
        breaks.push_back(std::move(json));
    }
    const auto obstacle_json = [](const Blocker& blocker) -> Json {
        return {{"result", blocker.verdict ? to_string(*blocker.verdict) : "no_targets"},
                {"cause", null_if_empty(blocker.cause)},
                {"share", static_cast<float>(blocker.share)}};
    };
    const auto loser_json = [&](const NeverWins& loser) -> Json {
        return {{"behavior", loser.behavior}, {"blockers", json_array(loser.blockers, obstacle_json)}};
    };
    return {{"seed", report.seed},
            {"thinks", found.thinks},
            {"scenarios", found.scenarios},
            {"broken", std::move(breaks)},
            {"never_applied", json_array(found.never_applied, rule_json)},
            {"never_win", json_array(found.never_win, loser_json)},
            {"rules_left", found.rules_left},
            {"behaviors_left", found.behaviors_left}};
}

} // namespace reckon::cli
