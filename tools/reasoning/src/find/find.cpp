#include <reckon/find.hpp>

#include "find/match_queue.hpp"
#include "find/party_names.hpp"
#include "find/search_names.hpp"
#include "find/think_judge.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <list>
#include <map>
#include <utility>

namespace reckon {
namespace {

using detail::MatchQueue;
using detail::PartyNames;

/// How long after its time a mark may be recorded, and after its bot's despawn, and still lead to the right think.
constexpr Duration mark_delay = std::chrono::seconds{1};
constexpr std::size_t most_kept_judges = 16;

/// Whether `time` is at least so much before `later`. Recorded times may be as far apart as their type allows.
bool is_earlier_by(Time time, Time later, Duration least) {
    return time <= later && static_cast<std::uint64_t>(later.count()) - static_cast<std::uint64_t>(time.count()) >=
                                static_cast<std::uint64_t>(least.count());
}

class MomentFinder final : public RecordingListener {
public:
    MomentFinder(const Search& search, const SearchCallbacks& callbacks)
        : search_(search), callbacks_(callbacks), wanted_(search),
          queue_([this](const SearchMatch& match) { take(match); }) {}

    void on_think(const RecordedThink& think) override {
        const BotId id = think.before.bot();
        const Time time = think.thought.time;
        SearchedBot& bot = bots_[id];
        if (bot.is_gone || time < bot.time) {
            end_rows(bot);
            bot.past.clear();
        }
        const std::size_t position = bot.thinks++;
        if (std::exchange(bot.is_gone, false) || position == 0) {
            wanted_.note_bot(id, names_.of(id));
        }
        bot.time = time;
        forget_departed(time);
        // A bot with no name may yet get one at this time.
        const bool is_wanted = !end_.stopped && (names_.of(id).empty() || wanted_.wants(id, names_.of(id)));
        detail::ThinkJudge* judge = is_wanted ? &judge_for(think.before.definition()) : nullptr;
        if (judge != nullptr) {
            judge->begin(think);
        }
        if (judge != nullptr && is_in_span(time)) {
            add_hits(*judge, think, position, bot);
        } else {
            end_rows(bot);
        }
        if (judge != nullptr && !search_.marks.empty()) {
            remember(*judge, think, position, bot);
        }
        if (!search_.stops.empty()) {
            bot.running = hold_targets(think);
        }
        queue_.release(time);
    }

    void on_definition(const DefinitionPtr& definition) override { judge_for(definition); }

    void on_annotation(Time time, const Annotation& annotation) override {
        if (!annotation.name.empty() && annotation.name != names_.of(annotation.id)) {
            names_.give(annotation.id, annotation.name);
            queue_.give_name(time, annotation.id, annotation.name);
            if (bots_.contains(annotation.id)) {
                wanted_.note_bot(annotation.id, annotation.name);
            }
        }
    }

    void on_despawn(Time time, std::uint64_t id) override {
        const auto bot = bots_.find(id);
        if (bot != bots_.end()) {
            end_rows(bot->second);
            bot->second.is_gone = true;
            bot->second.last_name = names_.of(id);
            departed_.emplace_back(time, id);
        }
        names_.forget(id);
    }

    void on_gap(const Gap& gap) override {
        if (const auto bot = bots_.find(gap.bot); bot != bots_.end()) {
            end_rows(bot->second);
        }
    }

    void on_recorded_refusal(const RecordedRefusal& refusal) override {
        wanted_.note_bot(refusal.bot, names_.of(refusal.bot));
        if (refusal.targets_left_out == 0 && refusal.thinks == 1) {
            on_gap({.bot = refusal.bot});
        }
    }

