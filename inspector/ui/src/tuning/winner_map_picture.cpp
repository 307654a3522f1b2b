#include "tuning/winner_map_picture.hpp"

#include "tuning/controls.hpp"
#include "tuning/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace reckon::ui {
namespace {

/// All the cells that one candidate wins.
struct Region {
    MapCell winner;
    std::string label;
    ImU32 tint = 0;
    std::size_t cells = 0;
    ImVec2 sum{};            ///< Of the cells' centers.
    std::vector<Box> runs{}; ///< Cells side by side.
};

bool same_winner(const MapCell& a, const MapCell& b) {
    return a.behavior == b.behavior && a.target == b.target && a.undecided == b.undecided;
}

Region& region_of(std::vector<Region>& regions, const MapCell& cell, const Session& session,
                  const Definition& definition) {
    const auto found = std::find_if(regions.begin(), regions.end(),
                                    [&](const Region& known) { return same_winner(known.winner, cell); });
    if (found != regions.end()) {
        return *found;
    }
    if (!cell.behavior) {
        return regions.emplace_back(cell.undecided ? Region{cell, "needs a lazy input", color::grid}
                                                   : Region{cell, "nothing", color::well});
    }
    // A behavior's targets, and behaviors that share a color, get shades of it.
    const std::string_view name = definition.name(cell.behavior);
    const ImU32 hue = series_color(session.color_index(name));
    const auto kin =
        std::count_if(regions.begin(), regions.end(), [&](const Region& known) { return faded(known.tint, 1) == hue; });
    const ImU32 tint = faded(hue, std::array{1.0F, 0.62F, 0.8F}.at(static_cast<std::size_t>(kin % 3)));
    return regions.emplace_back(Region{cell, session.label(name, cell.target), tint});
}

/// A cell's bottom left corner, on a whole pixel.
ImVec2 corner(const WinnerMap& map, const Box& box, std::size_t column, std::size_t row) {
    const ImVec2 position = box.at(static_cast<float>(column) / static_cast<float>(map.xs.size()),
                                   static_cast<float>(row) / static_cast<float>(map.ys.size()));
    return {std::round(position.x), std::round(position.y)};
}

std::vector<Region> find_regions(const WinnerMap& map, const Box& box, const Session& session,
                                 const Definition& definition) {
    const std::size_t columns = map.xs.size();
    std::vector<Region> regions;
    for (std::size_t row = 0; row < map.ys.size(); ++row) {
        const std::span<const MapCell> cells = std::span{map.cells}.subspan(row * columns, columns);
        for (std::size_t first = 0, end = 0; first < columns; first = end) {
            while (end < columns && same_winner(cells[end], cells[first])) {
                ++end;
            }
            Region& region = region_of(regions, cells[first], session, definition);
            const ImVec2 center =
                region.runs.emplace_back(Box{corner(map, box, first, row + 1), corner(map, box, end, row)}).center();
            const auto count = static_cast<float>(end - first);
            region.sum = plus(region.sum, {center.x * count, center.y * count});
            region.cells += end - first;
        }
    }
    std::stable_sort(regions.begin(), regions.end(),
                     [](const Region& a, const Region& b) { return a.cells > b.cells; });
    return regions;
}

void draw_borders(const WinnerMap& map, const Box& box) {
    const std::size_t columns = map.xs.size();
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
        const std::size_t column = i % columns;
        const std::size_t row = i / columns;
        if (column > 0 && !same_winner(map.cells[i], map.cells[i - 1])) {
            line(corner(map, box, column, row), corner(map, box, column, row + 1), color::window);
        }
        if (row > 0 && !same_winner(map.cells[i], map.cells[i - columns])) {
            line(corner(map, box, column, row), corner(map, box, column + 1, row), color::window);
        }
    }
}

/// Writes its name into a region that has room, so that nobody has to tell colors apart.
void draw_name(const Region& region, const Box& box) {
    const float width = text_width(region.label);
    const float middle = region.sum.y / static_cast<float>(region.cells);
    const Box* best = nullptr;
    for (const Box& run : region.runs) {
        const bool nearer = best == nullptr || std::abs(run.center().y - middle) < std::abs(best->center().y - middle);
        best = run.width() > width + em(0.5F) && nearer ? &run : best;
    }
    if (best != nullptr && region.runs.front().high.y - region.runs.back().low.y >= em()) {
        const float top = std::clamp(best->center().y - em(0.5F), box.low.y, box.high.y - em());
        text_at({best->center().x - width / 2, top}, region.label, region.winner.behavior ? color::window : color::dim);
    }
}

