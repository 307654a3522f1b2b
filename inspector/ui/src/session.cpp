#include "session.hpp"

#include <reckon/internal/target_text.hpp>

#include "same_moment.hpp"
#include "think_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace reckon::ui {

void Session::set_document(DefinitionDocument document) {
    document_ = std::move(document);
    ++document_version_;
    rename_log_ = {};
    followed_renames_ = renames();
    what_ifs.clear();
    moved_ = true;
}

RenamesPtr Session::renames() const {
    return rename_log_.in_effect(document_ ? document_->definition() : nullptr);
}

void Session::follow_renames() {
    const RenamesPtr earlier = std::exchange(followed_renames_, renames());
    if (earlier != followed_renames_) {
        pause_rule.follow(followed_renames_->steps_since(*earlier));
        moved_ = true;
    }
}

void Session::set_source(Source source) {
    set_capture_aside();
    source_ = std::move(source);
    stream_.reset();
    stream_ended_ = false;
    trimmed_to_.reset();
    awaited_.reset();
    advice_while_empty = "The first bot that thinks will appear here.";
    grown_for_.reset();
    ++recording_version_;
    ++source_version_;
    playing = false;
    move_to(std::nullopt, {}, std::nullopt);
    moved_ = true;
    what_ifs.clear();
    if (recording() != nullptr && !recording()->bots().empty()) {
        go_to(recording()->bots().front(), 0);
    }
}

void Session::begin_stream(std::string name, std::size_t limit) {
    auto stream = std::make_unique<LiveStream>(name, limit);
    set_source({stream->deliver().value(), std::move(name)});
    stream_ = std::move(stream);
    capture_number_ = source_version_;
    playing = true;
}

void Session::append(std::string_view bytes) {
    if (stream_ && !stream_ended_) {
        const Result<> appended = stream_->append(bytes);
        report(appended.errors());
        stream_ended_ = !appended;
    }
}

std::vector<Capture> Session::unsaved_captures() const {
    std::vector<Capture> captures = earlier_captures_;
    if (capture_number_ != 0 && recording()->thinks() != released_thinks_) {
        captures.push_back({capture_number_, source_.name, source_.recording, true});
    }
    return captures;
}

void Session::release_capture(std::uint64_t number, std::optional<std::uint64_t> thinks) {
    if (number != 0 && number == capture_number_) {
        released_thinks_ = thinks.value_or(recording()->thinks());
    }
    std::erase_if(earlier_captures_, [&](const Capture& capture) {
        return capture.number == number && (!thinks || thinks == capture.recording->thinks());
    });
}

void Session::set_capture_aside() {
    earlier_captures_ = unsaved_captures();
    capture_number_ = 0;
    released_thinks_ = 0;
    if (!earlier_captures_.empty()) {
        earlier_captures_.back().on_screen = false;
    }
    // The last thinks before a crash are the ones that somebody will want, even if the server then keeps restarting.
    if (earlier_captures_.size() > earlier_capture_limit) {
        const auto is_shorter = [](const Capture& a, const Capture& b) {
            return a.recording->thinks() < b.recording->thinks();
        };
        const auto shortest = std::min_element(earlier_captures_.begin(), earlier_captures_.end() - 1, is_shorter);
        report({{fmt::format("dropped the shortest of the earlier streams, since only {} are kept unsaved",
                             earlier_capture_limit),
                 shortest->name}});
        earlier_captures_.erase(shortest);
    }
}

void Session::move_to(std::optional<BotId> bot, Time time, std::optional<std::size_t> index) {
    end_visit();
    pause_cause_.clear();
    if (bot != bot_ || index != think_index_) {
        what_ifs.clear();
        moved_ = true;
    }
    bot_ = bot;
    time_ = time;
    think_index_ = index;
}

void Session::select_bot(BotId bot) {
    if (recording() == nullptr || recording()->times(bot).empty()) {
        return;
    }
    awaited_.reset();
    const auto index = recording()->find(bot, time_);
    move_to(bot, index ? time_ : recording()->times(bot).front(), index.value_or(0));
}