    void on_mark(const Mark& mark) override {
        wanted_.note(mark);
        if (mark.bot) {
            wanted_.note_bot(*mark.bot, names_.of(*mark.bot));
        }
        if (!wanted_.wants(mark) || !is_in_span(mark.time)) {
            return;
        }
        if (mark.bot) {
            const auto bot = bots_.find(*mark.bot);
            add_mark(mark, *mark.bot, bot != bots_.end() ? bot->second : SearchedBot{});
        } else if (search_.bots.empty() && search_.condition.empty()) {
            queue_.add(match_of(mark), false);
        } else {
            for (const auto& [id, bot] : bots_) {
                if (!bot.is_gone) {
                    add_mark(mark, id, bot);
                }
            }
        }
        queue_.release(mark.time);
    }

    bool on_progress(std::uint64_t bytes, std::uint64_t total) override {
        return !end_.stopped && (!callbacks_.progress || callbacks_.progress(bytes, total));
    }

    Result<SearchEnd> finish(const RecordingEnd& read) && {
        std::vector<Error> errors = wanted_.definition_errors();
        if (!read.damage) {
            std::ranges::move(wanted_.bot_errors(), std::back_inserter(errors));
        }
        if (!errors.empty() && !read.stopped) {
            return errors;
        }
        for (auto& [id, bot] : bots_) {
            end_rows(bot);
        }
        queue_.release(std::nullopt);
        end_.thinks = read.thinks;
        end_.damage = read.damage;
        end_.stopped = end_.stopped || read.stopped;
        end_.warnings = read.stopped ? std::vector<std::string>{} : wanted_.mark_warnings();
        std::ranges::stable_sort(end_.unjudged, std::greater{}, &UnjudgedThinks::thinks);
        return std::move(end_);
    }

private:
    /// A think that a mark may yet lead to.
    struct PastThink {
        std::size_t position = 0;
        Time time{};
        DefinitionPtr definition{};
        Decisions active{};
        detail::ConditionResult condition{};
        std::string values{};
        PartyNames::Held names{};
    };

    struct SearchedBot {
        std::size_t thinks = 0;
        Time time = Time::min();
        bool is_gone = false;
        std::string last_name{}; ///< While it is gone.
        std::vector<MatchQueue::EntryPtr> rows{};
        std::list<PastThink> past{};
        PartyNames::Held running{}; ///< The targets of its latest think, for their stops.
    };

    detail::ThinkJudge& judge_for(const DefinitionPtr& recorded) {
        const auto known = std::ranges::find(judges_, recorded, &KeptJudge::first);
        if (known != judges_.end()) {
            judges_.splice(judges_.begin(), judges_, known);
            return known->second;
        }
        if (judges_.size() == most_kept_judges) {
            judges_.pop_back();
        }
        judges_.emplace_front(std::piecewise_construct, std::forward_as_tuple(recorded),
                              std::forward_as_tuple(search_, recorded));
        wanted_.note(judges_.front().second.plan());
        return judges_.front().second;
    }

    [[nodiscard]] bool is_in_span(Time time) const {
        return time >= search_.from.value_or(time) && time <= search_.to.value_or(time);
    }

    [[nodiscard]] PartyNames::Held hold_targets(const RecordedThink& think) {
        PartyNames::Held held;
        for (const Decision& decision : think.thought.active) {
            names_.hold(detail::target_of(*think.before.definition(), decision), held);
        }
        return held;
    }

    [[nodiscard]] FoundThink found_think(std::size_t position, Time time, const Definition& definition,
                                         const Decisions& active, const PartyNames::Held& held = {}) const {
        FoundThink think{position, time};
        for (const Decision& decision : active) {
            think.active.push_back({std::string{definition.name(decision.behavior)},
                                    names_.named(detail::target_of(definition, decision), held),
                                    std::string{detail::step_name(definition, decision)}});
        }
        return think;
    }

