#include "panels/map.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/target_text.hpp>

#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace reckon::ui {
namespace {

constexpr std::string_view placing_job = "Reading the map";

/// False for NaN too.
bool is_on_the_map(MapPosition position) {
    constexpr float farthest = 1e15F;
    return std::abs(position.x) < farthest && std::abs(position.y) < farthest;
}

float distance_to_mouse(ImVec2 position) {
    const ImVec2 away = minus(position, ImGui::GetIO().MousePos);
    return std::abs(away.x) + std::abs(away.y);
}

std::vector<Annotation> placed_things(const Recording& recording, Time time) {
    std::vector<Annotation> things = recording.annotations(time);
    std::erase_if(things, [](const Annotation& thing) { return !is_on_the_map(*thing.position); });
    return things;
}

} // namespace

void Map::update(Session& session) {
    if (source_version_ != session.source_version()) {
        session.jobs().cancel(placing_job);
        *this = {};
        source_version_ = session.source_version();
    }
    follow_spots(session);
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
    if (constexpr std::size_t busy = 40;
        !std::exchange(has_things_, has_things_ || !things_.empty()) && things_.size() > busy) {
        zoom_ = 3;
    }
    for (const Annotation& thing : things_) {
        extend_to(*thing.position);
    }
}

void Map::extend_to(MapPosition position) {
    const Box old = extent_.value_or(Box{{position.x, position.y}, {position.x, position.y}});
    extent_ = Box{{std::min(old.low.x, position.x), std::min(old.low.y, position.y)},
                  {std::max(old.high.x, position.x), std::max(old.high.y, position.y)}};
}

void Map::follow_spots(const Session& session) {
    const std::pair now{session.think_version(), session.selection.behavior};
    if (std::exchange(spots_for_, now) == now) {
        return;
    }
    spots_.clear();
    best_score_ = 0;
    const ThinkView* view = session.think_view();
    if (view == nullptr || !session.visiting().empty()) {
        return;
    }
    const Definition& definition = *view->explanation.definition;
    std::map<TargetId, std::optional<float>> scores;
    for (const GroupId group : definition.groups()) {
        for (const TargetId id : view->shown.senses.targets(group)) {
            if (detail::has_positions(definition, group) && is_on_the_map(position_of(id))) {
                scores.try_emplace(id);
                extend_to(position_of(id));
            }
        }
    }
    for (const Candidate& candidate : view->explanation.candidates) {
        const auto spot = candidate.target ? scores.find(*candidate.target) : scores.end();
        if (spot != scores.end() && definition.name(candidate.behavior) == session.selection.behavior) {
            spot->second = candidate.score;
            best_score_ = std::max(best_score_, candidate.score);
        }
    }
    for (const auto& [id, score] : scores) {
        spots_.push_back({id, score});
    }
}

const Annotation* Map::find(std::uint64_t id) const {
    const auto found =
        std::partition_point(things_.begin(), things_.end(), [&](const Annotation& thing) { return thing.id < id; });
    return found != things_.end() && found->id == id ? &*found : nullptr;
}

ImVec2 Map::on_screen(MapPosition position) const {
    return plus(middle_on_screen_, {(position.x - middle_.x) * scale_, (middle_.y - position.y) * scale_});
}

std::optional<MapPosition> Map::place_of(const Roster::Aim& aim) const {
    if (aim.is_position) {
        return is_on_the_map(position_of(aim.target)) ? std::optional{position_of(aim.target)} : std::nullopt;
    }
    const Annotation* thing = find(aim.target);
    return thing != nullptr ? thing->position : std::nullopt;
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
    for (const Roster::Aim& aim : row.aims) {
        const std::optional<MapPosition> place = place_of(aim);
        const ImU32 tint = faded(series_color(session.color_index(aim.behavior)), selected ? 1 : 0.45F);
        if (bot != nullptr && place) {
            line(on_screen(*bot->position), on_screen(*place), tint, selected ? em(0.15F) : 1);
        }
        if (place && aim.is_position && selected) {
            const Box square = Box{on_screen(*place), on_screen(*place)}.inset(-em(0.35F));
            outline(square, color::text, em(0.1F));
            mark("chosen point", square);
        }
    }
}

