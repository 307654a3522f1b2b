// Writes the recording that scripts/platforms replays everywhere: platform_record FILE

#include <reckon/recorder.hpp>

#include "tests/support/random_world.hpp"

#include <iostream>

namespace {

using namespace reckon;

/// Random definitions use every curve, rule and formula, and their worlds have NaN, infinite and denormal inputs.
void record_bot(std::uint64_t seed, Workspace& workspace) {
    test::RandomWorld world{seed, 20, seed % 4 < 2 ? test::Features::format_1 : test::Features::format_2};
    Brain brain{world.definition, seed, seed};
    world.play(brain, workspace, seed % 2 == 0 ? test::Lazy::given : test::Lazy::withheld, 50);
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "Usage: platform_record FILE\n";
        return 2;
    }
    Recorder recorder = Recorder::create(arguments[1]).value();
    Workspace workspace;
    workspace.set_observer(&recorder);
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        record_bot(seed, workspace);
    }
    recorder.finish().value();
}
