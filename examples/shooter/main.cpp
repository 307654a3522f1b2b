// Plays a match between two teams of bots, and prints the score.

#include "shooter.hpp"

#include <charconv>
#include <exception>
#include <iomanip>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct Options {
    std::uint32_t seed = 1;
    std::uint32_t seconds = 120;
    std::optional<std::string> recording{};
};

bool read_number(std::string_view text, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

std::optional<Options> read_options(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); i += 2) {
        if (i + 1 == words.size()) {
            return std::nullopt;
        }
        if (words[i] == "--record") {
            options.recording = words[i + 1];
        } else if ((words[i] != "--seed" && words[i] != "--seconds") ||
                   !read_number(words[i + 1], words[i] == "--seed" ? options.seed : options.seconds)) {
            return std::nullopt;
        }
    }
    return options;
}

std::string name_of(const shooter::Host& host, const shooter::Player& player) {
    const reckon::Brain& brain = host.brain(player);
    return (player.team == 0 ? "red " : "blue ") + std::string{brain.definition()->name(brain.kind())};
}

/// Gives the inspector's map its names and positions.
void annotate(reckon::Recorder& recorder, const shooter::Host& host) {
    const shooter::Game& game = host.game();
    for (const shooter::Player& player : game.players) {
        const std::string team = player.team == 0 ? "red" : "blue";
        recorder.annotate(
            game.now, {player.id, name_of(host, player), player.is_alive() ? team : "dead", position_at(player.tile)});
    }
    for (const shooter::Pickup& pickup : game.pickups) {
        if (game.now == pickup.returns) {
            recorder.annotate(game.now,
                              {pickup.id, std::string{to_string(pickup.kind)}, "pickup", position_at(pickup.tile)});
        }
    }
    for (const shooter::Grenade& grenade : game.grenades) {
        recorder.annotate(game.now, {grenade.id, "blast", "blast", position_at(grenade.tile)});
        if (grenade.lands == game.now + shooter::tick) {
            recorder.despawn(grenade.lands, grenade.id);
        }
    }
}

void play(const Options& options) {
    shooter::Host host{reckon::load_definition(SHOOTER_DEFINITION).value(), options.seed};
    reckon::Workspace workspace;
    std::optional<reckon::Recorder> recorder;
    if (options.recording) {
        workspace.set_observer(&recorder.emplace(reckon::Recorder::create(*options.recording).value()));
    }
    while (host.game().now < std::chrono::seconds{options.seconds}) {
        if (recorder) {
            annotate(*recorder, host);
        }
        host.tick(workspace);
    }
    std::cout << "bot  kills  deaths\n";
    for (const shooter::Player& player : host.game().players) {
        std::cout << std::setw(3) << player.id << std::setw(7) << player.kills << std::setw(8) << player.deaths << "  "
                  << name_of(host, player) << '\n';
    }
    if (recorder) {
        recorder->finish().value();
        std::cout << "Recorded " << recorder->thinks() << " thinks.\n";
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::optional<Options> options = read_options(words);
    if (!options) {
        const bool help = words.front() == "--help" || words.front() == "-h";
        (help ? std::cout : std::cerr) << "Usage: example-shooter [--seed N] [--seconds N] [--record FILE]\n";
        return help ? 0 : 2;
    }
    try {
        play(*options);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
