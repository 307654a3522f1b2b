#pragma once

#include "inspector/ui/src/probe.hpp"
#include "inspector/ui/src/workbench.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace reckon::ui {

/// Works the real inspector without a window, as a user would. A widget's name is the one given to `mark`, which the
/// widgets of widgets.hpp call by themselves. Each action ends with `settle`. What cannot be done throws.
class Driver {
public:
    explicit Driver(ImVec2 size = {1280, 720});

    [[nodiscard]] Workbench& workbench() { return workbench_; }
    [[nodiscard]] Session& session() { return workbench_.session(); }

    /// Open a definition first, and then a scenario, a snapshot, a recording or a folder of tests.
    void open(const std::filesystem::path& file);

    void frame(float seconds = 1.0F / 60);
    /// Draws frames until no job runs and the layout is at rest.
    void settle();

    /// Where the `nth` widget of this name is, after scrolling to it.
    Box find(std::string_view name, std::size_t nth = 0);
    [[nodiscard]] bool has(std::string_view name) const;
    /// Whether all of it can be seen, without scrolling.
    [[nodiscard]] bool in_view(std::string_view name) const;
    /// Whether a text of the last frame contains this.
    [[nodiscard]] bool shows(std::string_view part) const;
    /// Every text of the last frame, one a line: for a failure's message.
    [[nodiscard]] std::string screen() const;

    void click(std::string_view name, std::size_t nth = 0) { click(find(name, nth).center()); }
    void click(ImVec2 position, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void drag(ImVec2 from, ImVec2 to);
    /// The steps of a drag, to look between them.
    void move_mouse(ImVec2 position);
    void hold_mouse(bool down, ImGuiMouseButton button = ImGuiMouseButton_Left);
    void wheel(float notches);

    struct Modifiers {
        bool ctrl;
        bool shift;
    };
    void press(Key key, Modifiers modifiers = {});
    /// Types into the field that has the keyboard.
    void type(std::string_view utf8);
    /// Ctrl-clicks a text field, a drag or a slider, replaces what it holds, and presses Enter.
    void enter(std::string_view name, std::string_view utf8, std::size_t nth = 0);

private:
    Probe probe_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Workbench workbench_;
};

} // namespace reckon::ui
