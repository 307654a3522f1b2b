#include "panels/map.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/target_text.hpp>

#include "shell/panes.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>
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

std::vector<Annotation> placed_things(std::vector<Annotation> things) {
    std::erase_if(things, [](const Annotation& thing) { return !thing.position || !is_on_the_map(*thing.position); });
    return things;
}

} // namespace

void Map::update(Session& session) {
    const ThinkView* visited = session.is_elsewhere() ? session.think_view() : nullptr;
    const std::optional<std::uint64_t> visit =
        session.is_elsewhere() ? std::optional{session.think_version()} : std::nullopt;
    const bool new_source = source_version_ != session.source_version();
    if (new_source || visit != visit_) {
        session.jobs().cancel(placing_job);
        // Kinds keep their colors, and an edit during a visit keeps the user's zoom.
        Map fresh;
        fresh.kinds_ = new_source ? std::vector<LegendEntry>{} : std::move(kinds_);
        fresh.view_ = visit && visit_ && !view_.frames_the_action() ? view_ : MapView{};
        *this = std::move(fresh);
        source_version_ = session.source_version();
        visit_ = visit;
        if (visited != nullptr) {
            std::vector<Annotation> things = placed_things(visited->recorded.annotations);
            std::ranges::sort(things, {}, &Annotation::id);
            take(std::move(things));
        }
    }
    follow_think(session);
    const std::pair now{session.time(), session.recording_version()};
    if (visit_ || session.jobs().progress(placing_job) || std::exchange(read_at_, now) == now) {
        return;
    }
    if (std::max(things_.size(), session.recording()->bots().size()) <= Roster::crowd) {
        take(placed_things(session.recording()->annotations(session.time())));
    } else {
        session.jobs().start(
            placing_job,
            [lent = session.lend_recording(), time = session.time()](Progress&) {
                return placed_things(lent->annotations(time));
            },
            [this](std::vector<Annotation> things) { take(std::move(things)); });
    }
}

void Map::take(std::vector<Annotation> things) {
    things_ = std::move(things);
    for (const Annotation& thing : things_) {
        extend_to(extent_, *thing.position);
    }
}

void Map::follow_think(const Session& session) {
    const ThinkView* view = session.think_view();
    const std::optional<BotId> bot = view != nullptr ? std::optional{view->recorded.before.bot()} : session.bot();
    if (std::exchange(bot_, bot) != bot) {
        view_.center_on_the_bot();
    }
    const std::pair now{session.think_version(), session.selection.behavior};
    if (std::exchange(scored_for_, now) == now) {
        return;
    }
    aims_.clear();
    spots_.clear();
    scores_.clear();
    best_score_.reset();
    if (view == nullptr) {
        return;
    }
    const Definition& recorded = *view->recorded.before.definition();
    for (const Decision& decision : view->recorded.thought.active) {
        if (decision.target) {
            aims_.push_back({std::string{recorded.name(decision.behavior)}, *decision.target,
                             detail::has_positions(recorded, decision.behavior)});
        }
    }
    find_scores(*view, session.selection.behavior);
}

void Map::find_scores(const ThinkView& view, const std::string& behavior) {
    const Definition& definition = *view.explanation.definition;
    std::map<TargetId, std::optional<float>> spots;
    for (const GroupId group : definition.groups()) {
        for (const TargetId id : view.shown.senses.targets(group)) {
            if (detail::has_positions(definition, group) && is_on_the_map(position_of(id))) {
                spots.try_emplace(id);
                extend_to(extent_, position_of(id));
            }
        }
    }
    for (const Candidate& candidate : view.explanation.candidates) {
        if (!candidate.target || definition.name(candidate.behavior) != behavior) {
            continue;
        }
        best_score_ = std::max(best_score_.value_or(0), candidate.score);
        if (!detail::has_positions(definition, candidate.behavior)) {
            scores_[*candidate.target] = candidate.score;
        } else if (spots.contains(*candidate.target)) {
            spots[*candidate.target] = candidate.score;
        }
    }
    for (const auto& [id, score] : spots) {
        spots_.push_back({id, score});
    }
}

