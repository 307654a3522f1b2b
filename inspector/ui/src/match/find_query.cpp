#include "match/find_query.hpp"

#include <reckon/internal/text.hpp>

#include "match/find_vocabulary.hpp"
#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

namespace reckon::ui {
namespace {

constexpr std::string_view query_separators = " ,";

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view first_query_word(std::string_view words) {
    return words.substr(0, words.find_first_of(query_separators));
}

std::string_view past_separators(std::string_view words) {
    return words.substr(std::min(words.find_first_not_of(query_separators), words.size()));
}

bool begins_with_phrase(std::string_view words, std::string_view phrase) {
    return words.starts_with(phrase) && first_query_word(words.substr(phrase.size())).empty();
}

/// `a`, `a, b or c`, `a, b, c or 5 more`.
std::string alternatives_text(std::vector<std::string> names) {
    constexpr std::size_t most = 6;
    if (const std::size_t count = names.size(); count > most) {
        names.resize(most);
        names.back() = fmt::format("{} more", count - most + 1);
    }
    const std::string last = std::move(names.back());
    names.pop_back();
    return names.empty() ? last : joined(names) + " or " + last;
}

/// It throws `BadResult`.
class QueryReader {
public:
    QueryReader(std::string_view words, const Recording& recording, const DefinitionPtr& edited)
        : words_(words), lower_(lower_case(std::string{words})), recording_(recording), edited_(edited),
          names_(searchable_names(recording, *edited)) {}

    FindQuery read() && {
        for (skip(0); !rest().empty();) {
            take_next();
        }
        choose_events();
        choose_definition();
        narrow();
        explain();
        return std::move(query_);
    }

private:
    using Names = std::vector<const SearchableName*>;

    [[noreturn]] static void refuse(std::string message) { throw_bad_result({Error{std::move(message)}}); }

    [[nodiscard]] std::string_view rest() const { return std::string_view{lower_}.substr(at_); }
    [[nodiscard]] std::string as_typed(std::size_t length) const { return std::string{words_.substr(at_, length)}; }
    void skip(std::size_t length) { at_ = lower_.size() - past_separators(rest().substr(length)).size(); }

    /// Those that pass the test and are of the sort that the previous word announced, or else of the first sort.
    template <class Test> [[nodiscard]] Names names_where(std::optional<NameSort> announced, const Test& test) const {
        Names found;
        for (const SearchableName& name : names_) {
            if (test(name)) {
                found.push_back(&name);
            }
        }
        const auto is_announced = [&](const SearchableName* name) { return name->sort == announced; };
        if (std::ranges::any_of(found, is_announced)) {
            std::erase_if(found, [&](const SearchableName* name) { return !is_announced(name); });
        } else if (!found.empty()) {
            const NameSort last = std::max(found.front()->sort, NameSort::mark);
            std::erase_if(found, [&](const SearchableName* name) { return name->sort > last; });
        }
        return found;
    }

    /// A name may have spaces, so the longest counts.
    [[nodiscard]] Names whole_names(std::optional<NameSort> announced) const {
        std::size_t longest = 0;
        for (const SearchableName& name : names_) {
            longest = begins_with_phrase(rest(), name.key) ? std::max(longest, name.key.size()) : longest;
        }
        return names_where(announced,
                           [&](const SearchableName& name) { return name.key == rest().substr(0, longest); });
    }

    void take_next() {
        const std::optional<NameSort> announced = std::exchange(announced_, std::nullopt);
        const Names whole = whole_names(announced);
        const std::string_view word = first_query_word(rest());
        const std::size_t length = whole.empty() ? word.size() : whole.front()->key.size();
        const bool is_input = !whole.empty() && whole.front()->sort == NameSort::input;
        if (whole.empty() && word == "if") {
            skip(length);
            take_formula();
        } else if (whole.empty() && word.starts_with('"')) {
            take_quoted_text();
        } else if (is_formula_next(whole.empty() ? word : "", length, is_input)) {
            take_formula();
        } else if (announced == NameSort::target) {
            take_target(whole, length);
        } else if (!whole.empty() && !is_input) {
            take_names(whole, length);
        } else if (!take_keyword(word) && !take_times(word)) {
            take_part(word, announced, is_input);
        }
    }