void Session::await_bot(BotId bot) {
    if (stream_ && !recording()->times(bot).empty()) {
        stream_->interrupt(bot);
    }
    awaited_ = bot;
}

void Session::seek(Time time) {
    if (bot_) {
        time = std::clamp(time, recording()->first_time(), recording()->last_time());
        move_to(bot_, time, recording()->find(*bot_, time));
    }
}

void Session::go_to(BotId bot, std::size_t index) {
    if (recording() != nullptr && index < recording()->times(bot).size()) {
        playing = false;
        move_to(bot, recording()->times(bot)[index], index);
    }
}

void Session::visit(Snapshot snapshot, std::string title) {
    const std::optional<std::size_t> index =
        recording() != nullptr ? find_moment(*recording(), snapshot) : std::nullopt;
    if (index) {
        go_to(snapshot.before.bot(), *index);
    }
    playing = false;
    visit_is_recorded_ = index.has_value();
    visit_ = std::move(snapshot);
    visit_title_ = std::move(title);
    visit_is_test_ = false;
    what_ifs.clear();
    moved_ = true;
}

void Session::visit_test(Snapshot snapshot, std::string title) {
    visit(std::move(snapshot), std::move(title));
    visit_is_test_ = true;
}

std::optional<std::pair<Snapshot, std::string>> Session::paused_think() const {
    if (playing || !think_view_ || (!visit_ && !bot_)) {
        return std::nullopt;
    }
    return std::pair{think_view_->recorded,
                     visit_ ? visit_title_ : fmt::format("{} at {}", name_of(*bot_), time_text(time_))};
}

void Session::end_visit() {
    if (visit_) {
        visit_.reset();
        visit_title_.clear();
        visit_is_test_ = false;
        what_ifs.clear();
        moved_ = true;
    }
}

std::string Session::name_of(std::uint64_t id) const {
    std::string name;
    if (is_elsewhere()) {
        for (const Annotation& annotation : visit_->annotations) {
            name = annotation.id == id ? annotation.name : name;
        }
    } else if (recording() != nullptr) {
        name = recording()->annotation(id, time_).value_or(Annotation{}).name;
    }
    if (name.empty()) {
        return std::to_string(id);
    }
    const auto bears_it = [&](const Annotation& other) { return other.name == name; };
    const auto is_it = [&](const Annotation& other) { return other.id == id; };
    const auto sensed = think_view_ ? std::span{think_view_->recorded.annotations} : std::span<const Annotation>{};
    const bool shared = shared_names_.contains(name) || (std::any_of(sensed.begin(), sensed.end(), is_it) &&
                                                         std::count_if(sensed.begin(), sensed.end(), bears_it) > 1);
    return shared ? fmt::format("{} #{}", name, id) : name;
}

void Session::find_namesakes() {
    if (std::exchange(names_version_, recording_version_) == recording_version_) {
        return;
    }
    shared_names_.clear();
    std::unordered_set<std::string> names;
    for (const BotId bot : recording() != nullptr ? recording()->bots() : std::span<const BotId>{}) {
        const std::string name = recording()->annotation(bot, recording()->last_time()).value_or(Annotation{}).name;
        if (!names.insert(name).second) {
            shared_names_.insert(name);
        }
    }
}

bool Session::targets_positions(std::string_view behavior) const {
    const auto look_up = [&](const Definition& definition) {
        const std::vector<BehaviorSpec>& behaviors = definition.resolved().behaviors;
        const auto found = std::ranges::find(behaviors, behavior, &BehaviorSpec::name);
        return found != behaviors.end()
                   ? std::optional{detail::has_positions(
                         definition, definition.behaviors()[static_cast<std::size_t>(found - behaviors.begin())])}
                   : std::nullopt;
    };
    std::optional<bool> answer = document_ ? look_up(*document_->definition()) : std::nullopt;
    const auto recorded = recording() != nullptr ? recording()->definitions() : std::span<const DefinitionPtr>{};
    for (auto definition = recorded.rbegin(); !answer && definition != recorded.rend(); ++definition) {
        answer = look_up(**definition);
    }
    return answer.value_or(false);
}

