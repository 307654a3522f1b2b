#include "panels/map_view.hpp"

#include "theme.hpp"

#include <algorithm>
#include <cmath>

namespace reckon::ui {
namespace {

/// The scale at which an area just fits, but no smaller than `least` in either direction.
float scale_to_fit(const Box& area, const Box& room, float least) {
    return std::min(room.width() / std::max(area.width(), least), room.height() / std::max(area.height(), least));
}

/// What the view shows at least, so that two bots side by side, or one alone, still have some ground around them.
float least_side(const Box& world) {
    const float side = std::max(world.width(), world.height());
    return side > 1e-3F ? side / 200 : 10;
}

} // namespace

void extend_to(std::optional<Box>& area, MapPosition position) {
    const Box old = area.value_or(Box{{position.x, position.y}, {position.x, position.y}});
    area = Box{{std::min(old.low.x, position.x), std::min(old.low.y, position.y)},
               {std::max(old.high.x, position.x), std::max(old.high.y, position.y)}};
}

void MapView::toggle() {
    whole_ = frames_the_action();
    by_hand_ = false;
    framed_scale_ = 0;
}

void MapView::center_on_the_bot() {
    pan_ = {};
}

ImVec2 MapView::on_screen(MapPosition position) const {
    return plus(middle_on_screen_, {(position.x - middle_.x) * scale_, (middle_.y - position.y) * scale_});
}

void MapView::frame_the_action(const Scene& scene, const Box& room) {
    const float snug = scale_to_fit(scene.action, room, least_side(scene.world));
    const ImVec2 off = minus(scene.action.center(), framed_middle_);
    const bool is_inside = (2 * std::abs(off.x) + scene.action.width()) * framed_scale_ <= room.width() &&
                           (2 * std::abs(off.y) + scene.action.height()) * framed_scale_ <= room.height();
    const bool glides = scene.glides && framed_scale_ > 0;
    // The picture holds still until the action leaves it, or has become small in it.
    if (!is_inside || framed_scale_ < snug * 0.4F) {
        framed_middle_ = scene.action.center();
        framed_scale_ = snug * 0.75F;
    }
    const float share = glides ? std::min(ImGui::GetIO().DeltaTime * 8, 1.0F) : 1;
    middle_ = {std::lerp(middle_.x, framed_middle_.x, share), std::lerp(middle_.y, framed_middle_.y, share)};
    scale_ = std::lerp(scale_, framed_scale_, share);
}

void MapView::steer(const Scene& scene, const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    const Box room = box.inset(std::min(em(0.8F), std::min(box.width(), box.height()) / 4));
    const float whole_scale = scale_to_fit(scene.world, room, least_side(scene.world));
    const ImVec2 anchor = scene.bot ? ImVec2{scene.bot->x, scene.bot->y} : scene.world.center();
    const bool zooms = ImGui::IsItemHovered() && io.MouseWheel != 0;
    const bool pans = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if ((zooms || pans) && !by_hand_) {
        by_hand_ = true;
        pan_ = minus(middle_, anchor);
    }
    if (zooms) {
        const float scale = std::clamp(scale_ * std::pow(1.3F, io.MouseWheel), whole_scale / 2, whole_scale * 4096);
        pan_ = {pan_.x * scale_ / scale, pan_.y * scale_ / scale};
        scale_ = scale;
    }
    if (pans) {
        pan_ = plus(pan_, {-io.MouseDelta.x / scale_, io.MouseDelta.y / scale_});
    }
    middle_on_screen_ = box.center();
    if (by_hand_) {
        middle_ = plus(anchor, pan_);
    } else if (whole_) {
        middle_ = scene.world.center();
        scale_ = whole_scale;
    } else {
        frame_the_action(scene, room);
    }
}

} // namespace reckon::ui