    /// A formula needs no `if` where it can be nothing else.
    [[nodiscard]] bool is_formula_next(std::string_view unknown_word, std::size_t length, bool is_input) const {
        constexpr std::string_view signs = "<>=(";
        return past_separators(rest().substr(length)).find_first_of("<>=!+-*/") == 0 || unknown_word == "not" ||
               unknown_word.starts_with("target.") || unknown_word.find_first_of(signs) != std::string_view::npos ||
               (is_input && rest().find_first_of(signs) != std::string_view::npos);
    }

    void take_formula() {
        query_.formula_at = at_;
        query_.search.condition = as_typed(rest().size());
        at_ = lower_.size();
    }

    void take_quoted_text() {
        const std::size_t end = std::min(rest().find('"', 1), rest().size());
        query_.search.text = as_typed(end).substr(1);
        wants_marks_ = true;
        skip(std::min(end + 1, rest().size()));
    }

    void take_target(const Names& whole, std::size_t length) {
        const NameSort sort = whole.empty() ? NameSort::input : whole.front()->sort;
        const bool has_id = sort == NameSort::bot && whole.front()->key.find(" #") != std::string::npos;
        target_as_typed_ = as_typed(length);
        query_.target = has_id ? std::to_string(whole.front()->bots.front()) : lower_case(target_as_typed_);
        query_.is_whole_name = sort == NameSort::bot || sort == NameSort::target;
        skip(length);
    }

    void take_names(const Names& names, std::size_t length) {
        if (names.front()->sort == NameSort::target) {
            take_target(names, length);
            return;
        }
        for (const SearchableName* name : names) {
            if (std::ranges::find(taken_, name) == taken_.end()) {
                taken_.push_back(name);
            }
        }
        skip(length);
    }

    bool take_keyword(std::string_view word) {
        const auto announce = [&](bool& wanted, NameSort sort) {
            wanted = true;
            announced_ = sort;
        };
        if (is_among(word, {"start", "starts", "started"})) {
            announce(wants_starts_, NameSort::behavior);
        } else if (is_among(word, {"stop", "stops", "stopped"})) {
            announce(wants_stops_, NameSort::behavior);
        } else if (is_among(word, {"runs", "running"})) {
            announce(wants_runs_, NameSort::behavior);
        } else if (is_among(word, {"breaks", "broken", "rule", "rules"})) {
            announce(wants_breaks_, NameSort::rule);
        } else if (is_among(word, {"mark", "marks"})) {
            announce(wants_marks_, NameSort::mark);
        } else if (is_among(word, {"bot", "by"})) {
            announced_ = NameSort::bot;
        } else if (word == "on") {
            announced_ = NameSort::target;
        } else if (!is_among(word, {"any", "of", "or", "and", "in"})) {
            return take_reason();
        }
        skip(word.size());
        return true;
    }

    bool take_reason() {
        for (auto i = 0U; i <= static_cast<unsigned>(StopReason::interrupted); ++i) {
            const auto reason = static_cast<StopReason>(i);
            std::string spaced{to_string(reason)};
            std::ranges::replace(spaced, '_', ' ');
            if (begins_with_phrase(rest(), to_string(reason)) || begins_with_phrase(rest(), spaced)) {
                query_.search.reasons.push_back(reason);
                wants_stops_ = true;
                skip(spaced.size());
                return true;
            }
        }
        return false;
    }

