#include <reckon/internal/pick_think.hpp>

#include <reckon/internal/text.hpp>
#include <reckon/internal/text_input.hpp>

#include "progress.hpp"
#include "timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ostream>
#include <set>

namespace reckon::cli {
namespace {

using detail::printable;
using detail::quote;

constexpr std::size_t ids_listed = 10;

template <class Integer> std::optional<Integer> parse_whole(const std::string& word) {
    Integer number = 0;
    const char* end = word.data() + word.size();
    const auto read = std::from_chars(word.data(), end, number);
    return read.ec == std::errc{} && read.ptr == end ? std::optional{number} : std::nullopt;
}

std::string id_list(std::span<const Annotation> annotations) {
    const std::vector<std::string> texts =
        transformed(annotations, [&](const Annotation& annotation) { return id_text(annotation); });
    return listed(texts, ids_listed);
}

/// `bot 1 has 14 thinks, from 0.000s to 25.000s`
std::string span_text(const Annotation& bot, std::span<const Time> times) {
    const auto [first, last] = std::minmax_element(times.begin(), times.end());
    return fmt::format("bot {} has {}, {} {}", id_text(bot), counted(times.size(), "think"),
                       *first == *last ? "at" : fmt::format("from {} to", time_text(*first)), time_text(*last));
}

[[noreturn]] void refuse_time(Time at, const Annotation& bot, std::span<const Time> times, const std::string& file) {
    refuse(fmt::format("there is no think at or before {}: {}", time_text(at), span_text(bot, times)), file);
}

void warn(std::ostream& err, const std::string& file, const std::string& message) {
    err << to_string(Error{"warning: " + message, file}) << '\n';
}

Snapshot pick_from_snapshot(const ThinkChoice& choice, std::optional<Time> at) {
    Snapshot snapshot = load_snapshot(choice.file).value();
    const Annotation bot = annotation_in(snapshot, snapshot.before.bot());
    pick_named({&bot, 1}, choice.bot, "bot", choice.file);
    if (at && *at < snapshot.thought.time) {
        refuse_time(*at, bot, {&snapshot.thought.time, 1}, choice.file);
    }
    return snapshot;
}

/// Thinks share a time when a bot thinks twice in a millisecond, and when its clock was reset.
void warn_of_others(std::span<const Time> times, Time at, std::size_t picked, const std::string& file,
                    std::ostream& err) {
    std::vector<std::string> others;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool ends_a_stretch = i + 1 == times.size() || times[i + 1] < times[i];
        if (i != picked && (times[i] == times[picked] || (times[i] <= at && (ends_a_stretch || times[i + 1] > at)))) {
            others.push_back(std::to_string(i));
        }
    }
    if (!others.empty()) {
        warn(err, file,
             fmt::format("times repeat, and this is think {}; --think picks another: {}", picked,
                         listed(others, ids_listed)));
    }
}

/// Refuses a time whose think may have been in a damaged part, where the think before it would be a wrong answer.
void refuse_if_lost(const Recording& recording, Time picked, Time at, const std::string& file) {
    for (const DamagedPart& part : recording.damaged_parts()) {
        if (!part.is_harmless && part.to && picked < *part.to && at > picked && at > part.from) {
            refuse(fmt::format(
                       "the think at {} cannot be known: the recording is {}; the bot's last one before that is at {}",
                       time_text(at), to_string(part), time_text(picked)),
                   file);
        }
    }
}

/// Warns of gaps and refusals between the picked think and the time that was asked for.
void warn_of_incidents(const Recording& recording, BotId bot, std::size_t picked, Time at, const std::string& file,
                       std::ostream& err) {
    for (const Incident& incident : recording.incidents(bot)) {
        if (incident.position != picked + 1 || at <= recording.times(bot)[picked]) {
            continue;
        }
        const auto* refusal = std::get_if<RecordedRefusal>(&incident.what);
        if (refusal == nullptr) {
            const std::uint64_t thinks = std::get<Gap>(incident.what).thinks;
            warn(err, file,
                 thinks == 0 ? "thinks may be missing after this one"
                             : fmt::format("the recorder left out {} after this one", counted(thinks, "think")));
        } else if (refusal->targets_left_out == 0 && refusal->from <= at) {
            warn(err, file,
                 fmt::format("after this think, the bot was refused from {} on: {}", time_text(refusal->from),
                             printable(refusal->cause)));
        }
    }
}

Snapshot pick_from_recording(const ThinkChoice& choice, std::optional<Time> at, std::ostream& err) {
    const Recording recording = open_recording(choice.file, err);
    const std::vector<Annotation> bots = list_shown_bots(recording);
    const Annotation& bot = pick_named(bots, choice.bot, "bot", choice.file);
    const std::span<const Time> times = recording.times(bot.id);
    if (times.empty()) {
        refuse(fmt::format("bot {} has no think that was decided; `reckon show` says why", id_text(bot)), choice.file);
    }
    if (!choice.think.empty()) {
        const auto number = parse_whole<std::size_t>(choice.think);
        if (at || !number || *number >= times.size()) {
            refuse("--think takes a number from 0, in place of --at: " + span_text(bot, times), choice.file);
        }
        return recording.snapshot(bot.id, *number).value();
    }
    // A flight recorder's file ends with the think that fired its trigger, unless that was too large to keep.
    if (const auto triggers = recording.triggers();
        !at && !triggers.empty() && triggers.back().bot == bot.id && triggers.back().time == times.back()) {
        return recording.snapshot(bot.id, times.size() - 1).value();
    }
    if (!at && times.size() > 1) {
        refuse("choose a time with --at: " + span_text(bot, times), choice.file);
    }
    const std::optional<std::size_t> index = recording.find(bot.id, at.value_or(forever));
    if (!index) {
        refuse_time(*at, bot, times, choice.file);
    }
    refuse_if_lost(recording, times[*index], at.value_or(times[*index]), choice.file);
    warn_of_others(times, at.value_or(forever), *index, choice.file, err);
    if (at > recording.last_time()) {
        warn(err, choice.file, fmt::format("{} is past the end: {}", time_text(*at), span_text(bot, times)));
    }
    warn_of_incidents(recording, bot.id, *index, at.value_or(Time::min()), choice.file, err);
    return recording.snapshot(bot.id, *index).value();
}

template <class Ids> std::vector<Annotation> last_annotations(const Recording& recording, const Ids& ids) {
    std::vector<Annotation> bots;
    bots.reserve(ids.size());
    for (const BotId bot : ids) {
        bots.push_back(recording.annotation(bot, forever).value_or(Annotation{.id = bot}));
    }
    return bots;
}

} // namespace

