// Spoils a definition's numbers, fits it to a few snapshots, and counts the wrong thinks in a recording that it never
// saw.

#include <reckon/fit.hpp>
#include <reckon/internal/text.hpp>

#include <arena/arena.hpp>

#include "tests/bench/sections.hpp"
#include "tools/reasoning/src/fit/numbers.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <future>
#include <random>
#include <stdexcept>

namespace reckon::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t spoiled_of_each_sort = 2;
constexpr std::size_t failing_snapshots = 30;
constexpr std::size_t passing_snapshots = 200;

/// A definition as it should be, and what it decided.
struct Game {
    const char* name;
    DefinitionPtr definition;
    Recording source; ///< Of the snapshots.
    Recording unseen;
};

class ScratchFolder {
public:
    ScratchFolder() { fs::create_directories(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { fs::remove_all(path); }

    const fs::path path = fs::temp_directory_path() / ("reckon-bench-" + std::to_string(std::random_device{}()));
};

Recording play_arena(const DefinitionPtr& definition, std::uint64_t seed, const fs::path& file) {
    arena::Arena game = arena::Arena::create(definition, {.bots = 10, .seed = seed}).value();
    Recorder recorder = Recorder::create(file).value();
    game.set_observer(&recorder);
    while (game.now() < std::chrono::minutes{5}) {
        game.step();
    }
    recorder.finish().value();
    return Recording::open(file).value();
}

Game arena_game(const fs::path& folder) {
    const DefinitionPtr definition = arena::default_definition().value();
    return {"arena", definition, play_arena(definition, 1, folder / "1.recording"),
            play_arena(definition, 2, folder / "2.recording")};
}

/// There is one match, so its first half gives the snapshots and its second half is the unseen one.
Game shooter_game(const fs::path& folder) {
    struct Halves final : RecordingListener {
        Halves(const fs::path& first, const fs::path& second)
            : recorders{Recorder::create(first).value(), Recorder::create(second).value()} {}

        void on_think(const RecordedThink& think) override {
            recorders[think.now < middle ? 0 : 1].on_think(think.before, think.now, think.senses, think.thought);
        }

        std::array<Recorder, 2> recorders;
        Time middle{};
    };
    const Recording match = Recording::open(RECKON_SHOOTER_MATCH).value();
    Halves halves{folder / "first.recording", folder / "second.recording"};
    halves.middle = match.first_time() + (match.last_time() - match.first_time()) / 2;
    match.replay(halves).value();
    for (Recorder& recorder : halves.recorders) {
        recorder.finish().value();
    }
    return {"shooter", load_definition(RECKON_SHOOTER_DEFINITION).value(),
            Recording::open(folder / "first.recording").value(), Recording::open(folder / "second.recording").value()};
}

/// A shift or a point moves by 0.1 to 0.3, and any other number by a factor of 1.3 to 2, to two digits.
float spoiled_value(const detail::MovableNumber& number, std::mt19937_64& random) {
    using detail::NumberKey;
    const double size = static_cast<double>(random() % 1000) / 1000;
    const double sign = random() % 2 == 0 ? 1 : -1;
    const bool shifts =
        number.key == NumberKey::x_shift || number.key == NumberKey::y_shift || number.key == NumberKey::points;
    const double value =
        shifts ? number.value + sign * (0.1 + 0.2 * size) : number.value * std::pow(1.3 + 0.7 * size, sign);
    return detail::rounded(value, 2);
}

/// Two weights, two numbers of curves and two of gates, among those that the file has. Null if that is not valid.
DefinitionPtr spoil(const DefinitionPtr& definition, std::mt19937_64& random) {
    const detail::MovableNumbers numbers{definition};
    detail::NumberValues values = numbers.originals();
    std::array<std::size_t, 3> spoiled{};
    while (numbers.moved_in(values).size() < spoiled.size() * spoiled_of_each_sort) {
        const std::size_t index = random() % values.size();
        const detail::MovableNumber& number = numbers.all[index];
        const std::size_t sort = (number.is_in_gate() ? 2U : 0U) + (number.is_in_curve() ? 1U : 0U);
        std::size_t& count = spoiled[sort];
        if (number.is_written && values[index] == number.value && count < spoiled_of_each_sort) {
            values[index] = spoiled_value(number, random);
            count += values[index] != number.value ? 1 : 0;
        }
    }
    const Result<DefinitionPtr> compiled = compile(numbers.spec_with(values));
    return compiled ? compiled.value() : nullptr;
}

/// Saves random thinks that are `status` under the definition, until there are `count` more files.
bool try_add_snapshots(std::vector<fs::path>& files, const Game& game, const DefinitionPtr& definition,
                       TestStatus status, std::size_t count, const fs::path& folder, std::mt19937_64& random) {
    std::vector<ThinkLocation> thinks;
    if (status == TestStatus::failed) {
        const Diff flips = diff(game.source, definition, {.locations = SIZE_MAX}).value();
        for (const FlipGroup& group : flips.flips) {
            thinks.insert(thinks.end(), group.locations.begin(), group.locations.end());
        }
    } else {
        for (const BotId bot : game.source.bots()) {
            for (std::size_t position = 0; position < game.source.times(bot).size(); ++position) {
                thinks.push_back({.bot = bot, .position = position});
            }
        }
    }
    for (count += files.size(); files.size() < count && !thinks.empty(); thinks.pop_back()) {
        std::swap(thinks[random() % thinks.size()], thinks.back());
        const Snapshot snapshot = game.source.snapshot(thinks.back().bot, thinks.back().position).value();
        if (test_snapshot(definition, snapshot).status == status) {
            save_snapshot(snapshot, files.emplace_back(folder / (std::to_string(files.size()) + ".snapbin"))).value();
        }
    }
    return files.size() == count;
}

double wrong_thinks(const Game& game, const DefinitionPtr& definition) {
    const Diff found = diff(game.unseen, definition).value();
    return static_cast<double>(found.flipped + found.undecidable);
}

struct Repair {
    double wrong_before = 0; ///< The share of the unseen thinks.
    double mended = 0;       ///< The share of those that are gone.
    double seconds = 0;
    double edits = 0;
    double unfit = 0;
};

/// With 30 failing snapshots, and with the first 5 of them.
std::array<Repair, 2> repair(const Game& game, std::uint64_t seed) {
    const ScratchFolder folder;
    std::mt19937_64 random{seed};
    DefinitionPtr spoiled;
    std::vector<fs::path> files;
    while (!spoiled ||
           !try_add_snapshots(files, game, spoiled, TestStatus::failed, failing_snapshots, folder.path, random)) {
        files.clear();
        spoiled = spoil(game.definition, random);
    }
    if (!try_add_snapshots(files, game, spoiled, TestStatus::passed, passing_snapshots, folder.path, random)) {
        throw std::runtime_error{"too few snapshots pass"};
    }
    const double before = wrong_thinks(game, spoiled);
    std::array<Repair, 2> repairs;
    for (Repair& one : repairs) {
        const auto start = std::chrono::steady_clock::now();
        const Fit fitted = fit(spoiled, files, {.seed = seed}).value();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        one = {before / static_cast<double>(game.unseen.thinks()), 1 - wrong_thinks(game, fitted.definition) / before,
               taken.count(), static_cast<double>(fitted.edits.size()), static_cast<double>(fitted.unfit.size())};
        files.erase(files.begin() + 5, files.end() - passing_snapshots);
    }
    return repairs;
}

void print_repairs(const Game& game, const char* title, const std::vector<Repair>& repairs) {
    const auto median = [&](double Repair::*member) {
        std::vector<double> values(repairs.size());
        std::ranges::transform(repairs, values.begin(), [&](const Repair& one) { return one.*member; });
        std::ranges::sort(values);
        return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
    };
    const auto worst = std::ranges::min_element(repairs, {}, &Repair::mended);
    const auto slowest = std::ranges::max_element(repairs, {}, &Repair::seconds);
    std::printf(
        "  %-8s %-10s %4.1f%% wrong, then %3.0f%% fewer (seed %2td: %3.0f%%), %3.1f edits, %3.1f s (seed %2td: %4.1f), "
        "%td left a test failing\n",
        game.name, title, 100 * median(&Repair::wrong_before), 100 * median(&Repair::mended), worst - repairs.begin(),
        100 * worst->mended, median(&Repair::edits), median(&Repair::seconds), slowest - repairs.begin(),
        slowest->seconds, std::ranges::count_if(repairs, [](const Repair& one) { return one.unfit > 0; }));
}

} // namespace

void run_fit(const Options& options) {
    std::printf(
        "fit: six spoiled numbers and 200 passing snapshots, the median of %zu seeds (and the worst), one core a fit\n",
        options.seeds);
    const ScratchFolder folder;
    for (const auto make_game : {arena_game, shooter_game}) {
        const Game game = make_game(folder.path);
        std::vector<Repair> with_many(options.seeds);
        std::vector<Repair> with_few(options.seeds);
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t seed = next++; seed < options.seeds; seed = next++) {
                const auto [many, few] = repair(game, seed);
                with_many[seed] = many;
                with_few[seed] = few;
            }
        };
        std::future<void> other = std::async(std::launch::async, work);
        work();
        other.get();
        print_repairs(game, "30 failing", with_many);
        print_repairs(game, "5 failing", with_few);
        std::fflush(stdout);
    }
}

} // namespace reckon::bench
