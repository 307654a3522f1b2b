#include "tuning/graph.hpp"

#include <reckon/describe.hpp>
#include <reckon/internal/describe_consideration.hpp>
#include <reckon/internal/text.hpp>

#include "panels/wording.hpp"
#include "tuning/controls.hpp"
#include "tuning/curve_handles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace reckon::ui {
namespace {

float raw_at(Range range, float x) {
    return range.from + (range.to - range.from) * x;
}

float x_of(Range range, float raw) {
    const float x = (raw - range.from) / (range.to - range.from);
    return std::isnan(x) ? 0 : std::clamp(x, 0.0F, 1.0F);
}

Point point_at(const Box& box, ImVec2 position) {
    return {(position.x - box.low.x) / box.width(), (box.high.y - position.y) / box.height()};
}

std::string raw_text(const Backdrop& backdrop, float x) {
    const float raw = raw_at(backdrop.range, x);
    return backdrop.times ? detail::duration_text(Duration{std::llround(raw)}) : brief(raw);
}

void draw_histogram(const Box& box, const Backdrop& backdrop) {
    constexpr std::size_t bins = 50;
    const std::vector<float>& values = backdrop.recorded.sorted;
    const Range rising{std::min(backdrop.range.from, backdrop.range.to),
                       std::max(backdrop.range.from, backdrop.range.to)};
    // The outer bins take all that is out of range, as the curve does.
    std::array<float, bins> counts{};
    auto first = values.begin();
    for (std::size_t i = 0; i < bins; ++i) {
        const float edge = raw_at(rising, static_cast<float>(i + 1) / bins);
        const auto last = i + 1 < bins ? std::lower_bound(first, values.end(), edge) : values.end();
        counts.at(rising == backdrop.range ? i : bins - 1 - i) = static_cast<float>(last - first);
        first = last;
    }
    const float most = std::max(*std::max_element(counts.begin(), counts.end()), 1.0F);
    for (std::size_t i = 0; i < bins; ++i) {
        // The square root keeps rare values in sight beside a full health bar.
        const float height = 0.9F * std::sqrt(counts.at(i) / most);
        const auto left = static_cast<float>(i) / bins;
        fill({box.at(left, height), minus(box.at(left + 1.0F / bins, 0), {1, 0})}, faded(color::dim, 0.3F));
    }
}

/// Takes the room, draws the axes and the histogram, and gives the box of the unit square.
Box begin_graph(const Backdrop& backdrop, float height) {
    const Box whole = canvas("graph area", {ImGui::GetContentRegionAvail().x, height});
    const Box box{plus(whole.low, {em(1.2F), em(0.5F)}), minus(whole.high, {em(0.6F), em(1.5F)})};
    mark("graph", box);
    fill(box, color::well);
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        line(box.at(share, 0), box.at(share, 1), faded(color::grid, 0.7F));
        line(box.at(0, share), box.at(1, share), faded(color::grid, 0.7F));
        const std::string label = raw_text(backdrop, share);
        const float width = text_width(label);
        text_at({std::clamp(box.at(share, 0).x - width / 2, box.low.x, std::max(whole.high.x - width, box.low.x)),
                 box.high.y + em(0.4F)},
                label, color::dim, box.width() / 4);
    }
    text_at({whole.low.x, box.low.y - em(0.5F)}, "1", color::dim);
    text_at({whole.low.x, box.high.y - em(0.6F)}, "0", color::dim);
    draw_histogram(box, backdrop);
    return box;
}

/// The current point's label is at the far end of its line, where it hides the least of the curve.
bool is_point_named_at_top(const Backdrop& backdrop) {
    return backdrop.reading != nullptr && backdrop.reading->response.value_or(1) < 0.5F;
}

void draw_graph_label(ImVec2 corner, const std::string& words, ImU32 tint) {
    const Box box{corner, plus(corner, {text_width(words), em()})};
    fill(box, faded(color::well, 0.8F));
    text_at(corner, words, tint);
    mark("graph label", box);
}

