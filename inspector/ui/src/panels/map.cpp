#include "panels/map.hpp"

#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view placing_job = "Reading the map";

bool is_off_the_map(const Annotation& thing) {
    constexpr float farthest = 1e15F;
    const bool is_near = std::abs(thing.position->x) < farthest && std::abs(thing.position->y) < farthest;
    return !is_near; // NaN too.
}

std::vector<Annotation> placed_things(const Recording& recording, Time time) {
    std::vector<Annotation> things = recording.annotations(time);
    std::erase_if(things, is_off_the_map);
    return things;
}

} // namespace

void Map::update(Session& session) {
    if (source_version_ != session.source_version()) {
        session.jobs().cancel(placing_job);
        *this = {};
        source_version_ = session.source_version();
    }
    const std::pair now{session.time(), session.recording_version()};
    if (session.jobs().progress(placing_job) || std::exchange(read_at_, now) == now) {
        return;
    }
    if (std::max(things_.size(), session.recording()->bots().size()) <= Roster::crowd) {
        take(placed_things(*session.recording(), session.time()));
    } else {
        session.jobs().start(
            placing_job,
            [lent = session.lend_recording(), time = session.time()](Progress&) { return placed_things(*lent, time); },
            [this](std::vector<Annotation> things) { take(std::move(things)); });
    }
}

void Map::take(std::vector<Annotation> things) {
    things_ = std::move(things);
    // Seen whole, a busy map is too small to follow one bot on.
    if (constexpr std::size_t busy = 40; !extent_ && things_.size() > busy) {
        zoom_ = 3;
    }
    for (const Annotation& thing : things_) {
        const ImVec2 position{thing.position->x, thing.position->y};
        const Box old = extent_.value_or(Box{position, position});
        extent_ = Box{{std::min(old.low.x, position.x), std::min(old.low.y, position.y)},
                      {std::max(old.high.x, position.x), std::max(old.high.y, position.y)}};
    }
}

const Annotation* Map::find(std::uint64_t id) const {
    const auto found =
        std::partition_point(things_.begin(), things_.end(), [&](const Annotation& thing) { return thing.id < id; });
    return found != things_.end() && found->id == id ? &*found : nullptr;
}

ImVec2 Map::on_screen(const Annotation& thing) const {
    return plus(middle_on_screen_,
                {(thing.position->x - middle_.x) * scale_, (middle_.y - thing.position->y) * scale_});
}

ImU32 Map::kind_color(const std::string& kind) {
    constexpr std::size_t most_kinds = 24;
    const auto position = static_cast<std::size_t>(std::find(kinds_.begin(), kinds_.end(), kind) - kinds_.begin());
    if (position == kinds_.size() && position < most_kinds) {
        kinds_.push_back(kind);
    }
    return series_color(position);
}

void Map::steer(const Session& session, const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) {
        zoom_ = std::clamp(zoom_ * std::pow(1.3F, io.MouseWheel), 1.0F, 4096.0F);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        pan_ = plus(pan_, {-io.MouseDelta.x / scale_, io.MouseDelta.y / scale_});
    }
    if (std::exchange(panned_bot_, session.bot()) != session.bot() || zoom_ == 1) {
        pan_ = {};
    }
    const Box room = box.inset(std::min(em(0.8F), std::min(box.width(), box.height()) / 4));
    constexpr float least = 1e-3F;
    scale_ = zoom_ * std::min(room.width() / std::max(extent_->width(), least),
                              room.height() / std::max(extent_->height(), least));
    const Annotation* selected = zoom_ > 1 && session.bot() ? find(*session.bot()) : nullptr;
    middle_ =
        plus(selected != nullptr ? ImVec2{selected->position->x, selected->position->y} : extent_->center(), pan_);
    middle_on_screen_ = box.center();
}

