#include <reckon/diff.hpp>
#include <reckon/recorder.hpp>

#include <arena/arena.hpp>

#include "tests/bench/sections.hpp"
#include "tests/support/heap_counter.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace reckon::bench {
namespace {

constexpr int diff_rounds = 3;

class TemporaryFile {
public:
    TemporaryFile() = default;
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    ~TemporaryFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("reckon-bench-" + std::to_string(std::random_device{}()));
};

/// In nanoseconds, the system's share included. A diff is one long call, so on the wall's clock it alone would pay for
/// whatever else the machine does.
template <class Work> double processor_time(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
}

/// What recording costs, from passes that take turns with the same passes unrecorded.
class RecordingCost {
public:
    explicit RecordingCost(const TemporaryFile& file) : recorder(Recorder::create(file.path).value()) {}

    /// The recorder has written all before the next turn, so its thread takes nothing from a plain pass.
    template <class Plain, class Recorded> void take_turns(const Plain& plain, const Recorded& recorded) {
        plain_time_ += processor_time([&] { plain_.time(1, plain); });
        all_time_ += processor_time([&] {
            recorded_.time(1, recorded);
            recorder.flush();
        });
        ++turns_;
    }

    void finish() {
        all_time_ += processor_time([&] { recorder.finish().value(); });
    }

    void print(const char* name) const {
        const auto thinks = static_cast<double>(recorder.thinks());
        std::printf("  %-24s %9.0f %9.0f %9.2f %9.2f %9.1f\n", name, plain_.median() * turns_ / thinks,
                    recorded_.median() * turns_ / thinks, recorded_.times(plain_), all_time_ / plain_time_,
                    static_cast<double>(recorder.bytes()) / thinks);
    }

    static void print_heading() {
        std::puts(
            "Recording: a think's nanoseconds on its own thread, and the ratio on that thread and on all threads");
        std::printf("  %-24s %9s %9s %9s %9s %9s\n", "", "plain", "recorded", "thread", "all", "bytes");
    }

    Recorder recorder;

private:
    Stopwatch plain_;
    Stopwatch recorded_;
    double plain_time_ = 0;
    double all_time_ = 0; ///< With compressing, writing and the last flush to the disk.
    double turns_ = 0;
};

void check_replay(const TemporaryFile& file, const DefinitionPtr& definition, std::uint64_t thinks) {
    const Diff same = diff(file.path, definition).value();
    if (same.thinks != thinks || same.flipped + same.undecidable != 0) {
        throw std::runtime_error{"the recording does not replay under its own definition"};
    }
}

/// A tuning step: a tenth off the weight of every eighth behavior.
DefinitionPtr retuned(DefinitionSpec spec) {
    for (std::size_t behavior = 0; behavior < spec.behaviors.size(); behavior += 8) {
        spec.behaviors[behavior].weight *= 0.9F;
    }
    return compile(std::move(spec)).value();
}

/// Two hosts with the same bots, of which one records.
class Twins {
public:
    Twins(const DefinitionSpec& spec, const Shape& shape)
        : world_(shape), plain_(spec, shape.bots), recorded_(spec, shape.bots) {
        for (; world_.now() < short_warm_up; world_.drift()) {
            think_all(plain_, world_, tally_);
            think_all(recorded_, world_, tally_);
        }
    }

    /// A turn has `ticks` thinks of each bot. Both hosts see the same inputs, whose drift is not timed.
    void record(RecordingCost& cost, std::size_t turns, std::size_t ticks = 1) {
        recorded_.workspace.set_observer(&cost.recorder);
        std::vector<World> worlds;
        const auto play_turn = [&](Host& host) {
            for (const World& world : worlds) {
                think_all(host, world, tally_);
            }
        };
        for (std::size_t turn = 0; turn < turns; ++turn) {
            for (worlds.clear(); worlds.size() < ticks; world_.drift()) {
                worlds.push_back(world_);
            }
            cost.take_turns([&] { play_turn(plain_); }, [&] { play_turn(recorded_); });
        }
        recorded_.workspace.set_observer(nullptr);
        cost.finish();
    }

    /// Each bot of both hosts remembers this many stops more, on targets that it does not sense.
    void add_stops(std::size_t stops) {
        for (Host* host : {&plain_, &recorded_}) {
            const auto behaviors = host->definition->behaviors();
            const BehaviorId targeted = *std::find_if(behaviors.begin(), behaviors.end(), [&](BehaviorId behavior) {
                return !host->definition->spec().behaviors[*host->definition->index(behavior)].targets.empty();
            });
            for (Brain& brain : host->brains) {
                for (std::size_t stop = 0; stop < stops; ++stop) {
                    brain.store_history(targeted, TargetId{1} << 40U | stop, world_.now()).value();
                }
            }
        }
    }