const Annotation* Map::find(std::uint64_t id) const {
    const auto found =
        std::partition_point(things_.begin(), things_.end(), [&](const Annotation& thing) { return thing.id < id; });
    return found != things_.end() && found->id == id ? &*found : nullptr;
}

std::optional<MapPosition> Map::place_of(const Roster::Aim& aim) const {
    if (aim.is_position) {
        return is_on_the_map(position_of(aim.target)) ? std::optional{position_of(aim.target)} : std::nullopt;
    }
    const Annotation* thing = find(aim.target);
    return thing != nullptr ? thing->position : std::nullopt;
}

float Map::share_of_best(float score) const {
    return score > 0 ? score / *best_score_ : 0;
}

std::size_t Map::kind_index(const std::string& kind) {
    constexpr std::size_t most_kinds = 23;
    const std::string_view name = kind.empty() ? std::string_view{"no kind"} : kind;
    const auto index = static_cast<std::size_t>(std::ranges::find(kinds_, name, &LegendEntry::name) - kinds_.begin());
    if (index == kinds_.size() && index <= most_kinds) {
        kinds_.push_back({std::string{index < most_kinds ? name : "other kinds"}, kind_color(kind, index)});
    }
    return std::min(index, most_kinds);
}

MapView::Scene Map::scene(const Session& session) const {
    const Annotation* bot = bot_ ? find(*bot_) : nullptr;
    std::optional<Box> action;
    for (const Roster::Aim& aim : aims_) {
        if (const std::optional<MapPosition> place = place_of(aim)) {
            extend_to(action, *place);
        }
    }
    for (const Spot& spot : spots_) {
        extend_to(action, position_of(spot.id));
    }
    for (const auto& [id, score] : scores_) {
        if (const Annotation* target = score > 0 ? find(id) : nullptr) {
            extend_to(action, *target->position);
        }
    }
    if (bot == nullptr) {
        return {*extent_, action.value_or(*extent_), std::nullopt, session.playing};
    }
    // The bot itself, and its nearest neighbors.
    std::array<const Annotation*, 4> nearest{};
    const auto distance = [&](const Annotation* thing) {
        return thing == nullptr ? std::numeric_limits<float>::infinity()
                                : std::max(std::abs(thing->position->x - bot->position->x),
                                           std::abs(thing->position->y - bot->position->y));
    };
    for (const Annotation& thing : things_) {
        if (distance(&thing) < distance(nearest.back())) {
            nearest.back() = &thing;
            std::ranges::sort(nearest, {}, distance);
        }
    }
    for (const Annotation* thing : nearest) {
        extend_to(action, *(thing != nullptr ? thing : bot)->position);
    }
    return {*extent_, *action, bot->position, session.playing};
}

void Map::draw_header(const Session& session, const Box& box) {
    const bool framed = view_.frames_the_action();
    const std::string_view name = framed ? "All" : "Follow";
    const float width = text_width(name) + 2 * ImGui::GetStyle().FramePadding.x;
    if (best_score_) {
        const Box legend{box.low, {box.high.x - width - em(0.3F), box.high.y}};
        ImGui::SetCursorScreenPos(legend.low);
        canvas("Score colors", minus(legend.high, legend.low));
        draw_score_legend(legend, session.selection.behavior, *best_score_);
        tooltip(fmt::format("The targets of {} have the color of their score. Gray is 0.", session.selection.behavior));
    }
    ImGui::SetCursorScreenPos({box.high.x - width, box.low.y});
    if (small_button(name, framed ? "Show the whole map" : "Frame the selected bot and its targets")) {
        view_.toggle();
    }
}

