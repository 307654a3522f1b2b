#include <reckon/link.hpp>
#include <reckon/observers.hpp>

#include "command_line.hpp"

#include <arena/arena.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <thread>

namespace {

std::atomic<bool> is_interrupted{false};

/// Sleeps until each tick is due. After a stall it carries on from there, and does not race to catch up.
class Pace {
public:
    void await_tick() {
        due_ = std::max(due_ + arena::tick, std::chrono::steady_clock::now());
        std::this_thread::sleep_until(due_);
    }

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
};

/// From here on, Ctrl+C ends the game in good order.
reckon::Link open_link(arena::Arena& game, const reckon::LinkOptions& options) {
    reckon::Link link = reckon::Link::open(game.definition(), game.link_host(), options).value();
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { is_interrupted = true; });
    }
    return link;
}

/// A name is any text, and must not break the table or steer the terminal.
std::string one_line(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, '?');
    return name;
}

void print_summary(const arena::Arguments& arguments, const arena::Arena& game) {
    const arena::Statistics& statistics = game.statistics();
    std::cout << "bots " << arguments.options.bots << ", seed " << arguments.options.seed << ", seconds "
              << std::setprecision(10) << static_cast<double>(game.now().count()) / 1000 << "\n\n"
              << "   time   starts  behavior\n"
              << std::fixed << std::setprecision(1);
    for (const arena::BehaviorUse& use : statistics.behaviors) {
        std::cout << std::setw(6) << 100 * static_cast<double>(use.thinks) / static_cast<double>(statistics.thinks)
                  << '%' << std::setw(9) << use.starts << "  " << one_line(use.name)
                  << (use.has_action ? "" : " (the arena has no action for its type, so the bot stands still)") << '\n';
    }
    std::cout << "\nmonsters slain " << statistics.kills << ", deaths " << statistics.deaths << ", revivals "
              << statistics.revivals << ", herbs " << statistics.herbs << '\n'
              << "thinks " << statistics.thinks << ", lazy inputs asked " << statistics.lazy_asked << " of "
              << statistics.lazy_offered << '\n'
              << "decision hash " << std::hex << std::setfill('0') << std::setw(16) << statistics.decision_hash
              << std::dec << '\n';
}

/// Throws for a bad definition, a port that is taken, a recording that cannot be written, or refused thinks.
void play(const arena::Arguments& arguments) {
    const reckon::DefinitionPtr definition =
        (arguments.definition ? reckon::load_definition(*arguments.definition) : arena::default_definition()).value();
    arena::Arena game = arena::Arena::create(definition, arguments.options).value();

    reckon::Observers observers;
    std::optional<reckon::Link> link;
    if (arguments.link) {
        observers.add(link.emplace(open_link(game, *arguments.link)));
    }
    std::optional<reckon::Recorder> recorder;
    if (arguments.record) {
        observers.add(recorder.emplace(reckon::Recorder::create(*arguments.record).value()));
        game.set_map_sink(arena::map_sink(*recorder));
    }
    game.set_observer(&observers);
    if (link) {
        std::cout << "listening on 127.0.0.1:" << link->port()
                  << (arguments.link->allow_edits ? ", edits allowed" : ", read-only") << '\n'
                  << std::flush;
    }

    Pace pace;
    do {
        game.step();
        if (recorder) {
            recorder->status().value();
        }
        if (link) {
            link->update(game.now());
            pace.await_tick();
        }
    } while (game.now() < arguments.length && !is_interrupted);
    if (recorder) {
        recorder->finish().value();
    }

    print_summary(arguments, game);
    if (recorder) {
        std::cout << "recorded " << recorder->bytes() << " bytes to " << *arguments.record << '\n';
    }
    if (const std::uint64_t refusals = game.statistics().refusals; refusals > 0) {
        throw std::runtime_error{"reckon-arena: thinks refused: " + std::to_string(refusals)};
    }
}

} // namespace

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit is then an error to report, like a full disk.
#endif
    try {
        if (const auto arguments = arena::parse_arguments(argc, argv, std::cout).value()) {
            play(*arguments);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
    if (!std::cout.flush()) {
        std::cerr << "reckon-arena: cannot write to standard output\n";
        return 2;
    }
    return 0;
}