void Map::draw_aims(const Session& session, const Roster::Row& row, bool selected) const {
    const Annotation* bot = find(row.id);
    for (const auto& [behavior, id] : row.targets) {
        if (const Annotation* target = find(id); bot != nullptr && target != nullptr) {
            const ImU32 tint = series_color(session.color_index(behavior));
            line(on_screen(*bot), on_screen(*target), faded(tint, selected ? 1 : 0.45F), selected ? em(0.15F) : 1);
        }
    }
}

const Annotation* Map::draw_things(const Roster& roster, const Box& box) {
    const bool crowded = things_.size() > Roster::crowd;
    const float radius = crowded && zoom_ < 4 ? em(0.1F) : em(0.23F);
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const Annotation* nearest = nullptr;
    float nearest_distance = ImGui::IsItemHovered() ? em() : 0;
    // Not every renderer takes more than 65,536 vertices from one window.
    std::size_t room = 15'000;
    for (const Annotation& thing : things_) {
        const ImVec2 position = on_screen(thing);
        if (!box.contains(position) || room == 0) {
            continue;
        }
        --room;
        const Box square = Box{position, position}.inset(-radius * 0.8F);
        if (!crowded && roster.find(thing.id)) {
            dot(position, radius * 1.15F, kind_color(thing.kind));
            mark("map " + (thing.name.empty() ? std::to_string(thing.id) : thing.name), square);
        } else {
            fill(square, faded(kind_color(thing.kind), 0.8F));
        }
        if (const float distance = std::abs(position.x - mouse.x) + std::abs(position.y - mouse.y);
            distance < nearest_distance) {
            nearest_distance = distance;
            nearest = &thing;
        }
    }
    return nearest;
}

void Map::draw_name(const Session& session, const Annotation& thing, const Box& box, bool above) const {
    const ImVec2 position = on_screen(thing);
    if (!box.contains(position)) {
        return;
    }
    const std::string name = session.name_of(thing.id);
    const float width = std::min(text_width(name), box.width());
    const ImVec2 corner{std::max(std::min(position.x - width / 2, box.high.x - width), box.low.x),
                        std::max(std::min(position.y + (above ? -em(1.7F) : em(0.7F)), box.high.y - em()), box.low.y)};
    fill(Box{corner, plus(corner, {width, em()})}.inset(-1), faded(color::well, 0.7F), em(0.2F));
    text_at(corner, name, color::text, width);
}

void Map::draw_selected(const Session& session, Roster& roster, const Box& box) const {
    const Annotation* bot = session.bot() ? find(*session.bot()) : nullptr;
    if (bot == nullptr) {
        return;
    }
    const Roster::Row& row = roster.refresh_row(session, *roster.find(bot->id));
    draw_aims(session, row, true);
    ImGui::GetWindowDrawList()->AddCircle(on_screen(*bot), em(0.5F), color::text, 20, em(0.1F));
    bool bot_is_above = true;
    for (const auto& aim : row.targets) {
        if (const Annotation* target = find(aim.second); target != nullptr && target != bot) {
            bot_is_above = on_screen(*bot).y <= on_screen(*target).y;
            draw_name(session, *target, box, !bot_is_above);
        }
    }
    draw_name(session, *bot, box, bot_is_above);
}

void Map::draw(Session& session, Roster& roster) {
    const Box box = canvas("Map", ImGui::GetContentRegionAvail());
    steer(session, box);
    fill(box, color::well, em(0.27F));
    if (roster.rows().size() <= Roster::crowd) {
        for (const Roster::Row& row : roster.rows()) {
            draw_aims(session, row, false);
        }
    }
    const Annotation* hovered = draw_things(roster, box);
    draw_selected(session, roster, box);

    if (hovered == nullptr) {
        tooltip("Scroll to zoom, and drag to pan. Click a bot to select it.");
        return;
    }
    const auto row = roster.find(hovered->id);
    tooltip(fmt::format("{}{}{}", session.name_of(hovered->id),
                        hovered->kind.empty() ? "" : fmt::format(" ({})", hovered->kind),
                        row ? '\n' + roster.refresh_row(session, *row).doing : ""));
    if (ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < em() && row) {
        session.select_bot(hovered->id);
    }
}

} // namespace reckon::ui
