// Writes random definitions, formulas, snapshots and recordings for the fuzzers to start from: fuzz_seeds FOLDER

#include <reckon/definition_file.hpp>
#include <reckon/recorder.hpp>
#include <reckon/snapshot.hpp>

#include "tests/support/random_world.hpp"

#include <fstream>
#include <iostream>

namespace {

using namespace reckon;

void write_seed(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream out{file, std::ios::binary};
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out << bytes << std::flush;
}

/// False if the seed's definition is large: a fuzzer would spend its time on parsing that.
bool write_seeds(const std::filesystem::path& folder, std::uint64_t seed, test::Features features) {
    test::RandomWorld world{seed, 3, features};
    const std::string text = to_toml(world.definition->spec());
    if (text.size() > (world.formulas.empty() ? 2000 : 3500)) {
        return false;
    }
    Brain brain{world.definition, seed, seed};
    RecordingEncoder encoder;
    Workspace workspace;
    workspace.set_observer(&encoder);
    world.play(brain, workspace, test::Lazy::withheld, 9);
    workspace.mark({world.now, "death", seed, "shot by Zoë"});
    workspace.mark({world.now, "round_over"});
    if (seed % 2 == 0) {
        encoder.keyframe();
    }
    world.play(brain, workspace, test::Lazy::withheld, 3);
    std::string recording = RecordingEncoder::header();
    encoder.take(recording);
    Senses senses{world.definition};
    world.fill(senses, test::Lazy::given);
    const Snapshot snapshot = take_snapshot(brain, world.now, senses, workspace);

    const std::string name = std::to_string(seed);
    std::size_t count = 0;
    for (const auto& [formula, tree] : world.formulas) {
        write_seed(folder / "formula" / (name + '-' + std::to_string(++count)), formula);
    }
    write_seed(folder / "definition" / name, text);
    write_seed(folder / "recording" / name, recording + RecordingEncoder::footer());
    write_seed(folder / "snapshot" / (name + ".snapshot"), snapshot_bytes(snapshot, SnapshotForm::text).value());
    write_seed(folder / "snapshot" / (name + ".snapbin"), snapshot_bytes(snapshot, SnapshotForm::binary).value());
    return true;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "Usage: fuzz_seeds FOLDER\n";
        return 2;
    }
    int written = 0;
    for (std::uint64_t seed = 1; written < 12; ++seed) {
        written +=
            write_seeds(arguments[1], seed, written < 6 ? test::Features::format_1 : test::Features::format_2) ? 1 : 0;
    }
}
