#pragma once

#include <reckon/result.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// For a program that draws the inspector and has no window of its own. It links `reckon::window`, and then Dear ImGui,
// GLFW and OpenGL.

namespace reckon::app {

struct Size {
    int width = 0;
    int height = 0;
};

/// A GLFW window with a Dear ImGui context. There is one at a time, on the main thread.
class Window {
public:
    /// Without a size, it takes most of the screen. A hidden one draws only for `screenshot`.
    static Result<Window> create(std::optional<Size> size, bool hidden = false);

    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Handles events, and draws one frame. If not `animating`, it first sleeps until something happens.
    void frame(bool animating, const std::function<void()>& draw);
    /// Saves the last frame as a PNG.
    Result<> screenshot(const std::filesystem::path& file) const;

    void set_title(const std::string& title);
    /// The size of the next frames' text, as a factor on what suits the monitor.
    void set_font_scale(float scale);

    /// Each says what has happened since it was last called.
    [[nodiscard]] bool take_close_request();
    [[nodiscard]] std::vector<std::filesystem::path> take_dropped_files();

private:
    struct State;
    explicit Window(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace reckon::app
