#pragma once

#include "shell/file_browser.hpp"

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace reckon::ui {

using Action = std::function<void()>;

/// Modal dialogs, one after another. Each can be cancelled, which does nothing.
class Dialogs {
public:
    struct Choice {
        std::string label;
        Action action;
    };

    struct Prompt {
        std::string title;
        std::string text;
        std::vector<Choice> choices;
    };

    /// Draws a dialog's inside. It returns what to do once the dialog is gone, and none while it stays.
    using Custom = std::function<std::optional<Action>()>;

    void show(Custom inside) { waiting_.emplace_back(std::move(inside)); }
    void ask(Prompt prompt) { waiting_.emplace_back(std::move(prompt)); }
    /// Asks before a file that exists is saved over.
    void browse(FileBrowser::Request request) { waiting_.emplace_back(FileBrowser{std::move(request)}); }

    void cancel_all() noexcept { waiting_.clear(); }

    [[nodiscard]] bool is_open() const noexcept { return !waiting_.empty(); }
    void draw();

private:
    /// What to do once the dialog is gone; none while it stays.
    static std::optional<Action> draw_prompt(const Prompt& prompt);
    std::optional<Action> draw_browser(FileBrowser& browser);

    std::deque<std::variant<Prompt, FileBrowser, Custom>> waiting_;
};

} // namespace reckon::ui
