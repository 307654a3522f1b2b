#pragma once

#include "inspector/ui/src/compat.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Real programs on a real X server. What cannot be done throws.

namespace reckon::ui {

/// A program that runs beside the test, and ends with it.
class Child {
public:
    /// What it prints goes to `log`.
    Child(std::vector<std::string> words, std::filesystem::path log);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    [[nodiscard]] std::string output() const;
    /// Waits until it has printed this and ended that line, and gives the rest of the line.
    [[nodiscard]] std::string await_line(const std::string& start) const;
    /// Waits for its end.
    int exit_code();

private:
    std::filesystem::path log_;
    int process_ = 0;
    std::optional<int> exit_code_;
};

/// A screen of 1280x720 with a keyboard and a mouse.
class Desktop {
public:
    explicit Desktop(std::filesystem::path folder);

    /// The words that run a program on it.
    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& words) const;

    /// Waits for a window whose title starts like this pattern, and gives it the keyboard.
    void await_title(const std::string& pattern);
    void click(ImVec2 position);
    void drag(ImVec2 from, ImVec2 to);
    /// In the words of setxkbmap: `fr`, and perhaps `ctrl:nocaps`.
    void set_layout(const std::string& layout, const std::string& option = {});
    /// Such as `ctrl+s`. A number is the code of a key's place, whatever the layout.
    void press(const std::string& keys);
    /// Drops files on the window, as a file manager does.
    void drop(const std::vector<std::filesystem::path>& files) const;

private:
    /// Runs xdotool. None if it fails.
    std::optional<std::string> act(std::vector<std::string> words);
    void point(ImVec2 position);

    std::filesystem::path folder_;
    Child server_;
    std::string display_;
    std::string window_;
};

} // namespace reckon::ui
