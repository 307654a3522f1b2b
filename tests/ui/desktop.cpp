#include "tests/ui/desktop.hpp"

#include "tests/ui/patience.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace reckon::ui {

Child::Child(std::vector<std::string> words, std::filesystem::path log) : log_(std::move(log)) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        arguments[i] = words[i].data();
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    const int error = posix_spawnp(&process_, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::runtime_error{"cannot start " + words[0]};
    }
}

Child::~Child() {
    if (!exit_code_) {
        kill(process_, SIGTERM);
        waitpid(process_, nullptr, 0);
    }
}

std::string Child::output() const {
    std::ifstream file{log_};
    return {std::istreambuf_iterator<char>{file}, {}};
}

std::string Child::await_line(const std::string& start) const {
    std::string printed;
    if (!eventually([&] { return (printed = output()).find('\n', printed.find(start)) != std::string::npos; })) {
        throw std::runtime_error{"it never printed a line with \"" + start + "\", only: " + printed};
    }
    printed.erase(0, printed.find(start) + start.size());
    return printed.substr(0, printed.find('\n'));
}

int Child::exit_code() {
    int status = 0;
    if (!eventually([&] { return waitpid(process_, &status, WNOHANG) == process_; })) {
        throw std::runtime_error{"it never ended, and printed: " + output()};
    }
    return exit_code_.emplace(WIFEXITED(status) ? WEXITSTATUS(status) : -1);
}

Desktop::Desktop(std::filesystem::path folder)
    : folder_(std::move(folder)),
      server_({"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null"},
              folder_ / "display"),
      display_(':' + server_.await_line("")) {}

std::vector<std::string> Desktop::command(const std::vector<std::string>& words) const {
    std::vector<std::string> whole{"env", "-u", "WAYLAND_DISPLAY", "DISPLAY=" + display_,
                                   "XDG_STATE_HOME=" + folder_.string()};
    whole.insert(whole.end(), words.begin(), words.end());
    return whole;
}

std::optional<std::string> Desktop::act(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    Child tool{command(words), folder_ / "xdotool"};
    return tool.exit_code() == 0 ? std::optional{tool.output()} : std::nullopt;
}

void Desktop::await_title(const std::string& pattern) {
    std::optional<std::string> found;
    const auto is_there = [&] {
        return (found = act({"search", "--onlyvisible", "--name", '^' + pattern})).has_value();
    };
    if (!eventually(is_there, std::chrono::milliseconds{100})) {
        throw std::runtime_error{"no window came to be called " + pattern};
    }
    window_ = found->substr(0, found->find('\n'));
    act({"windowfocus", "--sync", window_}).value();
}

void Desktop::point(ImVec2 position) {
    act({"mousemove", "--window", window_, std::to_string(static_cast<int>(position.x)),
         std::to_string(static_cast<int>(position.y))})
        .value();
}

void Desktop::click(ImVec2 position) {
    drag(position, position);
}

void Desktop::drag(ImVec2 from, ImVec2 to) {
    point(from);
    act({"mousedown", "1"}).value();
    point(to);
    act({"mouseup", "1"}).value();
}

void Desktop::set_layout(const std::string& layout, const std::string& option) {
    // The keyboard that xdotool types on takes the server's place at its first key, and must have done so before.
    press("Shift_L");
    Child tool{command({"setxkbmap", "-layout", layout, "-option", "", "-option", option}), folder_ / "setxkbmap"};
    if (tool.exit_code() != 0) {
        throw std::runtime_error{"cannot set the keyboard's layout: " + tool.output()};
    }
}

void Desktop::press(const std::string& keys) {
    act({"key", keys}).value();
}

} // namespace reckon::ui