void Map::draw_aims(const Session& session, BotId bot_id, std::span<const Roster::Aim> aims, bool selected) const {
    const Annotation* bot = find(bot_id);
    for (const Roster::Aim& aim : aims) {
        const std::optional<MapPosition> place = place_of(aim);
        const ImU32 tint = faded(series_color(session.color_index(aim.behavior)), selected ? 1 : 0.45F);
        if (bot != nullptr && place) {
            line(view_.on_screen(*bot->position), view_.on_screen(*place), tint, selected ? em(0.15F) : 1);
        }
        if (place && aim.is_position && selected) {
            const Box square = Box{view_.on_screen(*place), view_.on_screen(*place)}.inset(-em(0.35F));
            outline(square, color::text, em(0.1F));
            mark("chosen point", square);
        }
    }
}

const Map::Spot* Map::draw_spots(const Box& box) const {
    constexpr std::size_t most = 4096;
    const Spot* nearest = nullptr;
    float nearest_distance = ImGui::IsItemHovered() ? em(0.5F) : 0;
    std::size_t drawn = 0;
    for (const Spot& spot : spots_) {
        const ImVec2 position = view_.on_screen(position_of(spot.id));
        if (!box.contains(position) || ++drawn > most) {
            continue;
        }
        const float share = share_of_best(spot.score.value_or(0));
        const Box square = Box{position, position}.inset(-em(0.1F + 0.14F * share));
        fill(square, share > 0 ? score_color(share) : faded(color::dim, 0.5F));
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

void Map::draw_scored_targets() const {
    for (const auto& [id, score] : scores_) {
        if (const Annotation* target = find(id)) {
            const ImVec2 position = view_.on_screen(*target->position);
            const float radius = em(score > 0 ? 0.48F : 0.42F);
            ImGui::GetWindowDrawList()->AddCircle(
                position, radius, score > 0 ? score_color(share_of_best(score)) : faded(color::dim, 0.6F), 12,
                score > 0 ? em(0.1F + 0.12F * share_of_best(score)) : 1);
            mark(fmt::format("target {} scores {}", id, score_text(score)), Box{position, position}.inset(-radius));
        }
    }
}

const Annotation* Map::draw_things(const Roster& roster, const Box& box, std::vector<LegendEntry>& legend) {
    const auto in_view = [&](const Annotation& thing) { return box.contains(view_.on_screen(*thing.position)); };
    const bool crowded = std::cmp_greater(std::ranges::count_if(things_, in_view), Roster::crowd);
    const float radius = crowded ? em(0.1F) : em(0.23F);
    std::set<std::size_t> kinds;
    const Annotation* nearest = nullptr;
    float nearest_distance = ImGui::IsItemHovered() ? em() : 0;
    // Not every renderer takes more than 65,536 vertices from one window.
    std::size_t room = spots_.empty() ? 12'000 : 8000;
    for (const Annotation& thing : things_) {
        const ImVec2 position = view_.on_screen(*thing.position);
        if (!box.contains(position) || room == 0) {
            continue;
        }
        --room;
        const std::size_t kind = kind_index(thing.kind);
        if (kinds.insert(kind).second) {
            legend.push_back(kinds_[kind]);
        }
        const Box square = Box{position, position}.inset(-radius * 0.8F);
        if (!crowded && (thing.id == bot_ || (!visit_ && roster.find(thing.id)))) {
            dot(position, radius * 1.15F, kinds_[kind].tint);
            mark("map " + (thing.name.empty() ? std::to_string(thing.id) : thing.name), square);
        } else {
            fill(square, faded(kinds_[kind].tint, 0.8F));
        }
        if (const float distance = distance_to_mouse(position); distance < nearest_distance) {
            nearest_distance = distance;
            nearest = &thing;
        }
    }
    return nearest;
}

void Map::draw_name(const std::string& name, MapPosition place, const Box& box, bool above) const {
    const ImVec2 position = view_.on_screen(place);
    if (!box.contains(position)) {
        return;
    }
    // At the edge, the name would cover its thing.
    above = above ? position.y - em(1.5F) > box.low.y : position.y + em(1.5F) > box.high.y;
    const float width = std::min(text_width(name), box.width());
    const ImVec2 corner{std::max(std::min(position.x - width / 2, box.high.x - width), box.low.x),
                        std::max(std::min(position.y + (above ? -em(1.7F) : em(0.7F)), box.high.y - em()), box.low.y)};
    fill(Box{corner, plus(corner, {width, em()})}.inset(-1), faded(color::well, 0.7F), em(0.2F));
    text_at(corner, name, color::text, width);
}

void Map::draw_selected(const Session& session, const Box& box) const {
    if (!bot_) {
        return;
    }
    draw_aims(session, *bot_, aims_, true);
    const Annotation* bot = find(*bot_);
    if (bot == nullptr) {
        return;
    }
    ImGui::GetWindowDrawList()->AddCircle(view_.on_screen(*bot->position), em(0.5F), color::text, 20, em(0.1F));
    // Names would hide the points whose scores the user has asked for.
    if (best_score_ > 0.0F && scores_.empty()) {
        return;
    }
    bool bot_is_above = true;
    for (const Roster::Aim& aim : aims_) {
        if (const std::optional<MapPosition> place = place_of(aim); place && !aim.is_position && aim.target != bot_) {
            bot_is_above = bot->position->y >= place->y;
            draw_name(session.name_of(aim.target), *place, box, !bot_is_above);
        }
    }
    draw_name(session.name_of(*bot_), *bot->position, box, bot_is_above);
}

void Map::point_at(Session& session, Roster& roster, const Annotation& thing, bool clicked) const {
    const std::optional<std::size_t> row = visit_ ? std::nullopt : roster.find(thing.id);
    const auto score = scores_.find(thing.id);
    const std::string behavior = session.selection.behavior;
    std::string tip = session.name_of(thing.id) + (thing.kind.empty() ? "" : fmt::format(" ({})", thing.kind));
    tip += row ? '\n' + roster.refresh_row(session, *row).doing : "";
    if (score != scores_.end()) {
        tip += fmt::format("\n{} on it scores {}.{}", behavior, score_text(score->second),
                           row ? "" : " Click to see why.");
    }
    tooltip(tip);
    if (clicked && row) {
        session.select_bot(thing.id);
    } else if (clicked && score != scores_.end()) {
        session.selection = {behavior, thing.id};
    }
}

void Map::draw(Session& session, Roster& roster) {
    const Box whole = rest_of_window();
    fill(whole, color::well, em(0.27F));
    const Box inner = whole.inset(em(0.25F));
    const Box header{inner.low, {inner.high.x, inner.low.y + em(1.1F)}};
    const Box footer{{inner.low.x, inner.high.y - legend_height()}, inner.high};
    draw_header(session, header);

    ImGui::SetCursorScreenPos({whole.low.x, header.high.y});
    const Box box = canvas("Map", {whole.width(), footer.low.y - header.high.y});
    view_.steer(scene(session), box);
    ImGui::GetWindowDrawList()->PushClipRect(box.low, box.high, true);
    if (!visit_ && roster.rows().size() <= Roster::crowd) {
        for (const Roster::Row& row : roster.rows()) {
            draw_aims(session, row.id, row.aims, false);
        }
    }
    const Spot* spot = draw_spots(box);
    draw_scored_targets();
    std::vector<LegendEntry> legend;
    const Annotation* hovered = draw_things(roster, box, legend);
    draw_selected(session, box);
    ImGui::GetWindowDrawList()->PopClipRect();

    const bool clicked = ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < em();
    if (spot != nullptr && (hovered == nullptr || distance_to_mouse(view_.on_screen(position_of(spot->id))) <
                                                      distance_to_mouse(view_.on_screen(*hovered->position)))) {
        const std::string& behavior = session.selection.behavior;
        tooltip(
            detail::position_text(position_of(spot->id)) +
            (spot->score ? fmt::format("\n{} scores {}. Click to see why.", behavior, score_text(*spot->score)) : ""));
        if (clicked && spot->score) {
            session.selection = {behavior, spot->id};
        }
    } else if (hovered != nullptr) {
        point_at(session, roster, *hovered, clicked);
    } else {
        tooltip("Scroll to zoom, and drag to pan. Click a bot to select it.");
    }
    draw_legend(footer, legend, view_.scale());
}

} // namespace reckon::ui
