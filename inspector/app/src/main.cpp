#include "inspector/app/src/options.hpp"
#include "inspector/app/src/window.hpp"

#include <reckon/inspector.hpp>

#include <iostream>

namespace reckon::app {
namespace {

constexpr int bad_input = 2;

void draw_frame(Window& window, Inspector& inspector) {
    for (const std::filesystem::path& file : window.take_dropped_files()) {
        inspector.open(file);
    }
    if (window.take_close_request()) {
        inspector.request_close();
    }
    window.set_title(inspector.title());
    window.set_font_scale(inspector.font_scale());
    window.frame(inspector.animating(), [&] { inspector.draw_full_screen(); });
}

/// Draws until nothing has been under way for a few frames.
void settle(Window& window, Inspector& inspector) {
    for (int calm = 0; calm < 4 && !inspector.may_close(); calm = inspector.busy() ? 0 : calm + 1) {
        draw_frame(window, inspector);
    }
}

/// False if the files or the think could not be had.
bool show_request(const Options& options, Window& window, Inspector& inspector) {
    for (const std::filesystem::path& file : options.files) {
        inspector.open(file);
    }
    settle(window, inspector);
    std::vector<std::string> problems = inspector.problems();
    if (options.bot || options.at) {
        if (const Result<> found = inspector.go_to(options.bot, options.at); !found) {
            problems.push_back(to_string(found.errors()));
        }
    }
    for (const InspectorPanel panel : options.panels) {
        inspector.show(panel);
        draw_frame(window, inspector);
    }
    for (const std::string& problem : problems) {
        std::cerr << problem << '\n';
    }
    return problems.empty();
}

int run(const Options& options) {
    const bool takes_picture = !options.screenshot.empty();
    const std::optional<Size> size = takes_picture ? options.size.value_or(Size{1600, 900}) : options.size;
    Window window = Window::create(size, takes_picture).value();
    Inspector inspector;
    const bool shown = show_request(options, window, inspector);
    if (takes_picture) {
        settle(window, inspector);
        window.screenshot(options.screenshot).value();
        return shown ? 0 : bad_input;
    }
    while (!inspector.may_close()) {
        draw_frame(window, inspector);
    }
    return 0;
}

} // namespace
} // namespace reckon::app

int main(int argc, char** argv) {
    const auto options = reckon::app::read_options(argc, argv);
    if (const int* exit_code = std::get_if<int>(&options)) {
        return *exit_code;
    }
    try {
        return reckon::app::run(std::get<reckon::app::Options>(options));
    } catch (const std::exception& error) {
        std::cerr << "reckon-inspector: " << error.what() << '\n';
        return reckon::app::bad_input;
    }
}
