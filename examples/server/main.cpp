// Plays a minute of the server with 10,000 bots, first on one thread and then on four, and reloads their definition
// halfway. Usage: example-server [DEFINITION]

#include "server.hpp"

#include <iostream>

namespace {

server::Statistics play(const char* file, std::size_t threads) {
    server::Server game{file, threads};
    for (reckon::BotId id = 0; id < 10'000; ++id) {
        game.spawn(id);
    }
    for (int second = 0; second < 60; ++second) {
        game.tick(1000);
        if (second != 30) {
            continue;
        }
        // A real server does this on an admin's command. After a bad edit, the bots keep the definition that they had.
        if (const reckon::Result<> reloaded = game.reload(file); !reloaded) {
            std::cerr << to_string(reloaded.errors()) << '\n';
        }
    }

    const server::Statistics total = game.statistics();
    std::cout << threads << (threads == 1 ? " thread:  " : " threads: ") << total.thinks << " thinks, " << total.starts
              << " starts, " << total.leases << " claims granted, " << total.faults << " faults caught\n";
    return total;
}

} // namespace

int main(int argc, char** argv) {
    const char* file = argc > 1 ? argv[1] : BOT_DEFINITION;
    try {
        const server::Statistics alone = play(file, 1);
        const bool same = play(file, 4) == alone;
        std::cout << (same ? "Every decision was the same.\n" : "The decisions differ.\n");
        return same ? 0 : 1;
    } catch (const reckon::BadResult& bad) {
        std::cerr << bad.what() << '\n';
        return 2;
    }
}
