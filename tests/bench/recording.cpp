#include <reckon/diff.hpp>
#include <reckon/recorder.hpp>

#include "tests/bench/sections.hpp"
#include "tests/support/heap_counter.hpp"

#include <cstdio>
#include <ctime>
#include <random>
#include <stdexcept>
#include <string>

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

    void record(const TemporaryFile& file, std::size_t passes) {
        Recorder recorder = Recorder::create(file.path).value();
        recorded_.workspace.set_observer(&recorder);
        for (std::size_t pass = 0; pass < passes; ++pass, world_.drift()) {
            live.time(plain_.brains.size(), [&] { think_all(plain_, world_, tally_); });
            recording.time(plain_.brains.size(), [&] { think_all(recorded_, world_, tally_); });
        }
        recorded_.workspace.set_observer(nullptr);
        recorder.finish().value();
    }

    /// Live thinks alone, to take turns with a diff. It gives the processor's nanoseconds a think.
    double play(std::size_t passes) {
        double total = 0;
        for (std::size_t pass = 0; pass < passes; ++pass, world_.drift()) {
            total += processor_time([&] { think_all(plain_, world_, tally_); });
        }
        return total / static_cast<double>(passes * plain_.brains.size());
    }

    Stopwatch live;
    Stopwatch recording;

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

} // namespace

void run_recording(const Options& options) {
    const DefinitionSpec spec = make_spec(make_actions(options.shape), Memory::on);
    const DefinitionPtr tuned = retuned(spec);
    const std::size_t few_passes = (options.passes + 3) / 4;
    const std::size_t thinks = options.passes * options.shape.bots;
    const TemporaryFile brief;
    const TemporaryFile whole;
    Twins twins{spec, options.shape};
    twins.record(brief, few_passes);
    twins.record(whole, options.passes);

    const Diff same = diff(whole.path, compile(spec).value()).value();
    if (same.thinks != thinks || same.flipped + same.undecidable != 0) {
        throw std::runtime_error{"the recording does not replay under its own definition"};
    }
    Diff result;
    double live = 0;
    double diffing = 0;
    for (int round = 0; round < diff_rounds; ++round) {
        diffing += processor_time([&] { result = diff(whole.path, tuned).value(); }) / static_cast<double>(thinks);
        live += twins.play(few_passes);
    }

    const auto a_think = [&](std::uint64_t count) { return static_cast<double>(count) / static_cast<double>(thinks); };
    std::printf("Recordings of the standard workload: %zu thinks\n", thinks);
    std::printf("  size               %7.0f bytes a think\n", a_think(std::filesystem::file_size(whole.path)));
    std::printf("  think and record   %7.0f ns a think, %.2f times a live think\n", twins.recording.median(),
                twins.recording.times(twins.live));
    std::printf("  diff               %7.0f ns a think, %.2f times a live think, with %.1f%% flipped\n",
                diffing / diff_rounds, diffing / live, 100 * a_think(result.flipped));
    std::printf("  diff's peak heap   %7zu KiB, and %zu KiB for %zu thinks\n", peak_heap(whole, tuned) / 1024,
                peak_heap(brief, tuned) / 1024, few_passes * options.shape.bots);
}

} // namespace reckon::bench
