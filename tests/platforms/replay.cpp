// Decides every think of a recording again, and records it again: platform_replay FILE COPY [--round-up]
// It prints the kernel, the number of thinks, how many differ in any bit, the number of scores and their hash. Those
// are all candidates' scores and responses, where a recording has only the winners'. It fails if any think differs.

#include <reckon/positions.hpp>
#include <reckon/recorder.hpp>
#include <reckon/types/recording_stream.hpp>

#include <algorithm>
#include <bit>
#include <cfenv>
#include <iomanip>
#include <iostream>
#include <string_view>

namespace {

using namespace reckon;

/// The host may be built with -ffast-math, so this file never compares a float.
template <class List> bool has_same_scores(const List& a, const List& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const auto& first, const auto& second) {
        return std::bit_cast<std::uint32_t>(first.score) == std::bit_cast<std::uint32_t>(second.score);
    });
}

class Replayer final : public RecordingListener {
public:
    explicit Replayer(Recorder& copy) { workspace.set_observer(&copy); }

    void on_think(const RecordedThink& think) override {
        const Thought& recorded = think.thought;
        const Thought thought = Brain{think.before}.think(think.now, think.senses, workspace);
        const bool is_same = thought == recorded && has_same_scores(thought.active, recorded.active) &&
                             has_same_scores(thought.started, recorded.started) &&
                             has_same_scores(thought.claims, recorded.claims);
        different += is_same ? 0 : 1;
        for (const Candidate& candidate : think.before.explain(think.now, think.senses, workspace).candidates) {
            ++scores;
            add(std::bit_cast<std::uint32_t>(candidate.score));
            add(static_cast<std::uint32_t>(candidate.verdict));
            for (const Reading& reading : candidate.readings) {
                add(reading.response ? std::bit_cast<std::uint32_t>(*reading.response) : UINT32_MAX);
            }
        }
    }

    /// A recording holds the points that were added, so here they are made again.
    void add_points(PositionShape shape) {
        const GroupSpec spots{.name = "spots", .positions = PositionsSpec{shape, 7.3F, 0.7F}};
        const Brain brain{compile({.groups = {spots}, .behaviors = {{.name = "go", .targets = "spots"}}}).value(), 1};
        const GroupId group = brain.definition()->groups()[0];
        Senses senses{brain.definition()};
        for (const MapPosition center : {MapPosition{0, 0}, MapPosition{-1234.56F, 0.35F}, MapPosition{2e6F, -7.3F}}) {
            add_positions(senses, group, center, brain);
        }
        for (const TargetId point : senses.targets(group)) {
            add(static_cast<std::uint32_t>(point >> 32U));
            add(static_cast<std::uint32_t>(point));
        }
    }

    Workspace workspace;
    std::uint64_t different = 0;
    std::uint64_t scores = 0;
    std::uint64_t hash = 0;

private:
    void add(std::uint32_t word) { hash = std::rotl((hash ^ word) * 0x9E37'79B9'7F4A'7C15U, 29) + 1; }
};

} // namespace

int main(int count, char** arguments) {
    const bool rounds_up = count == 4 && std::string_view{arguments[3]} == "--round-up";
    if (count != 3 && !rounds_up) {
        std::cerr << "Usage: platform_replay FILE COPY [--round-up]\n";
        return 2;
    }
    // The control: an error of one in the last bit, which the comparison has to notice.
    if (rounds_up) {
        std::fesetround(FE_UPWARD);
    }
    Recorder copy = Recorder::create(arguments[2]).value();
    Replayer replayer{copy};
    const RecordingEnd end = read_recording(arguments[1], replayer).value();
    copy.finish().value();
    replayer.add_points(PositionShape::ring);
    replayer.add_points(PositionShape::grid);
    if (end.damage) {
        std::cerr << to_string(*end.damage) << '\n';
        return 2;
    }
    std::cout << (replayer.workspace.instruction_set() == InstructionSet::avx2 ? "avx2 " : "baseline ") << end.thinks
              << ' ' << replayer.different << ' ' << replayer.scores << ' ' << std::hex << std::setfill('0')
              << std::setw(16) << replayer.hash << '\n';
    return replayer.different == 0 && end.thinks > 0 ? 0 : 1;
}
