#pragma once

#include <reckon/types/consideration.hpp>
#include <reckon/types/explanation.hpp>

#include "compat.hpp"
#include "tuning/histogram.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// What lies behind a curve or a gate.
struct Backdrop {
    Range range{};      ///< The raw values at the left and right edge.
    bool times = false; ///< They are milliseconds.
    const RecordedValues& recorded;
    const Reading* reading = nullptr; ///< That of the think on screen, if there is one.
};

/// Another version of the consideration, drawn in dashes behind it.
struct Ghost {
    std::string_view name{};
    ImU32 tint = 0;
    Consideration consideration{};
    Range range{}; ///< The raw values that its curve spans.
};

/// A consideration's graph, with handles to drag. It remembers the drag from frame to frame.
class Graph {
public:
    std::vector<Ghost> ghosts;

    /// Each is as wide as the window, and true if the user changed its argument.
    bool edit(Curve& curve, const Backdrop& backdrop, float height);
    bool edit(Gate& gate, Backdrop backdrop, float height);

    /// The handle that was last taken hold of.
    [[nodiscard]] std::size_t handle() const noexcept { return handle_; }

private:
    void grab(std::size_t handle, ImVec2 position);
    /// Where the held handle should be now. None unless the mouse has moved it in this frame.
    std::optional<Point> dragged_to(const Box& box);
    bool click(Curve& curve, std::optional<std::size_t> hovered, const Box& box);

    bool held_ = false;
    std::size_t handle_ = 0;
    ImVec2 grip_{}; ///< From the mouse to the handle, so that it does not jump.
    ImVec2 mouse_{};
    Curve curve_; ///< As the drag found it, so that rounding does not add up.
    Range range_; ///< The same for a gate's axis, which would else follow the bound.
};

/// What a gate with an `if` does when that is true and when it is false, and how often it was each.
void draw_condition(const Gate& gate, const Backdrop& backdrop);

/// The response over the box, from the kernel.
void draw_response(const Box& box, const Curve& curve, float thickness);

} // namespace reckon::ui