void draw_legend(const std::vector<Region>& regions, const Box& box) {
    ImVec2 position = box.low;
    for (const Region& region : regions) {
        const float width = std::min(em(1.1F) + text_width(region.label), box.width());
        if (position.x + width > box.high.x) {
            position = {box.low.x, position.y + em(1.2F)};
        }
        if (position.y + em() > box.high.y) {
            text_at(box.at(1, 0.5F), "...", color::dim);
            return;
        }
        const Box square = Box{position, plus(position, {em(), em()})}.inset(em(0.15F));
        fill(square, region.tint);
        outline(square, color::grid);
        text_at(plus(position, {em(1.1F), 0}), region.label, color::text, box.width() - em());
        position.x += width + em(0.7F);
    }
}

std::string axis_text(const Definition& definition, const InputRef& input, float value) {
    return brief(value, *input_spec(definition, input));
}

void draw_axes(const WinnerMap& map, const Definition& definition, const std::array<InputRef, 2>& axes,
               const Box& box) {
    for (const std::size_t half : {0U, 1U, 2U}) {
        const float share = static_cast<float>(half) / 2;
        const std::string x = axis_text(definition, axes[0], map.xs[half * (map.xs.size() - 1) / 2]);
        const std::string y = axis_text(definition, axes[1], map.ys[half * (map.ys.size() - 1) / 2]);
        if (half != 1 || map.xs.size() % 2 == 1) {
            text_at(plus(box.at(share, 0), {-share * text_width(x), em(0.15F)}), x, color::dim);
        }
        if (half == 1 && map.ys.size() % 2 == 0) {
            continue;
        }
        text_at(plus(box.at(0, share), {-std::min(text_width(y), em(2.3F)) - em(0.3F), (share - 1) * em()}), y,
                color::dim, em(2.3F));
    }
}

/// The share of an axis at which the middle of a value's cell is.
float share_of(const std::vector<float>& values, float value) {
    const float along = std::clamp((value - values.front()) / (values.back() - values.front()), 0.0F, 1.0F);
    const auto count = static_cast<float>(values.size());
    return (along * (count - 1) + 0.5F) / count;
}

std::size_t cell_at(const std::vector<float>& values, float share) {
    const auto count = static_cast<float>(values.size());
    return static_cast<std::size_t>(std::clamp(share * count, 0.0F, count - 1));
}

void draw_current_point(const Session& session, const WinnerMap& map, const std::array<InputRef, 2>& axes,
                        const Box& box) {
    const Snapshot& shown = session.think_view()->shown;
    const std::optional<Value> x = input_value(shown.before, shown.senses, axes[0]);
    const std::optional<Value> y = input_value(shown.before, shown.senses, axes[1]);
    if (x && y && !std::isnan(x->number()) && !std::isnan(y->number())) {
        const ImVec2 position = box.at(share_of(map.xs, x->number()), share_of(map.ys, y->number()));
        dot(position, em(0.45F), color::window);
        dot(position, em(0.28F), color::notice);
    }
}

} // namespace

void draw_winner_map(Session& session, const WinnerMap& map, const Definition& definition,
                     const std::array<InputRef, 2>& axes, float height) {
    const Box whole = canvas("map area", {ImGui::GetContentRegionAvail().x, height});
    const Box box{plus(whole.low, {em(2.6F), em(0.3F)}), minus(whole.high, {em(0.3F), em(3.8F)})};
    mark("winner map", box);
    const std::vector<Region> regions = find_regions(map, box, session, definition);
    for (const Region& region : regions) {
        for (const Box& run : region.runs) {
            fill(run, region.tint);
        }
    }
    draw_borders(map, box);
    for (const Region& region : regions) {
        draw_name(region, box);
    }
    draw_axes(map, definition, axes, box);
    draw_legend(regions, {{whole.low.x, box.high.y + em(1.5F)}, minus(whole.high, {em(), 0})});
    draw_current_point(session, map, axes, box);

    const ImVec2 mouse = ImGui::GetMousePos();
    const bool held =
        ImGui::IsItemActive() && box.contains(ImGui::GetIO().MouseClickedPos[0]) && ImGui::IsMousePosValid();
    if (!held && !(ImGui::IsItemHovered() && box.contains(mouse))) {
        return;
    }
    const std::size_t column = cell_at(map.xs, (mouse.x - box.low.x) / box.width());
    const std::size_t row = cell_at(map.ys, (box.high.y - mouse.y) / box.height());
    const std::vector<InputChange> there{{axes[0], map.xs[column]}, {axes[1], map.ys[row]}};
    const MapCell& cell = map.cells[row * map.xs.size() + column];
    std::string tip = std::find_if(regions.begin(), regions.end(), [&](const Region& known) {
                          return same_winner(known.winner, cell);
                      })->label;
    for (const InputChange& change : there) {
        tip += fmt::format("\n{} = {}", input_label(session, change.input),
                           axis_text(definition, change.input, change.value.number()));
        if (held) {
            set_what_if(session, change);
        }
    }
    tooltip(tip + "\nClick to go there.");
}

} // namespace reckon::ui
