// How long the inspector takes to build a frame of a large recording, while it plays.

#include <reckon/recorder.hpp>

#include "tests/ui/driver.hpp"

#include <arena/arena.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <random>
#include <thread>

namespace {

using namespace reckon;

void record(const std::filesystem::path& file, std::size_t bots, std::uint64_t thinks) {
    Recorder recorder = Recorder::create(file).value();
    arena::Arena game = arena::Arena::create(arena::default_definition().value(), {.bots = bots}).value();
    game.record_to(recorder);
    while (recorder.thinks() < thinks) {
        game.step();
        recorder.mark({game.now(), "step"});
    }
    recorder.finish().value();
}

/// Milliseconds that this thread has run: on a busy machine, the clock also counts the turns of other programs.
double thread_time() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
#else
    return std::nan("");
#endif
}

void time_frames(ui::Driver& driver, const char* what) {
    driver.session().seek({});
    driver.session().playing = true;
    std::vector<double> by_clock(300);
    std::vector<double> of_cpu(300);
    for (std::size_t i = 0; i < by_clock.size(); ++i) {
        // Asking for the thread's time lets the system switch threads, so it is outside the time by the clock.
        const double run_before = thread_time();
        const auto start = std::chrono::steady_clock::now();
        driver.frame();
        by_clock[i] = std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
        of_cpu[i] = thread_time() - run_before;
        // As a window does, so that the background jobs get their turn.
        std::this_thread::sleep_until(start + std::chrono::microseconds{16'667});
    }
    std::sort(by_clock.begin(), by_clock.end());
    std::sort(of_cpu.begin(), of_cpu.end());
    std::printf("  %-28s median %.2f ms, 95th percentile %.2f ms (CPU time: %.2f and %.2f ms)\n", what, by_clock[150],
                by_clock[285], of_cpu[150], of_cpu[285]);
    driver.session().playing = false;
}

void open(ui::Driver& driver, const std::filesystem::path& file) {
    driver.open(file);
    if (driver.session().think_view() == nullptr) {
        throw std::runtime_error{"the recording did not open:\n" + driver.screen()};
    }
}

/// Every bot's track, as many plots as there is room for, and a flip in every third think.
void fill_the_timeline(ui::Driver& driver) {
    const Recording& recording = *driver.session().recording();
    for (const BotId bot : recording.bots()) {
        driver.session().select_bot(bot);
        driver.press(ui::Key{'K'});
    }
    for (const char* input : {"health", "mana", "in_combat", "distance of its target"}) {
        driver.click("Plot");
        driver.type(input);
        driver.press(ui::Key::enter);
    }
    const BotId first = recording.bots().front();
    for (std::size_t index = 0; index < recording.times(first).size(); index += 3) {
        driver.session().flipped_thinks.emplace_back(first, index);
    }
    driver.settle();
    if (!driver.has("flip mark") || !driver.has("event mark") || !driver.shows("distance of its target: ")) {
        throw std::runtime_error{"the timeline lacks its marks or its plots:\n" + driver.screen()};
    }
}

void measure(const std::filesystem::path& file) {
    ui::Driver driver{{1920, 1080}};
    record(file, 5000, 200'000);
    open(driver, file);
    time_frames(driver, "5,000 bots:");
    driver.enter("Search", "attack");
    time_frames(driver, "5,000 bots, in a search:");
    driver.enter("Search", "");

    driver.session().set_source({});
    record(file, 5, 1'000'000);
    open(driver, file);
    time_frames(driver, "5 bots, 1,000,000 thinks:");
    fill_the_timeline(driver);
    time_frames(driver, "the same, a full timeline:");
}

} // namespace

int main() {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("reckon-bench-" + std::to_string(std::random_device{}()));
    int exit_code = 0;
    try {
        std::puts("Inspector: building a 1920x1080 frame while the arena's recording plays");
        measure(file);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "reckon-bench-inspector: %s\n", error.what());
        exit_code = 1;
    }
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    return exit_code;
}
