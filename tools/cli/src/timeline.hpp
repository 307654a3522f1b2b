#pragma once

#include <reckon/rules.hpp>
#include <reckon/scenario.hpp>

#include "table.hpp"

#include <iosfwd>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::cli {

/// Seconds with three decimals, so that a column of times lines up: `4.200s`.
std::string time_text(Time time);

/// What is odd about a think's input, a line each: NaN values, too many targets, and a time before the bot's latest.
std::vector<std::string> input_warnings(Time given, const Senses& senses, const Thought& thought);

/// `== 4.200s, SUBJECT: NOTE`, and a line for each warning.
void print_think_heading(std::ostream& out, Time time, std::string_view subject, std::string_view note,
                         std::span<const std::string> warnings);

/// `"NAME": how it is broken`, or why that is not known.
std::string played_rule_text(const Definition& definition, const BrokenRule& broken);

/// Prints what changes, as it happens. Its columns widen when a line needs more room than all before it.
class Timeline {
public:
    Timeline(DefinitionPtr definition, std::ostream& out);

    /// Widens the columns for a later line, so that they do not have to move when it is printed.
    void make_room_for(const ScenarioLine& line);

    /// Prints the think's starts and stops, the rules that it breaks, and any warning that the bot's last think did
    /// not have.
    void add(const ScenarioLine& line, const PlayedThink& played, std::span<const BrokenRule> rules);

    void print_summary();

private:
    /// What a bot's last think showed.
    struct Shown {
        std::vector<std::string> warnings;
        std::vector<std::string> claims;
        Time time = Time::min();
    };

    /// Notes the think's claims in `shown`, and returns a row for each stop, start and new claim.
    std::vector<Row> update_shown(const PlayedThink& played, Shown& shown) const;
    void make_room_for(const BehaviorSpec& behavior, std::optional<TargetId> target);
    void print(const Row& row);

    DefinitionPtr definition_;
    std::ostream& out_;
    std::vector<Column> columns_;
    std::optional<BotId> first_bot_;
    std::map<BotId, Shown> shown_;
    bool several_bots_ = false;
    bool titles_due_ = true;
    std::size_t thinks_ = 0;
    std::size_t starts_ = 0;
    std::size_t stops_ = 0;
    std::size_t asked_ = 0;
    std::size_t breaking_thinks_ = 0;
};

} // namespace reckon::cli