const Map::Spot* Map::draw_spots(const Session& session, const Box& box) const {
    constexpr std::size_t most = 4096;
    const ImU32 tint = series_color(session.color_index(session.selection.behavior));
    const Spot* nearest = nullptr;
    float nearest_distance = ImGui::IsItemHovered() ? em(0.5F) : 0;
    std::size_t drawn = 0;
    for (const Spot& spot : spots_) {
        const ImVec2 position = on_screen(position_of(spot.id));
        if (!box.contains(position) || ++drawn > most) {
            continue;
        }
        const float share = spot.score > 0.0F ? *spot.score / best_score_ : 0;
        const Box square = Box{position, position}.inset(-em(0.1F + 0.14F * share));
        fill(square, share > 0 ? faded(tint, 0.4F + 0.6F * share) : faded(color::dim, 0.5F));
        if (drawn <= Roster::crowd) {
            mark("point " + detail::position_text(position_of(spot.id)), square);
        }
        if (const float distance = distance_to_mouse(position); distance < nearest_distance) {
            nearest_distance = distance;
            nearest = &spot;
        }
    }
    return nearest;
}

const Annotation* Map::draw_things(const Roster& roster, const Box& box) {
    const bool crowded = things_.size() > Roster::crowd;
    const float radius = crowded && zoom_ < 4 ? em(0.1F) : em(0.23F);
    const Annotation* nearest = nullptr;
    float nearest_distance = ImGui::IsItemHovered() ? em() : 0;
    // Not every renderer takes more than 65,536 vertices from one window.
    std::size_t room = spots_.empty() ? 15'000 : 11'000;
    for (const Annotation& thing : things_) {
        const ImVec2 position = on_screen(*thing.position);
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
        if (const float distance = distance_to_mouse(position); distance < nearest_distance) {
            nearest_distance = distance;
            nearest = &thing;
        }
    }
    return nearest;
}

void Map::draw_name(const std::string& name, MapPosition place, const Box& box, bool above) const {
    const ImVec2 position = on_screen(place);
    if (!box.contains(position)) {
        return;
    }
    const float width = std::min(text_width(name), box.width());
    const ImVec2 corner{std::max(std::min(position.x - width / 2, box.high.x - width), box.low.x),
                        std::max(std::min(position.y + (above ? -em(1.7F) : em(0.7F)), box.high.y - em()), box.low.y)};
    fill(Box{corner, plus(corner, {width, em()})}.inset(-1), faded(color::well, 0.7F), em(0.2F));
    text_at(corner, name, color::text, width);
}

void Map::draw_selected(const Session& session, Roster& roster, const Box& box) const {
    const std::optional<std::size_t> index = session.bot() ? roster.find(*session.bot()) : std::nullopt;
    if (!index) {
        return;
    }
    const Roster::Row& row = roster.refresh_row(session, *index);
    draw_aims(session, row, true);
    const Annotation* bot = find(row.id);
    if (bot == nullptr) {
        return;
    }
    ImGui::GetWindowDrawList()->AddCircle(on_screen(*bot->position), em(0.5F), color::text, 20, em(0.1F));
    // Names would hide the points whose scores the user has asked for.
    if (best_score_ > 0) {
        return;
    }
    bool bot_is_above = true;
    for (const Roster::Aim& aim : row.aims) {
        if (const std::optional<MapPosition> place = place_of(aim); place && !aim.is_position && aim.target != row.id) {
            bot_is_above = bot->position->y >= place->y;
            draw_name(session.name_of(aim.target), *place, box, !bot_is_above);
        }
    }
    draw_name(session.name_of(row.id), *bot->position, box, bot_is_above);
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
    const Spot* spot = draw_spots(session, box);
    const Annotation* hovered = draw_things(roster, box);
    draw_selected(session, roster, box);

    const bool clicked = ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < em();
    if (spot != nullptr && (hovered == nullptr || distance_to_mouse(on_screen(position_of(spot->id))) <
                                                      distance_to_mouse(on_screen(*hovered->position)))) {
        const std::string& behavior = session.selection.behavior;
        tooltip(
            detail::position_text(position_of(spot->id)) +
            (spot->score ? fmt::format("\n{} scores {}. Click to see why.", behavior, score_text(*spot->score)) : ""));
        if (clicked && spot->score) {
            session.selection = {behavior, spot->id};
        }
        return;
    }
    if (hovered == nullptr) {
        tooltip("Scroll to zoom, and drag to pan. Click a bot to select it.");
        return;
    }
    const auto row = roster.find(hovered->id);
    tooltip(fmt::format("{}{}{}", session.name_of(hovered->id),
                        hovered->kind.empty() ? "" : fmt::format(" ({})", hovered->kind),
                        row ? '\n' + roster.refresh_row(session, *row).doing : ""));
    if (clicked && row) {
        session.select_bot(hovered->id);
    }
}

} // namespace reckon::ui
