// A game that draws the inspector in its own ImGui frame. The arena runs in real time, its thinks stream into the
// panels, and each edit in the panels reaches the running bots.

#include <reckon/inspector.hpp>
#include <reckon/reckon.hpp>
#include <reckon/window.hpp>

#include <arena/arena.hpp>

#include <imgui.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <string>
#include <utility>

namespace {

class Game {
public:
    explicit Game(const std::filesystem::path& definition_file)
        : arena_(arena::Arena::create(reckon::load_definition(definition_file).value()).value()) {
        arena_.set_observer(&encoder_);
        arena_.set_map_sink(arena::map_sink(encoder_));

        inspector.open(definition_file);
        inspector.begin_stream("arena");
        inspector.append(reckon::RecordingEncoder::header());

        // So that the timeline opens with something on it.
        constexpr reckon::Duration head_start{20'000};
        while (arena_.now() < head_start) {
            arena_.step();
        }
    }

    void update(float seconds) {
        apply_edits();
        constexpr float tick_seconds = static_cast<float>(arena::tick.count()) / 1000;
        for (due_ += running_ ? std::min(seconds, 1.0F) : 0; due_ >= tick_seconds; due_ -= tick_seconds) {
            arena_.step();
        }
        std::string bytes;
        encoder_.take(bytes);
        inspector.append(bytes);
    }

    void draw() {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("Arena", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBringToFrontOnFocus);
        draw_own_controls();
        inspector.draw();
        ImGui::End();
    }

    reckon::Inspector inspector;

private:
    void apply_edits() {
        // Waits for the end of a drag, or the recording would keep the definition of each frame of it.
        const reckon::DefinitionPtr edited = inspector.definition();
        if (edited && edited != applied_ && !ImGui::IsAnyMouseDown()) {
            applied_ = edited;
            refusal_ = to_string(arena_.set_definition(edited).errors());
        }
    }

    void draw_own_controls() {
        const arena::Statistics& so_far = arena_.statistics();
        const std::string score =
            std::to_string(so_far.kills) + " kills, " + std::to_string(so_far.deaths) + " deaths, " +
            std::to_string(so_far.herbs) + " herbs.   " +
            "Pick a bot, press Space to pause on a think, and drag a curve: the bots follow at once.";
        ImGui::Checkbox("Run the arena", &running_);
        ImGui::SameLine(0, ImGui::GetFontSize());
        ImGui::TextUnformatted(refusal_.empty() ? score.c_str() : refusal_.c_str());
    }

    reckon::RecordingEncoder encoder_;
    arena::Arena arena_;
    reckon::DefinitionPtr applied_;
    std::string refusal_;
    bool running_ = true;
    float due_ = 0;
};

/// Copies the arena's definition and tests, so that saving leaves the originals alone. Earlier edits are kept.
std::filesystem::path prepare_playground() {
    namespace fs = std::filesystem;
    const fs::path original = ARENA_DIR;
    fs::path folder = PLAYGROUND_DIR;
    fs::create_directories(folder);
    for (const char* name : {"arena.toml", "tests"}) {
        fs::copy(original / name, folder / name, fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
    std::cout << "You are editing a copy in " << folder.string() << ". Delete that folder to start afresh.\n";
    return folder;
}

void play(reckon::app::Window& window, const std::filesystem::path& folder) {
    Game game{folder / "arena.toml"};
    game.inspector.open(folder / "tests");
    while (!game.inspector.may_close()) {
        for (const std::filesystem::path& file : window.take_dropped_files()) {
            game.inspector.open(file);
        }
        if (window.take_close_request()) {
            game.inspector.request_close();
        }
        window.set_title(game.inspector.title());
        window.frame(true, [&] {
            game.update(ImGui::GetIO().DeltaTime);
            game.draw();
        });
    }
}

} // namespace

int main(int argc, char** /*argv*/) {
    constexpr int no_window = 3; // scripts/demo then explains in the terminal.
    if (argc > 1) {
        std::cerr << "usage: reckon-live-arena\nRuns the arena with the inspector in its window.\n";
        return 2;
    }
    auto window = reckon::app::Window::create(std::nullopt);
    if (!window) {
        std::cerr << "reckon-live-arena: " << to_string(window.errors()) << '\n';
        return no_window;
    }
    try {
        play(window.value(), prepare_playground());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