    void add_hits(detail::ThinkJudge& judge, const RecordedThink& think, std::size_t position, SearchedBot& bot) {
        const BotId id = think.before.bot();
        const Time time = think.thought.time;
        continued_.clear();
        for (const detail::Hit& hit : judge.find_hits()) {
            const auto row = std::ranges::find_if(bot.rows, [&](const MatchQueue::EntryPtr& open) {
                const SearchMatch& match = open->match;
                return match.kind == hit.kind && match.name == hit.name &&
                       (hit.kind != MatchKind::runs ||
                        match.target.value_or(Party{}).id == hit.target.value_or(Party{}).id);
            });
            if (row != bot.rows.end()) {
                ++(*row)->match.thinks;
                (*row)->match.until = time;
                continued_.push_back(std::move(*row));
                bot.rows.erase(row);
                continue;
            }
            const bool is_row = hit.kind != MatchKind::starts && hit.kind != MatchKind::stops;
            MatchQueue::EntryPtr entry =
                queue_.add({.kind = hit.kind,
                            .time = time,
                            .bot = Party{id, names_.of(id)},
                            .think = found_think(position, time, *think.before.definition(), think.thought.active),
                            .until = time,
                            .name = std::string{hit.name},
                            .step = std::string{hit.step},
                            .target = hit.kind == MatchKind::stops ? names_.named(hit.target, bot.running)
                                                                   : names_.named(hit.target),
                            .reason = hit.reason,
                            .text = hit.text,
                            .values = judge.values(hit.at)},
                           is_row);
            if (is_row) {
                continued_.push_back(std::move(entry));
            }
        }
        end_rows(bot);
        bot.rows.swap(continued_);
        if (judge.doubt() && wanted_.wants(id, names_.of(id))) {
            count(*judge.doubt());
        }
    }

    void end_rows(SearchedBot& bot) {
        for (const MatchQueue::EntryPtr& row : bot.rows) {
            queue_.close(*row);
        }
        bot.rows.clear();
    }

    void remember(detail::ThinkJudge& judge, const RecordedThink& think, std::size_t position, SearchedBot& bot) {
        const Time time = think.thought.time;
        const detail::ConditionResult condition = judge.test();
        bot.past.push_back({position, time, think.before.definition(), think.thought.active, condition,
                            judge.values(condition.at), hold_targets(think)});
        names_.hold(condition.target, bot.past.back().names);
        // Of several at one time, a later mark leads to the last.
        const auto is_needless = [&](auto past) {
            return std::next(past) != bot.past.end() && std::next(past)->time == past->time;
        };
        if (bot.past.size() > 1 && is_needless(std::prev(bot.past.end(), 2))) {
            bot.past.erase(std::prev(bot.past.end(), 2));
        }
        while (bot.past.size() > 1 &&
               is_earlier_by(std::next(bot.past.begin())->time, time, search_.before + mark_delay)) {
            bot.past.pop_front();
        }
    }

    void forget_departed(Time now) {
        const auto is_old = [&](Time time) {
            return is_earlier_by(time, now, mark_delay) || is_earlier_by(now, time, mark_delay);
        };
        for (; !departed_.empty() && is_old(departed_.front().first); departed_.pop_front()) {
            if (SearchedBot& bot = bots_[departed_.front().second]; bot.is_gone) {
                bot = {.thinks = bot.thinks, .is_gone = true};
            }
        }
    }

    static SearchMatch match_of(const Mark& mark) {
        return {.kind = MatchKind::mark, .time = mark.time, .until = mark.time, .name = mark.name, .text = mark.text};
    }

    void add_mark(const Mark& mark, BotId id, const SearchedBot& bot) {
        SearchMatch match = match_of(mark);
        match.bot = Party{id, bot.is_gone && names_.of(id).empty() ? bot.last_name : names_.of(id)};
        const auto past = std::find_if(bot.past.rbegin(), bot.past.rend(), [&](const PastThink& think) {
            return is_earlier_by(think.time, mark.time, search_.before);
        });
        detail::ConditionResult condition{.holds = search_.condition.empty()};
        if (past != bot.past.rend()) {
            condition = past->condition;
            match.think = found_think(past->position, past->time, *past->definition, past->active, past->names);
            match.target = names_.named(condition.target, past->names);
            match.values = past->values;
        } else if (!condition.holds) {
            condition.doubt = {.cause = "none was recorded before a mark"};
        }
        if (condition.doubt && wanted_.wants(id, match.bot->name)) {
            count(*condition.doubt);
        }
        if (condition.holds) {
            queue_.add(std::move(match), false);
        }
    }