void draw_current_point(const Box& box, const Backdrop& backdrop) {
    const Reading* reading = backdrop.reading;
    if (reading == nullptr || !reading->raw || !reading->response || std::isnan(*reading->raw)) {
        return;
    }
    const float x = reading->x.value_or(x_of(backdrop.range, static_cast<float>(*reading->raw)));
    const ImVec2 position = box.at(x, *reading->response);
    line(box.at(x, 0), box.at(x, 1), faded(color::notice, 0.5F));
    dot(position, em(0.27F), color::notice);
    const std::string label = fmt::format("{} → {}", detail::short_value_text(*reading), response_text(*reading));
    const float across = x < 0.5F ? em(0.5F) : -em(0.5F) - text_width(label);
    const ImVec2 corner = is_point_named_at_top(backdrop) ? plus(box.at(x, 1), {across, em(0.3F)})
                                                          : plus(box.at(x, 0), {across, -em(1.4F)});
    draw_graph_label(corner, label, color::notice);
}

void draw_handle(std::string_view name, ImVec2 position, bool lit) {
    const Box square = Box{position, position}.inset(-em(lit ? 0.42F : 0.32F));
    fill(square, lit ? color::text : color::well, em(0.1F));
    outline(square, color::text, 1.5F, em(0.1F));
    mark(std::string{name} + " handle", square);
}

/// The index of the position nearest to the mouse, if the mouse is on the graph and near one.
std::optional<std::size_t> nearest(std::span<const ImVec2> positions) {
    std::optional<std::size_t> found;
    float least = em(0.9F);
    for (std::size_t i = 0; i < positions.size() && ImGui::IsItemHovered(); ++i) {
        const ImVec2 away = minus(positions[i], ImGui::GetMousePos());
        if (const float distance = std::hypot(away.x, away.y); distance < least) {
            least = distance;
            found = i;
        }
    }
    return found;
}

void explain_graph(const Box& box, const Backdrop& backdrop, std::string_view advice) {
    if (!ImGui::IsItemHovered() || !box.contains(ImGui::GetMousePos())) {
        return;
    }
    std::string words = fmt::format("At {}. {}", raw_text(backdrop, point_at(box, ImGui::GetMousePos()).x), advice);
    if (const RecordedValues& recorded = backdrop.recorded; !recorded.sorted.empty()) {
        words += fmt::format("\nThe gray bars are {} from {}.", detail::counted(recorded.sorted.size(), "value"),
                             detail::counted(recorded.thinks, "recorded think"));
    }
    tooltip(words);
}

/// A bound that is a number or a duration, and so can be drawn on the axis.
struct Edge {
    std::string_view key;
    Bound* bound;
    float raw;
    int passes; ///< The side that passes: 1 above, -1 below, 0 neither.
};

std::vector<Edge> edges_of(Gate& gate) {
    std::vector<Edge> edges;
    const auto add = [&](std::string_view key, std::optional<Bound>& bound, int passes) {
        if (const float* number = bound ? std::get_if<float>(&*bound) : nullptr) {
            edges.push_back({key, &*bound, *number, passes});
        } else if (const Duration* duration = bound ? std::get_if<Duration>(&*bound) : nullptr) {
            edges.push_back({key, &*bound, static_cast<float>(duration->count()), passes});
        }
    };
    add("above", gate.above, 1);
    add("at_least", gate.at_least, 1);
    add("below", gate.below, -1);
    add("at_most", gate.at_most, -1);
    add("equals", gate.equals, 0);
    return edges;
}

std::string effect_text(const Gate& gate, bool holds) {
    if (gate.factor) {
        return holds ? "multiplies by " + brief(*gate.factor) : "has no effect";
    }
    return holds ? "passes" : "vetoes";
}