std::string Session::target_name(std::string_view behavior, TargetId target) const {
    return targets_positions(behavior) ? detail::position_text(position_of(target)) : name_of(target);
}

std::string Session::label(std::string_view behavior, std::optional<TargetId> target) const {
    return std::string{behavior} + (target ? " on " + target_name(behavior, *target) : "");
}

std::size_t Session::color_index(std::string_view behavior) const {
    if (document_) {
        if (const auto handle = document_->definition()->behavior(behavior)) {
            return handle.value().slot;
        }
    }
    return std::hash<std::string_view>{}(behavior);
}

void Session::report(const std::vector<Error>& errors) {
    constexpr std::size_t most = 100;
    for (const Error& error : errors) {
        std::string line = to_string(error);
        if (problems_.size() < most && std::find(problems_.begin(), problems_.end(), line) == problems_.end()) {
            problems_.push_back(std::move(line));
        }
    }
}

void Session::update(double seconds) {
    for (std::string& failure : jobs_.poll()) {
        report({Error{.message = std::move(failure)}});
    }
    follow_renames();
    take_arrived(seconds);
    if (!what_ifs.empty() && what_ifs != applied_what_ifs_) {
        playing = false;
    }
    play(seconds);
    find_namesakes();
    refresh_think_view();
    follow_winner();
}

void Session::take_arrived(double seconds) {
    constexpr double analysis_interval = 3;
    if (grown_for_) {
        *grown_for_ += seconds;
        if (*grown_for_ >= analysis_interval && jobs_.idle()) {
            grown_for_.reset();
            ++recording_version_;
        }
    }
    if (stream_ && stream_ended_ && !stream_->has_news()) {
        stream_.reset();
    }
    // Jobs release their copies on this thread, so the count is exact. The stream has the other copy.
    if (!stream_ || !stream_->has_news() || source_.recording.use_count() > 2) {
        return;
    }
    const bool follows = playing && time_ >= recording()->last_time();
    std::map<BotId, std::size_t> known;
    for (const BotId bot : bots_to_pause_for()) {
        known[bot] = recording()->times(bot).size();
    }
    const Result<std::shared_ptr<Recording>> delivered = stream_->deliver();
    if (!delivered) {
        report(delivered.errors());
        stream_.reset();
    } else if (delivered.value() != source_.recording) {
        take_trimmed(delivered.value());
        known.clear();
    }
    grown_for_ = grown_for_.value_or(0);
    if (follows) {
        advance(recording()->last_time(), known);
    }
    select_arrival();
    if (!document_ && !recording()->definitions().empty()) {
        set_document(DefinitionDocument{recording()->definitions().back()});
    }
}

void Session::take_trimmed(std::shared_ptr<Recording> recording) {
    auto paused = paused_think();
    source_.recording = std::move(recording);
    trimmed_to_ = stream_->limit();
    ++recording_version_;
    ++source_version_;
    if (!bot_) {
        return;
    }
    think_index_ = source_.recording->find(*bot_, time_);
    visit_is_recorded_ = visit_is_recorded_ && think_index_;
    if (!think_index_ && paused && !visit_) {
        // The user may be in the middle of tuning against it.
        visit_ = std::move(paused->first);
        visit_title_ = paused->second + ", now dropped from the stream";
    }
    if (source_.recording->times(*bot_).empty()) {
        bot_.reset();
    }
    moved_ = true;
}

