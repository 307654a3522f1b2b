#include "panels/timeline_marks.hpp"

#include "panels/wording.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace reckon::ui {
namespace {

using MarkEntry = TimelineMarks::Entry;
using MarkKind = TimelineMarks::Kind;

constexpr std::size_t marks_in_a_tooltip = 8;

void sort_marks(std::vector<MarkEntry>& entries) {
    const auto is_earlier = [](const MarkEntry& a, const MarkEntry& b) { return a.time < b.time; };
    if (!std::is_sorted(entries.begin(), entries.end(), is_earlier)) {
        std::stable_sort(entries.begin(), entries.end(), is_earlier);
    }
}

/// An event may come before the first think or after the last, where the timeline does not reach.
Time reachable_time(const Session& session, const MarkEntry& entry) {
    return std::clamp(entry.time, session.recording()->first_time(), session.recording()->last_time());
}

void go_to_mark(Session& session, const MarkEntry& entry) {
    if (entry.kind == MarkKind::flip) {
        session.go_to(*entry.bot, entry.index);
        return;
    }
    session.playing = false;
    session.select_bot(entry.bot.value_or(*session.bot()));
    session.seek(entry.time);
}

/// Each kind has its own shape, so that no color is needed to tell them apart.
void draw_mark_shape(MarkKind kind, const Box& box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    switch (kind) {
    case MarkKind::flip:
        return fill({box.at(0.38F, 0.7F), box.at(0.62F, 0)}, color::notice);
    case MarkKind::event:
        return list.AddQuadFilled(box.at(0.5F, 1), box.at(1, 0.5F), box.at(0.5F, 0), box.at(0, 0.5F), color::text);
    case MarkKind::push:
        return list.AddTriangleFilled(box.at(0.5F, 1), box.at(1, 0), box.at(0, 0), color::bad);
    case MarkKind::bookmark:
        fill({box.at(0.4F, 1), box.at(0.6F, 0)}, color::good);
        list.AddTriangleFilled(box.at(0.6F, 1.05F), box.at(1.4F, 0.68F), box.at(0.6F, 0.3F), color::good);
    }
}

} // namespace

void TimelineMarks::find_flips(const Session& session) {
    std::vector<Entry>& entries = list(Kind::flip);
    entries.clear();
    for (const BotId bot : bots_) {
        const std::span<const Time> times = session.recording()->times(bot);
        for (auto flip = std::lower_bound(flips_.begin(), flips_.end(), std::pair{bot, std::size_t{0}});
             flip != flips_.end() && flip->first == bot && flip->second < times.size(); ++flip) {
            if (!entries.empty() && entries.back().bot == bot &&
                entries.back().index + entries.back().count == flip->second) {
                ++entries.back().count;
            } else {
                entries.push_back({Kind::flip, times[flip->second], bot, flip->second});
            }
        }
    }
    sort_marks(entries);
}

void TimelineMarks::find_events(const Session& session) {
    const std::span<const Mark> events = session.recording()->marks();
    if (events_seen_ == events.size()) {
        return;
    }
    for (; events_seen_ < events.size(); ++events_seen_) {
        const Mark& event = events[events_seen_];
        if (!event.bot || std::find(bots_.begin(), bots_.end(), *event.bot) != bots_.end()) {
            list(Kind::event).push_back({Kind::event, event.time, event.bot, events_seen_});
        }
    }
    sort_marks(list(Kind::event));
}

void TimelineMarks::update(const Session& session) {
    const bool anew =
        std::exchange(source_version_, session.source_version()) != session.source_version() || bots_ != tracks_.bots();
    if (anew) {
        bots_ = tracks_.bots();
        list(Kind::event).clear();
        events_seen_ = 0;
    }
    find_events(session);
    if (anew || flips_ != session.flipped_thinks) {
        flips_ = session.flipped_thinks;
        find_flips(session);
    }
    if (std::exchange(bookmarks_version_, bookmarks_.version()) != bookmarks_.version()) {
        list(Kind::bookmark).clear();
        for (const Bookmarks::Key& key : bookmarks_.shown()) {
            list(Kind::bookmark).push_back({Kind::bookmark, key.time, key.bot, list(Kind::bookmark).size()});
        }
    }
    std::vector<Entry>& pushes = list(Kind::push);
    pushes.clear();
    for (const Push& push : tracks_.selected(session).runs().pushes) {
        pushes.push_back(
            {Kind::push, session.recording()->times(*session.bot())[push.index], session.bot(), pushes.size()});
    }
    sort_marks(pushes);
}

bool TimelineMarks::empty() const {
    return std::ranges::all_of(lists_, [](const std::vector<Entry>& entries) { return entries.empty(); });
}

