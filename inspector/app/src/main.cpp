#include <reckon/inspector.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/window.hpp>

#include "options.hpp"
#include "remote/linked_server.hpp"
#include "workbench.hpp"

#include <chrono>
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

/// Draws until `is_busy` has been false for a few frames.
template <class Test> void settle(Window& window, Inspector& inspector, const Test& is_busy) {
    for (int calm = 0; calm < 4 && !inspector.may_close(); calm = is_busy() ? 0 : calm + 1) {
        draw_frame(window, inspector);
    }
}

/// As the command reads `--bot`. `place` is for errors.
Result<BotId> pick_bot(const std::vector<Annotation>& bots, const std::string& word, const std::string& place) {
    try {
        return cli::pick_named(bots, word, "bot", place).id;
    } catch (const BadResult& error) {
        return error.errors();
    }
}

Result<> go_to_recorded_bot(const Options& options, Inspector& inspector) {
    const ui::Session& session = ui::Workbench::of(inspector).session();
    if (!options.bot || !session.bot()) {
        return inspector.go_to(std::nullopt, options.at);
    }
    const Result<BotId> bot = pick_bot(cli::list_bots(*session.recording()), *options.bot, session.source_name());
    return bot ? inspector.go_to(bot.value(), options.at) : Result<>{bot.errors()};
}

/// An id need not be on the server's list yet.
Result<BotId> pick_server_bot(const Options& options, const ui::LinkedServer& server) {
    if (const std::optional<BotId> id = cli::parse_id(*options.bot)) {
        return *id;
    }
    std::vector<Annotation> bots;
    for (const LinkBot& bot : server.bots()) {
        bots.push_back({.id = bot.id, .name = bot.name});
    }
    return pick_bot(bots, *options.bot, to_string(*options.server));
}

/// Watches the bot of `--bot`, or says in the window why not. The server has answered.
Result<BotId> watch_bot(const Options& options, ui::LinkedServer& server, Inspector& inspector) {
    Result<BotId> bot = pick_server_bot(options, server);
    if (bot) {
        server.watch(bot.value());
    }
    ui::Workbench::of(inspector).session().report(bot.errors());
    return bot;
}

/// False if the files or the think could not be had.
bool show_request(const Options& options, Window& window, Inspector& inspector) {
    for (const std::filesystem::path& file : options.files) {
        inspector.open(file);
    }
    // Flips and tests may take long to count, and the think that was asked for does not need them.
    settle(window, inspector, [&] { return ui::Workbench::of(inspector).shell().opener.busy(); });
    std::vector<std::string> problems = inspector.problems();
    if (!options.server && (options.bot || options.at)) {
        if (const Result<> found = go_to_recorded_bot(options, inspector); !found) {
            ui::Workbench::of(inspector).session().report(found.errors());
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

/// Draws until the server has sent what a picture should show, and pauses there.
Result<> await_server(const Options& options, ui::LinkedServer& server, Window& window, Inspector& inspector) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::seconds patience{30};
    const ui::Session& session = ui::Workbench::of(inspector).session();
    const std::string address = to_string(*options.server);
    std::optional<BotId> bot;
    std::size_t seen = 0;
    for (Clock::time_point heard = Clock::now(); Clock::now() < heard + patience;) {
        draw_frame(window, inspector);
        if (std::string trouble = server.trouble(); !trouble.empty()) {
            return Error{std::move(trouble), address};
        }
        if (!server.has_answered()) {
            continue;
        }
        if (!options.bot) {
            return {};
        }
        if (!bot) {
            const Result<BotId> watched = watch_bot(options, server, inspector);
            if (!watched) {
                return watched.errors();
            }
            bot = watched.value();
        }
        const auto times = session.recording()->times(*bot);
        if (!times.empty() && times.back() >= options.at.value_or(times.back())) {
            return inspector.go_to(bot, options.at);
        }
        heard = std::exchange(seen, times.size()) != times.size() ? Clock::now() : heard;
    }
    return Error{server.has_answered() ? "the bot has not thought for 30s" : "no answer in 30s", address};
}

int run(const Options& options) {
    std::string token = read_link_token(options.token_file).value();
    const bool takes_picture = !options.screenshot.empty();
    const std::optional<Size> size = takes_picture ? options.size.value_or(Size{1600, 900}) : options.size;
    Window window = Window::create(size, takes_picture).value();
    Inspector inspector;
    if (takes_picture) {
        inspector.set_draft_folder({});
    }
    ui::LinkedServer& server = ui::LinkedServer::install(ui::Workbench::of(inspector).shell(), std::move(token));
    bool shown = show_request(options, window, inspector);
    if (options.server) {
        server.connect(*options.server);
    }
    if (takes_picture) {
        if (const Result<> heard = options.server ? await_server(options, server, window, inspector) : Result<>{};
            !heard) {
            std::cerr << to_string(heard.errors()) << '\n';
            shown = false;
        }
        settle(window, inspector, [&] { return inspector.busy(); });
        window.screenshot(options.screenshot).value();
        return shown ? 0 : bad_input;
    }
    for (bool awaits_bot = options.server && options.bot; !inspector.may_close();) {
        draw_frame(window, inspector);
        if (awaits_bot && server.has_answered()) {
            if (const Result<BotId> bot = watch_bot(options, server, inspector); !bot) {
                std::cerr << to_string(bot.errors()) << '\n';
            }
        }
        awaits_bot = awaits_bot && server.in_use() && !server.has_answered();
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