Snapshot pick_think(const ThinkChoice& choice, std::ostream& err) {
    const std::optional<Time> at = parse_time("--at", choice.at);
    const FileKind kind = kind_of_file(choice.file);
    if (kind == FileKind::snapshot) {
        return pick_from_snapshot(choice, at);
    }
    if (kind == FileKind::recording) {
        return pick_from_recording(choice, at, err);
    }
    if (kind == FileKind::unknown) {
        refuse("this is neither a recording nor a snapshot", choice.file);
    }
    refuse(fmt::format("this is a {}, not a recording or a snapshot{}", to_string(kind),
                       kind == FileKind::state ? ""
                                               : "; `reckon run DEFINITION SCENARIO --record FILE` makes a recording"),
           choice.file);
}

FileKind kind_of_file(const std::string& file) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored)) {
        refuse("this command cannot read a pipe or a device; save it as a file first", file);
    }
    const FileKind kind = file_kind(file).value();
    if (kind == FileKind::unknown && std::filesystem::is_empty(file, ignored)) {
        refuse("the file is empty", file);
    }
    return kind;
}

Recording open_recording(const std::string& file, std::ostream& err) {
    ProgressLine progress{err, "Reading"};
    Recording recording = Recording::open(file, [&](std::uint64_t done, std::uint64_t total) {
                              return progress.update(done, total);
                          }).value();
    progress.clear();
    warn_of_damage(err, recording.damage());
    return recording;
}

