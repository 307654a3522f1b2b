#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/flight_recorder.hpp>
#include <reckon/recording.hpp>

#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace reckon::test {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Words = std::vector<std::string>;

/// `mood` picks the behavior: 1 fights, 2 flees, 3 waves after a delay, and 0 leaves nothing viable.
inline const std::string moody = R"(format = 1
[inputs]
mood = { range = [0, 3] }
noise = {}
[targets.foes]
distance = {}
[[behavior]]
name = "fight"
considerations = [{ input = "mood", equals = 1 }]
[[behavior]]
name = "flee"
considerations = [{ input = "mood", equals = 2 }]
[[behavior]]
name = "wave"
delay = "5s"
considerations = [{ input = "mood", equals = 3 }]
)";

inline const FlightTriggers only_requests{.flip_flops = 0, .failures = 0, .nan = false};

/// A new folder that is removed with all in it.
struct ScratchFolder {
    ScratchFolder() { fs::create_directories(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    [[nodiscard]] Words names() const {
        Words found;
        for (const fs::directory_entry& entry : fs::directory_iterator{path}) {
            found.push_back(entry.path().filename().string());
        }
        std::sort(found.begin(), found.end());
        return found;
    }

    const fs::path path = fs::path{testing::TempDir()} / ("reckon-flight-" + std::to_string(std::random_device{}()));
};

/// A flight recorder, and bot 7 thinking once a second under it.
class FlightRig {
public:
    explicit FlightRig(const ScratchFolder& folder, FlightOptions options = {}, const std::string& text = moody)
        : recorder(start(folder, std::move(options))), definition(parse_definition(text, "moody").value()) {
        workspace.set_observer(&recorder);
    }

    Thought think(float mood) {
        senses.set(definition->input("mood").value(), mood);
        return brain.think(now += 1s, senses, workspace);
    }

    void think_each(std::initializer_list<float> moods) {
        for (const float mood : moods) {
            think(mood);
        }
    }

    void swap_in(const std::string& text) {
        definition = parse_definition(text, "edited", definition).value();
        static_cast<void>(brain.rebind(definition));
        senses = Senses{definition};
    }

    const std::vector<FlightReport>& reports() {
        recorder.wait();
        return reports_;
    }

    FlightReport request(const std::string& note = {}) {
        recorder.request(brain.bot(), note).value();
        return reports().back();
    }

    /// Each trigger so far, as `4s nan: mood is NaN`.
    Words fired() {
        Words lines;
        for (const FlightReport& report : reports()) {
            for (const Trigger& trigger : report.triggers) {
                lines.push_back(std::to_string(trigger.time / 1s) + "s " + std::string{to_string(trigger.kind)} + ": " +
                                trigger.cause);
            }
        }
        return lines;
    }

private:
    FlightRecorder start(const ScratchFolder& folder, FlightOptions options) {
        options.folder = folder.path;
        options.on_report = [this, then = options.on_report](const FlightReport& report) {
            reports_.push_back(report);
            if (then) {
                then(report);
            }
        };
        return FlightRecorder::create(std::move(options)).value();
    }

    std::vector<FlightReport> reports_;

public:
    FlightRecorder recorder;
    DefinitionPtr definition;
    Brain brain{definition, 7};
    Senses senses{definition};
    Workspace workspace;
    Time now{};
};

/// Opens a written file, and expects it to be whole and each think to be decided again as it was recorded.
inline Recording open_and_replay(const FlightReport& report) {
    struct Replay : RecordingListener {
        void on_think(const RecordedThink& think) override {
            flips += think.before.decide(think.now, think.senses, workspace) == think.thought ? 0 : 1;
        }
        Workspace workspace;
        int flips = 0;
    } replay;
    EXPECT_FALSE(report.error) << to_string(report);
    const RecordingEnd end = read_recording(report.file, replay).value();
    EXPECT_FALSE(end.damage);
    EXPECT_EQ(end.thinks, report.thinks);
    EXPECT_EQ(replay.flips, 0);
    Recording recording = Recording::open(report.file).value();
    EXPECT_TRUE(std::ranges::equal(recording.triggers(), report.triggers));
    return recording;
}

inline std::string contents_of(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
}

} // namespace reckon::test