    void count(const detail::Doubt& doubt) {
        const auto [known, is_new] = unjudged_positions_.emplace(doubt.cause, end_.unjudged.size());
        if (is_new) {
            end_.unjudged.push_back({doubt.lacking, doubt.cause});
        }
        ++end_.unjudged[known->second].thinks;
    }

    void take(const SearchMatch& match) {
        if (!end_.stopped && (!match.bot || wanted_.wants(match.bot->id, match.bot->name))) {
            ++end_.matches;
            end_.stopped = callbacks_.match && !callbacks_.match(match);
        }
    }

    using KeptJudge = std::pair<DefinitionPtr, detail::ThinkJudge>;

    const Search& search_;
    const SearchCallbacks& callbacks_;
    detail::SearchNames wanted_;
    MatchQueue queue_;
    std::list<KeptJudge> judges_; ///< By their recorded definitions, the latest used first.
    std::map<BotId, SearchedBot> bots_;
    std::deque<std::pair<Time, BotId>> departed_;
    PartyNames names_;
    std::vector<MatchQueue::EntryPtr> continued_;
    std::map<std::string, std::size_t> unjudged_positions_;
    SearchEnd end_;
};

/// The search with the events that its `reasons` and `text` imply. Throws `BadResult` if it makes no sense.
Search completed_search(Search search) {
    if (search.stops.empty() && !search.reasons.empty()) {
        search.stops.emplace_back(any_name);
    }
    if (search.marks.empty() && !search.text.empty()) {
        search.marks.emplace_back(any_name);
    }
    const auto refuse_if = [](bool is_wrong, const char* message) {
        if (is_wrong) {
            throw_bad_result({Error{message}});
        }
    };
    const bool has_decisions = !search.starts.empty() || !search.stops.empty() || !search.runs.empty();
    const bool has_others = !search.breaks.empty() || !search.marks.empty();
    refuse_if(!has_decisions && !has_others && search.condition.empty(),
              "say what to find, with --starts, --stops, --runs, --breaks, --mark or --if");
    refuse_if(search.from && search.to && *search.from > *search.to, "--from is later than --to");
    refuse_if(search.before < Duration{} || search.before > limits::duration, "--before must be from 0 to 30 days");
    refuse_if(search.before != Duration{} && search.marks.empty(), "--before goes back from a mark; add --mark NAME");
    refuse_if(!search.group.empty() && (search.condition.empty() || (has_decisions && !has_others)),
              "--group is for the target of an --if that has no decision to take it from");
    if (search.definition) {
        detail::SearchNames names{search};
        names.note(detail::SearchPlan{search, search.definition, 0});
        if (const std::vector<Error> errors = names.definition_errors(); !errors.empty()) {
            throw_bad_result(errors);
        }
    }
    return search;
}

/// `read(listener)` gives a `RecordingEnd`.
template <class Read>
Result<SearchEnd> find_in_all(const Search& search, const SearchCallbacks& callbacks, const Read& read) {
    try {
        const Search completed = completed_search(search);
        MomentFinder finder{completed, callbacks};
        const RecordingEnd end = read(finder);
        return std::move(finder).finish(end);
    } catch (const BadResult& bad) {
        return bad.errors();
    }
}

} // namespace

Result<SearchEnd> find_moments(const std::filesystem::path& recording, const Search& search,
                               const SearchCallbacks& callbacks) {
    return find_in_all(search, callbacks,
                       [&](MomentFinder& finder) { return read_recording(recording, finder).value(); });
}

Result<SearchEnd> find_moments(const Recording& recording, const Search& search, const SearchCallbacks& callbacks) {
    return find_in_all(search, callbacks, [&](MomentFinder& finder) { return recording.replay(finder).value(); });
}

} // namespace reckon