void Session::select_arrival() {
    const bool has_come = awaited_ && !recording()->times(*awaited_).empty();
    if (!has_come && (bot_ || recording()->bots().empty())) {
        return;
    }
    bot_ = has_come ? *std::exchange(awaited_, std::nullopt) : recording()->bots().front();
    time_ = recording()->last_time();
    think_index_ = recording()->find(*bot_, time_);
    visit_is_recorded_ = false;
    ++recording_version_;
    if (!visit_) {
        what_ifs.clear();
        playing = true;
        moved_ = true;
    }
}

void Session::follow_winner() {
    if ((selection.follows_winner || selection.behavior.empty()) && think_view_ &&
        !think_view_->shown.thought.active.empty()) {
        const Decision& winner = think_view_->shown.thought.active[0];
        selection = {std::string{think_view_->explanation.definition->name(winner.behavior)}, winner.target, {}, true};
    }
}

void Session::play(double seconds) {
    if (!playing || !bot_) {
        return;
    }
    unplayed_ += std::min(seconds, 60.0) * 1000 * static_cast<double>(speed);
    const Duration step{static_cast<std::int64_t>(unplayed_)};
    unplayed_ -= static_cast<double>(step.count());
    advance(after(time_, step));
    playing = playing && (is_live() || time_ < recording()->last_time());
}

std::vector<BotId> Session::bots_to_pause_for() const {
    if (!bot_ || pause_rule.behaviors.empty()) {
        return {};
    }
    std::vector<BotId> bots{*bot_};
    std::remove_copy(pause_rule.other_bots.begin(), pause_rule.other_bots.end(), std::back_inserter(bots), *bot_);
    return bots;
}

void Session::advance(Time time, const std::map<BotId, std::size_t>& known) {
    std::optional<PauseRule::Start> first;
    for (const BotId bot : bots_to_pause_for()) {
        // A think that has just come may have the very time that was on screen already.
        const std::optional<std::size_t> seen = recording()->find(bot, time_);
        const std::size_t from = std::min(seen ? *seen + 1 : 0, known.contains(bot) ? known.at(bot) : SIZE_MAX);
        std::optional<PauseRule::Start> start = pause_rule.first_start(*recording(), *renames(), bot, from, time);
        if (start && (!first || start->time < first->time)) {
            first = std::move(start);
        }
    }
    if (!first) {
        seek(time);
        return;
    }
    go_to(first->bot, first->index);
    pause_cause_ = fmt::format("{} starts {}", name_of(first->bot), first->behavior);
}

std::optional<Snapshot> Session::read_think() {
    if (visit_) {
        return visit_;
    }
    if (recording() == nullptr) {
        return sandbox(document_->definition(), workspace_);
    }
    if (!bot_ || !think_index_) {
        return std::nullopt;
    }
    auto snapshot = recording()->snapshot(*bot_, *think_index_);
    if (!snapshot) {
        report(snapshot.errors());
        return std::nullopt;
    }
    return std::move(snapshot).value();
}

void Session::refresh_think_view() {
    if (!document_) {
        return;
    }
    const DefinitionPtr& definition = document_->definition();
    const DefinitionPtr before = std::exchange(carried_to_, definition);
    const bool edited = before != definition;
    if (edited) {
        follow_inputs(what_ifs, before ? *before : *definition, *definition);
        carrier_ = Carrier::create(definition).value();
    }
    if (!moved_ && !edited && what_ifs == applied_what_ifs_) {
        return;
    }
    const bool read_again = moved_ || !think_view_ || recording() == nullptr;
    std::optional<Snapshot> recorded = read_again ? read_think() : std::move(think_view_->recorded);
    think_view_.reset();
    if (recorded && read_again && !visit_is_test_ && (visit_ || recording() != nullptr)) {
        recorded = renames()->with_new_names(*std::move(recorded));
    }
    if (recorded) {
        Result<ThinkView> view = think_again(std::move(*recorded), *carrier_, what_ifs, workspace_);
        report(view.errors());
        if (view) {
            think_view_ = std::move(view).value();
        }
    }
    moved_ = false;
    applied_what_ifs_ = what_ifs;
    ++think_version_;
}

} // namespace reckon::ui
