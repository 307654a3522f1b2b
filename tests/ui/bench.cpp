// How long the inspector takes to build a frame of a large recording, while it plays.

#include "tests/ui/driver.hpp"

#include <arena/arena.hpp>
#include <reckon/recorder.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <random>

namespace {

using namespace reckon;

void record(const std::filesystem::path& file, std::size_t bots, std::uint64_t thinks) {
    Recorder recorder = Recorder::create(file).value();
    arena::Arena game = arena::Arena::create(arena::default_definition().value(), {.bots = bots}).value();
    game.record_to(recorder);
    while (recorder.thinks() < thinks) {
        game.step();
    }
    recorder.finish().value();
}

void measure(const std::filesystem::path& file, std::size_t bots, std::uint64_t thinks) {
    record(file, bots, thinks);
    ui::Driver driver{{1920, 1080}};
    driver.open(file);
    if (driver.session().moment() == nullptr) {
        throw std::runtime_error{"the recording did not open:\n" + driver.screen()};
    }
    driver.session().playing = true;
    std::vector<double> milliseconds(300);
    for (double& taken : milliseconds) {
        const auto start = std::chrono::steady_clock::now();
        driver.frame();
        taken = std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    std::printf("  %5zu bots, %8llu thinks: median %.2f ms, 95th percentile %.2f ms\n", bots,
                static_cast<unsigned long long>(thinks), milliseconds[150], milliseconds[285]);
}

} // namespace

int main() {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("reckon-bench-" + std::to_string(std::random_device{}()));
    int exit_code = 0;
    try {
        std::puts("Inspector: building a 1920x1080 frame while the arena's recording plays (goal: under 8 ms)");
        measure(file, 5000, 150'000);
        measure(file, 5, 1'000'000);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "reckon-bench-inspector: %s\n", error.what());
        exit_code = 1;
    }
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    return exit_code;
}