    /// `from 1:30`, `to 2:00`, `2s before`.
    bool take_times(std::string_view word) {
        const std::string_view next = first_query_word(past_separators(rest().substr(word.size())));
        if (const Result<Duration> lead = detail::parse_duration(word); lead && next == "before") {
            query_.search.before = std::min(lead.value(), Duration{std::chrono::hours{24}});
        } else if (is_among(word, {"from", "after", "to", "until", "before"})) {
            // As in Go to a time, a bare number is in seconds unless only milliseconds fall in the recording.
            const Result<Time> within = parse_time_in(recording_, next);
            const std::optional<Time> time = within ? within.value() : read_clock_time(std::string{next}, "s");
            if (!time) {
                refuse(fmt::format("{} needs a time, such as 12.5s or 1:30", detail::quote(word)));
            }
            (is_among(word, {"from", "after"}) ? query_.search.from : query_.search.to) = time;
        } else {
            return false;
        }
        skip(word.size());
        skip(next.size());
        return true;
    }

    /// Part of a name, or else of a mark's text.
    void take_part(std::string_view word, std::optional<NameSort> announced, bool is_input) {
        // Digits are an id, and part of one means nothing.
        const bool is_number = word.find_first_not_of("0123456789") == std::string_view::npos;
        const Names names = names_where(announced, [&](const SearchableName& name) {
            return !is_number && name.sort <= NameSort::target && name.key.find(word) != std::string::npos &&
                   (name.sort != NameSort::bot || name.key.find(" #") == std::string::npos);
        });
        const auto has_it = [&](const Mark& event) { return lower_case(event.text).find(word) != std::string::npos; };
        if (!names.empty() && names.front()->sort == NameSort::target) {
            take_target({}, word.size());
        } else if (!names.empty()) {
            take_names(names, word.size());
        } else if (is_input) {
            take_formula();
        } else if (query_.search.text.empty() && std::ranges::any_of(recording_.marks(), has_it)) {
            query_.search.text = as_typed(word.size());
            wants_marks_ = true;
            skip(word.size());
        } else {
            std::vector<std::string_view> known{"starts", "stops", "runs", "breaks", "marks", "failed", "interrupted"};
            for (const SearchableName& name : names_) {
                known.emplace_back(name.name);
            }
            const std::string typed = as_typed(word.size());
            refuse("no behavior, bot, rule or mark is named " + detail::quote(typed) +
                   detail::suggestion(typed, known));
        }
    }

    [[nodiscard]] std::vector<std::string> taken(NameSort sort) const {
        std::vector<std::string> names;
        for (const SearchableName* name : taken_) {
            if (name->sort == sort) {
                names.push_back(name->name);
            }
        }
        return names;
    }

    void choose_events() {
        Search& search = query_.search;
        const auto listed = [&](bool is_wanted, NameSort sort) {
            const std::vector<std::string> names = taken(sort);
            return is_wanted && names.empty() ? std::vector{std::string{any_name}} : names;
        };
        search.breaks = listed(wants_breaks_, NameSort::rule);
        search.marks = listed(wants_marks_ || search.before != Duration{}, NameSort::mark);
        if (wants_breaks_ && edited_->resolved().rules.empty()) {
            refuse("the definition has no rule to break");
        }
        const bool has_others = !search.breaks.empty() || !search.marks.empty();
        const bool is_formula_alone = !search.condition.empty() && query_.target.empty();
        if (!wants_starts_ && !wants_stops_) {
            wants_runs_ = wants_runs_ || !taken(NameSort::behavior).empty() || (!has_others && !is_formula_alone);
        }
        const std::vector<std::string> behaviors = listed(true, NameSort::behavior);
        search.starts = wants_starts_ ? behaviors : search.starts;
        search.stops = wants_stops_ ? behaviors : search.stops;
        search.runs = wants_runs_ ? behaviors : search.runs;
    }

    /// The recorded definitions are quicker to search with, and still have the behaviors that an edit removed.
    void choose_definition() {
        Search& search = query_.search;
        const auto any_lacks = [&](bool SearchableName::*has_it) {
            return std::ranges::any_of(taken_, [&](const SearchableName* name) {
                return name->sort == NameSort::behavior && !(name->*has_it);
            });
        };
        if (search.breaks.empty() && any_lacks(&SearchableName::is_edited)) {
            for (const SearchableName* name : taken_) {
                if (name->sort == NameSort::behavior && !name->is_recorded) {
                    std::erase(search.starts, name->name);
                    std::erase(search.stops, name->name);
                    std::erase(search.runs, name->name);
                }
            }
        } else if (!search.breaks.empty() || !search.condition.empty() || any_lacks(&SearchableName::is_recorded)) {
            search.definition = edited_;
        }
    }