/// A gate that only asks for true or false has no axis, so it gets a box for each. Returns the one that was clicked.
std::optional<bool> draw_truth(const Gate& gate, const Backdrop& backdrop) {
    const std::vector<float>& values = backdrop.recorded.sorted;
    const auto zeros = std::equal_range(values.begin(), values.end(), 0.0F);
    const float false_share =
        static_cast<float>(zeros.second - zeros.first) / std::max(static_cast<float>(values.size()), 1.0F);
    const std::optional<double> now = backdrop.reading != nullptr ? backdrop.reading->raw : std::nullopt;
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    const ImU32 failing = gate.factor ? color::dim : color::bad;
    std::optional<bool> clicked;
    for (const bool value : {false, true}) {
        if (value) {
            ImGui::SameLine();
        }
        const std::string word = value ? "true" : "false";
        const Box box = canvas("when " + word, {width, em(4.4F)});
        clicked = ImGui::IsItemClicked() ? value : clicked;
        tooltip(gate.is ? fmt::format("Any value but 0 is true. Click to let {} pass.", word) : "");
        const bool holds = value == gate.is.value_or(true);
        const ImU32 tint = holds ? color::good : failing;
        fill(box, faded(tint, 0.16F), em(0.2F));
        const auto write = [&](float row, const std::string& words, ImU32 ink) {
            text_at(plus(box.low, {em(0.6F), em(0.4F + 1.25F * row)}), words, ink, width - em());
        };
        write(0, word + ' ' + effect_text(gate, holds), tint);
        if (!values.empty()) {
            const long percent = std::lround(100 * (value ? 1 - false_share : false_share));
            write(1, std::to_string(percent) + "% of those recorded", color::dim);
        }
        if (now && !std::isnan(*now) && (*now != 0) == value) {
            outline(box, color::notice, 1.5F, em(0.2F));
            write(2, fmt::format("It is {} now", word), color::notice);
        }
    }
    return clicked;
}

void draw_edge(const Box& box, Range range, const Edge& edge, const Gate& gate) {
    const float x = x_of(range, edge.raw);
    if (edge.passes != 0) {
        const bool right_fails = (edge.passes > 0) != (range.to > range.from);
        const Box failing{box.at(right_fails ? x : 0, 1), box.at(right_fails ? 1 : x, 0)};
        const ImU32 tint = gate.factor ? color::dim : color::bad;
        fill(failing, faded(tint, 0.16F));
        if (const std::string words = effect_text(gate, false); failing.width() > text_width(words) + em(0.5F)) {
            text_at(minus(failing.center(), {text_width(words) / 2, em(0.5F)}), words, tint);
        }
    }
    line(box.at(x, 0), box.at(x, 1), color::good, 2);
}

/// The positions are a pixel or two apart.
void draw_dashes(std::span<const ImVec2> positions, ImU32 tint) {
    float length = 0;
    for (std::size_t i = 1; i < positions.size(); ++i) {
        const ImVec2 step = minus(positions[i], positions[i - 1]);
        if (std::fmod(length, em(0.7F)) < em(0.4F)) {
            line(positions[i - 1], positions[i], tint, 2);
        }
        length += std::hypot(step.x, step.y);
    }
}

/// Shares from 0 to 1, two pixels apart.
std::vector<float> shares_across(float pixels) {
    std::vector<float> shares(static_cast<std::size_t>(std::max(pixels / 2, 2.0F)));
    for (std::size_t i = 0; i < shares.size(); ++i) {
        shares[i] = static_cast<float>(i) / static_cast<float>(shares.size() - 1);
    }
    return shares;
}

/// To the right of a point, or to its left where that has no room.
void name_ghost(const Box& box, ImVec2 position, const std::string& words, ImU32 tint) {
    const float width = text_width(words);
    const bool fits = position.x + em(0.4F) + width < box.high.x;
    const ImVec2 corner{fits ? position.x + em(0.4F) : position.x - em(0.4F) - width,
                        std::max(std::min(position.y - em(0.5F), box.high.y - em()), box.low.y)};
    draw_graph_label(corner, words, tint);
}