    /// Live thinks alone, to take turns with a diff. It gives the processor's nanoseconds a think.
    double play(std::size_t passes) {
        double total = 0;
        for (std::size_t pass = 0; pass < passes; ++pass, world_.drift()) {
            total += processor_time([&] { think_all(plain_, world_, tally_); });
        }
        return total / static_cast<double>(passes * plain_.brains.size());
    }

private:
    World world_;
    Host plain_;
    Host recorded_;
    Tally tally_;
};

/// The most that a diff holds on the heap, looked at after each 64 KiB that it reads.
std::size_t peak_heap(const TemporaryFile& file, const DefinitionPtr& definition) {
    const std::size_t before = test::heap_bytes();
    std::size_t peak = before;
    const auto look = [&](const DiffProgress& /*progress*/) {
        peak = std::max(peak, test::heap_bytes());
        return true;
    };
    static_cast<void>(diff(file.path, definition, {.progress = look}).value());
    return peak - before;
}

/// Two games of the arena, of which one is recorded with its map. A step is the whole game's, not only its thinks'.
void record_arena(const Options& options) {
    const DefinitionPtr definition = arena::default_definition().value();
    const arena::Options size{.bots = std::max(options.shape.bots / 5, arena::party_size)};
    arena::Arena plain = arena::Arena::create(definition, size).value();
    arena::Arena recorded = arena::Arena::create(definition, size).value();
    while (plain.now() < short_warm_up) {
        plain.step();
        recorded.step();
    }
    const TemporaryFile file;
    RecordingCost cost{file};
    recorded.record_to(cost.recorder);
    for (std::size_t pass = 0; pass < options.passes; ++pass) {
        cost.take_turns([&] { plain.step(); }, [&] { recorded.step(); });
    }
    cost.finish();
    check_replay(file, definition, cost.recorder.thinks());
    cost.print("the arena's game");
}

/// Few bots of the standard workload, for as many thinks, so that their histories are written whole more than once.
void record_long_histories(const Options& options) {
    constexpr std::size_t stops = 10'000;
    Shape shape = options.shape;
    shape.bots = std::max<std::size_t>(shape.bots / 250, 1);
    DefinitionSpec spec = make_spec(make_actions(shape), Memory::on);
    spec.history_expiry = std::chrono::hours{24};
    Twins twins{spec, shape};
    twins.add_stops(stops);
    const TemporaryFile file;
    RecordingCost cost{file};
    twins.record(cost, options.passes, 250);
    check_replay(file, compile(spec).value(), cost.recorder.thinks());
    cost.print("10,000 stops a bot");
}

} // namespace

void run_recording(const Options& options) {
    const DefinitionSpec spec = make_spec(make_actions(options.shape), Memory::on);
    const DefinitionPtr tuned = retuned(spec);
    const std::size_t few_passes = (options.passes + 3) / 4;
    const std::size_t thinks = options.passes * options.shape.bots;
    const TemporaryFile brief;
    const TemporaryFile whole;
    Twins twins{spec, options.shape};
    RecordingCost brief_cost{brief};
    twins.record(brief_cost, few_passes);
    RecordingCost cost{whole};
    twins.record(cost, options.passes);
    check_replay(whole, compile(spec).value(), thinks);
    RecordingCost::print_heading();
    cost.print("the standard workload");
    record_arena(options);
    record_long_histories(options);

    Diff result;
    double live = 0;
    double diffing = 0;
    for (int round = 0; round < diff_rounds; ++round) {
        diffing += processor_time([&] { result = diff(whole.path, tuned).value(); }) / static_cast<double>(thinks);
        live += twins.play(few_passes);
    }

    const auto a_think = [&](std::uint64_t count) { return static_cast<double>(count) / static_cast<double>(thinks); };
    std::printf("Reading the standard workload's recording: %zu thinks\n", thinks);
    std::printf("  diff               %7.0f ns a think, %.2f times a live think, with %.1f%% flipped\n",
                diffing / diff_rounds, diffing / live, 100 * a_think(result.flipped));
    std::printf("  diff's peak heap   %7zu KiB, and %zu KiB for %zu thinks\n", peak_heap(whole, tuned) / 1024,
                peak_heap(brief, tuned) / 1024, few_passes * options.shape.bots);
}

} // namespace reckon::bench
