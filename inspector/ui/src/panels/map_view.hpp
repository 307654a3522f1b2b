#pragma once

#include <reckon/types/map_position.hpp>

#include "compat.hpp"

#include <optional>

namespace reckon::ui {

/// Grows a rectangle in the host's units, or begins one.
void extend_to(std::optional<Box>& area, MapPosition position);

/// Which part of the world the map shows: the action, all of it, or what the user has zoomed and panned to.
class MapView {
public:
    /// In the host's units.
    struct Scene {
        Box world{};
        Box action{};
        std::optional<MapPosition> bot{}; ///< Zooming is around it.
        bool glides = false;              ///< The view moves smoothly, as in playback.
    };

    /// Takes the wheel and drags. The last item is the box.
    void steer(const Scene& scene, const Box& box);

    [[nodiscard]] bool frames_the_action() const noexcept { return !whole_ && !by_hand_; }
    /// Goes from the action to the whole world, and from anything else to the action.
    void toggle();
    /// Drops the user's panning, as when another bot is selected.
    void center_on_the_bot();

    [[nodiscard]] ImVec2 on_screen(MapPosition position) const;
    /// Pixels for one of the host's units.
    [[nodiscard]] float scale() const noexcept { return scale_; }

private:
    void frame_the_action(const Scene& scene, const Box& room);

    bool whole_ = false;
    bool by_hand_ = false;
    ImVec2 pan_{}; ///< While `by_hand_`: from the bot to the middle, in the host's units.
    ImVec2 framed_middle_{};
    float framed_scale_ = 0; ///< 0 until the action has been framed.
    ImVec2 middle_{};
    ImVec2 middle_on_screen_{};
    float scale_ = 1;
};

} // namespace reckon::ui