void TimelineMarks::step(Session& session, bool forward) const {
    // Marks of one time are visited by rising bot.
    const auto place_of = [&](const Entry& entry) {
        return std::pair{reachable_time(session, entry), entry.bot.value_or(*session.bot())};
    };
    const auto precedes = [forward](const auto& a, const auto& b) { return forward ? a < b : b < a; };
    const std::pair here{session.time(), *session.bot()};
    const Entry* next = nullptr;
    for (const std::vector<Entry>& entries : lists_) {
        for (const Entry& entry : entries) {
            if (precedes(here, place_of(entry)) && (next == nullptr || precedes(place_of(entry), place_of(*next)))) {
                next = &entry;
            }
        }
    }
    if (next != nullptr) {
        go_to_mark(session, *next);
    }
}

std::vector<MarkEntry> TimelineMarks::marks_at(const Session& session, const TimeAxis& axis, float x) const {
    constexpr auto each_side = static_cast<std::ptrdiff_t>(marks_in_a_tooltip + 1);
    const auto offset = [&](const Entry& entry) { return axis.x(reachable_time(session, entry)) - x; };
    std::vector<Entry> found;
    for (const std::vector<Entry>& entries : lists_) {
        const auto middle =
            std::partition_point(entries.begin(), entries.end(), [&](const Entry& entry) { return offset(entry) < 0; });
        std::copy_if(middle - std::min(middle - entries.begin(), each_side),
                     middle + std::min(entries.end() - middle, each_side), std::back_inserter(found),
                     [&](const Entry& entry) { return std::abs(offset(entry)) <= em(0.5F); });
    }
    // What is drawn on top comes first.
    std::stable_sort(found.begin(), found.end(), [&](const Entry& a, const Entry& b) {
        return a.kind != b.kind ? a.kind > b.kind : std::abs(offset(a)) < std::abs(offset(b));
    });
    return found;
}

bool TimelineMarks::click(Session& session, const TimeAxis& axis, float x) const {
    const std::vector<Entry> found = marks_at(session, axis, x);
    if (!found.empty()) {
        go_to_mark(session, found.front());
    }
    return !found.empty();
}

std::string TimelineMarks::describe(const Session& session, const Entry& entry) const {
    const auto with_detail = [](const std::string& what, const std::string& detail) {
        return detail.empty() ? what : what + ": " + detail;
    };
    const std::string when = time_text(entry.time) + "  ";
    const std::string whose = entry.bot ? " of " + session.name_of(*entry.bot) : "";
    switch (entry.kind) {
    case Kind::flip:
        return fmt::format("{}{}{} would flip", when, count_text(entry.count, "think"), whose);
    case Kind::event: {
        const Mark& event = session.recording()->marks()[entry.index];
        return when + with_detail(event.name + whose, event.text);
    }
    case Kind::push:
        return when + with_detail("Another definition", tracks_.selected(session).runs().pushes[entry.index].changes);
    case Kind::bookmark:
        break;
    }
    return when + with_detail("Bookmark" + whose, bookmarks_.note(bookmarks_.shown()[entry.index]));
}

void TimelineMarks::draw(const Session& session, const TimeAxis& axis, const Box& strip) const {
    constexpr std::array names{"flip mark", "event mark", "push mark", "bookmark mark"};
    const auto x_of = [&](const Entry& entry) { return axis.x(reachable_time(session, entry)); };
    const float half = strip.height() / 2;
    for (const std::vector<Entry>& entries : lists_) {
        float drawn = strip.low.x - half;
        for (auto entry = entries.begin(); drawn < strip.high.x; ++entry) {
            entry = std::partition_point(entry, entries.end(), [&](const Entry& other) { return x_of(other) < drawn; });
            if (entry == entries.end() || x_of(*entry) > strip.high.x) {
                break;
            }
            const float x = std::floor(x_of(*entry));
            const Box box{{x - half, strip.low.y}, {x + half, strip.high.y}};
            draw_mark_shape(entry->kind, box);
            mark(names.at(static_cast<std::size_t>(entry->kind)), box);
            drawn = x + std::max(half, 2.0F);
        }
    }
    if (!is_under_mouse(strip)) {
        return;
    }
    const std::vector<Entry> found = marks_at(session, axis, ImGui::GetIO().MousePos.x);
    std::string tip;
    for (std::size_t i = 0; i < std::min(found.size(), marks_in_a_tooltip); ++i) {
        tip += describe(session, found[i]) + '\n';
    }
    tip += found.size() > marks_in_a_tooltip ? "Zoom in for the others.\n" : "";
    show_tooltip(tip + (found.empty() ? "Events, flips, pushes and bookmarks. " : "Click to go there. ") +
                 "M goes to the next mark, and Shift+M back.");
}

} // namespace reckon::ui