void draw_ghost_curve(const Box& box, Range axis, const Ghost& ghost) {
    const std::vector<float> xs = shares_across(box.width());
    std::vector<float> own_xs(xs.size());
    std::ranges::transform(xs, own_xs.begin(), [&](float x) { return x_of(ghost.range, raw_at(axis, x)); });
    std::vector<ImVec2> positions;
    for (const float y : sample(std::get<Curve>(ghost.consideration.rule), own_xs)) {
        positions.push_back(box.at(xs[positions.size()], y));
    }
    draw_dashes(positions, ghost.tint);
}

/// Only the bounds that differ from those on screen. `height` is where their names go, from 0 to 1.
void draw_ghost_gate(const Box& box, const Backdrop& backdrop, const Ghost& ghost, std::span<const Edge> current,
                     float height) {
    Gate gate = std::get<Gate>(ghost.consideration.rule);
    for (const Edge& edge : edges_of(gate)) {
        if (std::ranges::any_of(current, [&](const Edge& own) { return own.key == edge.key && own.raw == edge.raw; })) {
            continue;
        }
        const float x = x_of(backdrop.range, edge.raw);
        std::vector<ImVec2> positions;
        for (const float y : shares_across(box.height())) {
            positions.push_back(box.at(x, y));
        }
        draw_dashes(positions, ghost.tint);
        const std::string bound =
            backdrop.times ? detail::duration_text(Duration{std::llround(edge.raw)}) : brief(edge.raw);
        name_ghost(box, box.at(x, height), fmt::format("{} {}", ghost.name, bound), ghost.tint);
    }
}

/// `edges` are those of the gate on screen. Curves are named at the side that the current point's label leaves free,
/// and bounds from the end of their lines that it leaves free.
void draw_ghosts(const Box& box, const Backdrop& backdrop, std::span<const Ghost> ghosts, std::span<const Edge> edges) {
    const bool point_is_right = backdrop.reading != nullptr && backdrop.reading->x.value_or(0) >= 0.5F;
    float height = 0.68F;
    float from_end = em(0.75F) / box.height();
    for (const Ghost& ghost : ghosts) {
        if (std::holds_alternative<Curve>(ghost.consideration.rule)) {
            draw_ghost_curve(box, backdrop.range, ghost);
            name_ghost(box, box.at(point_is_right ? 0 : 1, height), fmt::format("- - {}", ghost.name), ghost.tint);
        } else if (std::holds_alternative<Gate>(ghost.consideration.rule)) {
            draw_ghost_gate(box, backdrop, ghost, edges, is_point_named_at_top(backdrop) ? from_end : 1 - from_end);
            from_end += em(1.05F) / box.height();
        }
        height = 1 - height;
    }
}

} // namespace

void draw_response(const Box& box, const Curve& curve, float thickness) {
    const std::vector<float> xs = shares_across(box.width());
    std::vector<ImVec2> positions;
    for (const float y : sample(curve, xs)) {
        positions.push_back(box.at(xs[positions.size()], y));
    }
    polyline(positions, color::good, thickness);
}

void draw_condition(const Gate& gate, const Backdrop& backdrop) {
    draw_truth(gate, backdrop);
}

void Graph::grab(std::size_t handle, ImVec2 position) {
    held_ = true;
    handle_ = handle;
    mouse_ = ImGui::GetMousePos();
    grip_ = minus(position, mouse_);
}

std::optional<Point> Graph::dragged_to(const Box& box) {
    held_ = held_ && ImGui::IsItemActive();
    const ImVec2 mouse = ImGui::GetMousePos();
    if (!held_ || !ImGui::IsMousePosValid() || (mouse.x == mouse_.x && mouse.y == mouse_.y)) {
        return std::nullopt;
    }
    mouse_ = mouse;
    return point_at(box, plus(mouse, grip_));
}