void warn_of_damage(std::ostream& err, const std::optional<Error>& damage) {
    if (damage) {
        warn(err, damage->file, damage->message);
    }
}

std::vector<Annotation> list_bots(const Recording& recording) {
    return last_annotations(recording, recording.bots());
}

std::vector<Annotation> list_shown_bots(const Recording& recording) {
    std::set<BotId> ids{recording.bots().begin(), recording.bots().end()};
    for (const RecordedRefusal& refusal : recording.refusals()) {
        ids.insert(refusal.bot);
    }
    for (const Trigger& trigger : recording.triggers()) {
        ids.insert(trigger.bot);
    }
    return last_annotations(recording, ids);
}

const Annotation& pick_named(std::span<const Annotation> known, const std::string& word, const std::string& noun,
                             const std::string& file) {
    if (known.empty()) {
        refuse("it holds no " + noun, file);
    }
    const std::string choices = known.size() == 1 ? fmt::format("the only {} is {}", noun, id_list(known))
                                                  : fmt::format("the {}s are {}", noun, id_list(known));
    if (word.empty()) {
        if (known.size() > 1) {
            refuse(fmt::format("choose a {0} with --{0}: {1}", noun, choices), file);
        }
        return known.front();
    }
    const std::optional<std::uint64_t> id = parse_id(word);
    const auto has_id = [&](const Annotation& each) { return each.id == id || id_text(each) == word; };
    if (const auto found = std::find_if(known.begin(), known.end(), has_id); found != known.end()) {
        return *found;
    }
    const auto has_name = [&](const Annotation& each) { return each.name == word; };
    std::vector<Annotation> namesakes;
    std::copy_if(known.begin(), known.end(), std::back_inserter(namesakes), has_name);
    if (namesakes.size() > 1) {
        refuse(fmt::format("{} have that name, so give an id: {}", counted(namesakes.size(), noun), id_list(namesakes)),
               file);
    }
    if (namesakes.empty()) {
        std::vector<std::string_view> names;
        for (const Annotation& each : known) {
            names.push_back(each.name);
        }
        refuse(fmt::format("there is no {} {}: {}{}", noun, id ? word : quote(word), choices,
                           id ? "" : detail::suggestion(word, names)),
               file);
    }
    return *std::find_if(known.begin(), known.end(), has_name);
}

Annotation annotation_in(const Snapshot& snapshot, std::uint64_t id) {
    const auto found = std::find_if(snapshot.annotations.begin(), snapshot.annotations.end(),
                                    [&](const Annotation& each) { return each.id == id; });
    return found == snapshot.annotations.end() ? Annotation{.id = id} : *found;
}

std::string id_text(const Annotation& annotation) {
    return annotation.name.empty() ? std::to_string(annotation.id)
                                   : fmt::format("{} ({})", annotation.id, printable(annotation.name));
}

std::optional<Time> parse_time(const std::string& option, const std::string& word) {
    if (word.empty()) {
        return std::nullopt;
    }
    if (const auto milliseconds = parse_whole<std::int64_t>(word)) {
        return Time{*milliseconds};
    }
    const bool negative = word.starts_with('-');
    const Result<Duration> duration = detail::parse_duration(std::string_view{word}.substr(negative ? 1 : 0));
    if (!duration) {
        refuse(fmt::format("{} takes whole milliseconds or a duration such as 12.5s: {}", option,
                           duration.errors().front().message));
    }
    return negative ? -duration.value() : duration.value();
}

std::optional<std::uint64_t> parse_id(const std::string& word) {
    return parse_whole<std::uint64_t>(word);
}

void refuse(std::string message, std::string file) {
    throw_bad_result({Error{file.empty() ? "reckon: " + message : std::move(message), std::move(file)}});
}

} // namespace reckon::cli
