#include "timeline.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <utility>

namespace reckon::cli {
namespace {

enum TimelineColumn : std::uint8_t {
    time_column,
    bot_column,
    event_column,
    decision_column,
    detail_column,
    note_column
};

constexpr std::size_t widest_decision = 40;

void widen(Column& column, std::string_view cell) {
    column.width = std::max({column.width, display_width(cell), display_width(column.title)});
}

} // namespace

std::string time_text(Time time) {
    const std::int64_t ms = time.count();
    const std::uint64_t size = ms < 0 ? 0 - static_cast<std::uint64_t>(ms) : static_cast<std::uint64_t>(ms);
    return fmt::format("{}{}.{:03}s", ms < 0 ? "-" : "", size / 1000, size % 1000);
}

std::vector<std::string> input_warnings(Time given, const Senses& senses, const Thought& thought) {
    std::vector<std::string> warnings;
    if (thought.time != given) {
        warnings.push_back("the clock went back, so this think counts as " + time_text(thought.time));
    }
    if (thought.targets_left_out > 0) {
        warnings.push_back(fmt::format("a group has more than {} targets, so {} left out", limits::targets,
                                       counted(thought.targets_left_out, "is", "are")));
    }
    if (const std::vector<std::string> labels = nan_inputs(senses); !labels.empty()) {
        warnings.push_back(listed(labels, 4) + (labels.size() == 1 ? " is NaN" : " are NaN"));
    }
    return warnings;
}

void print_think_heading(std::ostream& out, Time time, std::string_view subject, std::string_view note,
                         std::span<const std::string> warnings) {
    print_paragraph(
        out, fmt::format("== {}, {}{}", time_text(time), subject, note.empty() ? "" : ": " + detail::printable(note)),
        0);
    for (const std::string& warning : warnings) {
        print_paragraph(out, fmt::format("Warning: {}.", warning), body_indent);
    }
}

std::string played_rule_text(const Definition& definition, const BrokenRule& broken) {
    const std::string name = detail::quote(definition.resolved().rules[broken.rule].name);
    return broken.lacking.empty() ? fmt::format("{}: {}", name, broken.text)
                                  : fmt::format("the rule {} cannot be judged without a value for {}", name,
                                                detail::printable(broken.lacking));
}

Timeline::Timeline(DefinitionPtr definition, std::ostream& out)
    : definition_(std::move(definition)), out_(out),
      columns_{{"TIME", Align::right}, {"BOT", Align::right},          {"EVENT"},
               {"DECISION"},           {"SCORE/REASON", Align::right}, {"NOTE"}} {
    widen(columns_[time_column], "00.000s");
    widen(columns_[event_column], {});
    widen(columns_[detail_column], {});
    for (const BehaviorSpec& behavior : definition_->resolved().behaviors) {
        const bool is_position = detail::has_positions(*definition_, definition_->behavior(behavior.name).value());
        const TargetId typical = is_position ? position_id({-10, -10}) : 10;
        make_room_for(behavior, behavior.targets.empty() ? std::nullopt : std::optional{typical});
    }
}

void Timeline::make_room_for(const ScenarioLine& line) {
    widen(columns_[time_column], time_text(line.time));
    first_bot_ = first_bot_.value_or(line.bot);
    if (line.bot != first_bot_) {
        titles_due_ = titles_due_ || !several_bots_;
        several_bots_ = true;
        widen(columns_[bot_column], std::to_string(std::max(line.bot, *first_bot_)));
    }
    for (const auto& [group, targets] : line.targets) {
        const auto width = [&, owner = group](const ScenarioTarget& target) {
            return detail::target_text(*definition_, owner, target.id).size();
        };
        const auto widest = std::ranges::max_element(targets, {}, width);
        for (const BehaviorSpec& behavior : definition_->resolved().behaviors) {
            if (widest != targets.end() && behavior.targets == definition_->name(group)) {
                make_room_for(behavior, widest->id);
            }
        }
    }
}

void Timeline::make_room_for(const BehaviorSpec& behavior, std::optional<TargetId> target) {
    Decision decision{.behavior = definition_->behavior(behavior.name).value(), .target = target};
    for (; decision.step < std::max<std::size_t>(behavior.steps.size(), 1); ++decision.step) {
        widen(columns_[decision_column], label(*definition_, decision));
    }
}

std::vector<Row> Timeline::update_shown(const PlayedThink& played, Shown& shown) const {
    std::vector<Row> rows;
    const auto add_row = [&](const char* event, std::string subject, std::string_view detail) {
        rows.push_back({"", "", event, std::move(subject), std::string{detail}, ""});
    };
    for (const Stop& stop : played.thought.stopped) {
        add_row("stop", label(*definition_, stop.decision), to_string(stop.reason));
    }
    for (const Decision& decision : played.thought.started) {
        add_row("start", label(*definition_, decision), score_text(decision.score));
    }
    std::vector<std::string> claims;
    for (const ClaimRequest& request : played.thought.claims) {
        claims.push_back(label(*definition_, request.behavior, request.target));
        if (std::find(shown.claims.begin(), shown.claims.end(), claims.back()) == shown.claims.end()) {
            add_row("claim", claims.back(), score_text(request.score));
        }
    }
    shown.claims = std::move(claims);
    return rows;
}

void Timeline::add(const ScenarioLine& line, const PlayedThink& played, std::span<const BrokenRule> rules) {
    make_room_for(line);
    ++thinks_;
    starts_ += played.thought.started.size();
    stops_ += played.thought.stopped.size();
    asked_ += played.asked.size();

    Shown& shown = shown_[line.bot];
    std::vector<Row> rows = update_shown(played, shown);
    if (!rows.empty()) {
        rows.front()[note_column] = detail::printable(line.note);
    }
    std::vector<std::string> warnings = input_warnings(line.time, played.senses, played.thought);
    if (played.thought.time < std::exchange(shown.time, played.thought.time)) {
        warnings.insert(warnings.begin(), "the clock went back, so the bot carries on from " + time_text(shown.time));
    }
    const std::size_t changes = rows.size();
    for (const BrokenRule& broken : rules) {
        if (broken.lacking.empty()) {
            rows.push_back({"", "", "break", played_rule_text(*definition_, broken)});
        } else {
            warnings.push_back(played_rule_text(*definition_, broken));
        }
    }
    breaking_thinks_ += rows.size() > changes ? 1U : 0U;
    for (const std::string& warning : warnings) {
        if (std::find(shown.warnings.begin(), shown.warnings.end(), warning) == shown.warnings.end()) {
            rows.push_back({"", "", "warn", warning});
        }
    }
    shown.warnings = std::move(warnings);
    if (!rows.empty()) {
        rows.front()[time_column] = time_text(line.time);
        rows.front()[bot_column] = std::to_string(line.bot);
    }
    for (const Row& row : rows) {
        print(row);
    }
}

void Timeline::print(const Row& row) {
    std::vector<Column> columns = columns_;
    columns[decision_column].width = std::min(columns[decision_column].width, widest_decision);
    // The row's last cell gets the rest of the page.
    const auto lay_out = [&](const Row& cells) {
        std::vector<Column> used(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(cells.size()));
        used.back().width = rest_of_page(std::span{used}.first(used.size() - 1));
        print_row(out_, used, cells, 0);
    };
    if (std::exchange(titles_due_, false)) {
        Row titles;
        for (const Column& column : columns) {
            titles.push_back(column.title);
        }
        lay_out(titles);
    }
    lay_out(row);
}

void Timeline::print_summary() {
    out_ << (titles_due_ ? "" : "\n") << counted(thinks_, "think");
    if (several_bots_) {
        out_ << " of " << counted(shown_.size(), "bot");
    }
    out_ << fmt::format(", {}, {}", counted(starts_, "start"), counted(stops_, "stop"));
    if (asked_ > 0) {
        out_ << fmt::format(", {} asked", counted(asked_, "lazy input"));
    }
    if (breaking_thinks_ > 0) {
        out_ << fmt::format("; {} a rule", counted(breaking_thinks_, "think breaks", "thinks break"));
    }
    out_ << '\n';
}

} // namespace reckon::cli