    void narrow() {
        Search& search = query_.search;
        if (search.from && search.to && *search.from > *search.to) {
            refuse(fmt::format("{} is later than {}", time_text(*search.from), time_text(*search.to)));
        }
        for (const SearchableName* name : taken_) {
            query_.bots.insert(name->bots.begin(), name->bots.end());
        }
        // The search goes through its list for each think, so a long one is left to `admits`.
        if (constexpr std::size_t few = 32; query_.bots.size() <= few) {
            for (const BotId bot : query_.bots) {
                search.bots.push_back(std::to_string(bot));
            }
        }
        if (const std::vector<std::string> groups = taken(NameSort::group); !groups.empty()) {
            if (search.condition.empty() || wants_starts_ || wants_stops_ || wants_runs_) {
                refuse(fmt::format("a group goes with a formula about its targets: {} if target...", groups.back()));
            }
            search.group = groups.back();
        }
    }

    void explain() {
        const Search& search = query_.search;
        std::vector<std::string> parts;
        const auto add_list = [&](std::string_view lead, const std::vector<std::string>& names, std::string_view any) {
            if (!names.empty()) {
                parts.push_back(names.front() == any_name ? std::string{any}
                                                          : std::string{lead} + alternatives_text(names));
            }
        };
        std::vector<std::string> reasons;
        reasons.reserve(search.reasons.size());
        for (const StopReason reason : search.reasons) {
            reasons.emplace_back(to_string(reason));
        }
        add_list("starts of ", search.starts, "all starts");
        add_list("stops of ", search.stops, "all stops");
        add_list("as ", reasons, "");
        add_list("runs of ", search.runs, "all runs");
        add_list("breaks of the rule ", search.breaks, "all broken rules");
        add_list("marks named ", search.marks, "all marks");
        const auto add = [&](bool is_set, const std::string& words) {
            if (is_set) {
                parts.push_back(words);
            }
        };
        add(parts.empty(), "thinks in which the formula holds");
        add(!search.text.empty(), "with " + detail::quote(search.text));
        add(search.before != Duration{}, detail::duration_text(search.before) + " earlier");
        add_list("by ", taken(NameSort::bot), "by any");
        add(!query_.target.empty(), "on " + target_as_typed_);
        add(search.from.has_value(), "from " + time_text(search.from.value_or(Time{})));
        add(search.to.has_value(), "to " + time_text(search.to.value_or(Time{})));
        add(!search.condition.empty() && !parts.front().starts_with("thinks"), "where the formula holds");
        query_.meaning = joined(parts);
    }

    std::string_view words_;
    std::string lower_;
    const Recording& recording_;
    const DefinitionPtr& edited_;
    std::vector<SearchableName> names_;
    std::size_t at_ = 0;
    std::optional<NameSort> announced_;
    Names taken_;
    std::string target_as_typed_;
    bool wants_starts_ = false;
    bool wants_stops_ = false;
    bool wants_runs_ = false;
    bool wants_breaks_ = false;
    bool wants_marks_ = false;
    FindQuery query_;
};

} // namespace

bool FindQuery::admits(const SearchMatch& match) const {
    if (match.bot && !bots.empty() && !bots.contains(match.bot->id)) {
        return false;
    }
    if (target.empty() || !match.target) {
        return target.empty();
    }
    const std::string name = lower_case(match.target->name);
    return std::to_string(match.target->id) == target ||
           (is_whole_name ? name == target : name.find(target) != std::string::npos);
}

Result<FindQuery> read_find_query(std::string_view words, const Recording& recording, const DefinitionPtr& edited) {
    try {
        return QueryReader{words, recording, edited}.read();
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace reckon::ui