bool Graph::click(Curve& curve, std::optional<std::size_t> hovered, const Box& box) {
    const bool points = curve.kind == CurveKind::points;
    if (points && hovered && curve.points.size() > 2 && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        curve.points.erase(curve.points.begin() + static_cast<std::ptrdiff_t>(*hovered));
        held_ = false;
        return true;
    }
    if (!ImGui::IsItemActivated()) {
        return false;
    }
    const bool adds = points && !hovered && box.contains(ImGui::GetMousePos());
    if (const auto handle = adds ? add_point(curve, point_at(box, ImGui::GetMousePos())) : hovered) {
        const Point position = handles_of(curve)[*handle].position;
        grab(*handle, box.at(position.x, position.y));
        curve_ = curve;
        return adds;
    }
    return false;
}

bool Graph::edit(Curve& curve, const Backdrop& backdrop, float height) {
    const Box box = begin_graph(backdrop, height);
    std::vector<ImVec2> positions;
    for (const CurveHandle& handle : handles_of(curve)) {
        positions.push_back(box.at(handle.position.x, handle.position.y));
    }
    const std::optional<std::size_t> hovered = nearest(positions);
    bool changed = click(curve, hovered, box);
    if (const std::optional<Point> to = dragged_to(box)) {
        curve = move_handle(curve_, handle_, *to);
        changed = true;
    }

    draw_ghosts(box, backdrop, ghosts, {});
    draw_response(box, curve, 2.5F);
    const std::vector<CurveHandle> handles = handles_of(curve);
    for (std::size_t i = 0; i < handles.size(); ++i) {
        draw_handle(handles[i].name, box.at(handles[i].position.x, handles[i].position.y),
                    held_ ? i == handle_ : i == hovered);
    }
    draw_current_point(box, backdrop);
    if (hovered && *hovered < handles.size()) {
        tooltip(handles[*hovered].tip);
    } else {
        explain_graph(box, backdrop, curve.kind == CurveKind::points ? "Click to add a point." : "Drag a square.");
    }
    return changed;
}

bool Graph::edit(Gate& gate, Backdrop backdrop, float height) {
    backdrop.range = held_ ? range_ : backdrop.range;
    range_ = backdrop.range;
    std::vector<Edge> edges = edges_of(gate);
    if (gate.is && edges.empty()) {
        const bool passing = draw_truth(gate, backdrop).value_or(*gate.is);
        return std::exchange(*gate.is, passing) != passing;
    }
    const Box box = begin_graph(backdrop, height);
    std::vector<ImVec2> positions;
    positions.reserve(edges.size());
    for (const Edge& edge : edges) {
        positions.emplace_back(box.at(x_of(range_, edge.raw), 0).x, ImGui::GetMousePos().y);
    }
    const std::optional<std::size_t> hovered = nearest(positions);
    if (hovered && ImGui::IsItemActivated()) {
        grab(*hovered, positions[*hovered]);
    }
    const std::optional<Point> to = dragged_to(box);
    const bool changed = to && handle_ < edges.size();
    if (changed) {
        Edge& edge = edges[handle_];
        edge.raw = snapped(raw_at(range_, std::clamp(to->x, 0.0F, 1.0F)), step_for(range_.to - range_.from));
        *edge.bound = backdrop.times ? Bound{Duration{std::llround(edge.raw)}} : Bound{edge.raw};
    }

    draw_ghosts(box, backdrop, ghosts, edges);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        draw_edge(box, range_, edges[i], gate);
        draw_handle(edges[i].key, box.at(x_of(range_, edges[i].raw), 0.5F), held_ ? i == handle_ : i == hovered);
    }
    draw_current_point(box, backdrop);
    explain_graph(box, backdrop, edges.empty() ? "" : "Drag a line to move its bound.");
    return changed;
}

} // namespace reckon::ui
