#include "load.hpp"

#include <reckon/recorder.hpp>
#include <reckon/scenario.hpp>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <unordered_set>

namespace reckon::ui {
namespace {

/// Gathers thinks into a recording in memory.
class RecordingBuilder {
public:
    explicit RecordingBuilder(const std::filesystem::path& file)
        : source_{std::make_shared<Recording>(path_text(file)), path_text(file.filename())} {}

    RecordingEncoder encoder;

    Result<> flush() {
        encoder.take(bytes_);
        const Result<> status = encoder.status();
        return status ? source_.recording->append(std::exchange(bytes_, {})) : status;
    }

    Result<Source> finish() {
        if (const Result<> flushed = flush(); !flushed) {
            return flushed.errors();
        }
        return std::move(source_);
    }

private:
    Source source_;
    std::string bytes_ = RecordingEncoder::header();
};

/// 0 for a pipe, which can be read only once.
double count_lines(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) {
        return 0;
    }
    std::ifstream input{file, std::ios::binary};
    return static_cast<double>(std::count(std::istreambuf_iterator<char>{input}, {}, '\n'));
}

} // namespace

Recording::Progress bytes_progress(Progress& progress) {
    return [&progress](std::uint64_t done, std::uint64_t total) {
        return progress.report(static_cast<double>(done) / static_cast<double>(std::max<std::uint64_t>(total, 1)));
    };
}

Result<Source> load_recording_source(const std::filesystem::path& file, Progress& progress) {
    auto recording = Recording::open(file, bytes_progress(progress));
    if (!recording) {
        return recording.errors();
    }
    return Source{std::make_shared<Recording>(std::move(recording).value()), path_text(file.filename()), file};
}

Result<Source> load_snapshot_source(const std::filesystem::path& file) {
    const auto loaded = load_snapshot(file);
    if (!loaded) {
        return loaded.errors();
    }
    const Snapshot& snapshot = loaded.value();
    RecordingBuilder builder{file};
    for (const Annotation& annotation : snapshot.annotations) {
        builder.encoder.annotate(snapshot.thought.time, annotation);
    }
    builder.encoder.on_think(snapshot.before, snapshot.now, snapshot.senses, snapshot.thought);
    return builder.finish();
}

Result<Source> load_scenario_source(const std::filesystem::path& file, const DefinitionPtr& definition,
                                    Progress& progress) {
    const double lines = count_lines(file) + 1;
    auto reader = ScenarioReader::open(definition, file);
    if (!reader) {
        return reader.errors();
    }
    RecordingBuilder builder{file};
    ScenarioPlayer player{definition, {.ask_all = true}};
    player.workspace().set_observer(&builder.encoder);
    while (true) {
        const auto line = reader.value().next();
        if (!line) {
            return line.errors();
        }
        if (!line.value() || !progress.report(std::min(line.value()->number / lines, 1.0))) {
            return builder.finish();
        }
        if (const auto played = player.play(*line.value()); !played) {
            return played.errors();
        }
    }
}

bool share_a_behavior(const Definition& one, const Definition& other) {
    std::unordered_set<std::string_view> names;
    for (const BehaviorSpec& behavior : one.spec().behaviors) {
        names.insert(behavior.name);
    }
    const std::vector<BehaviorSpec>& others = other.spec().behaviors;
    return std::any_of(others.begin(), others.end(),
                       [&](const auto& behavior) { return names.contains(behavior.name); });
}

std::filesystem::path text_path(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

} // namespace reckon::ui
