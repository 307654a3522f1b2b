#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/recorder.hpp>
#include <reckon/scenario.hpp>
#include <reckon/snapshot.hpp>

#include "tests/cli/invoke.hpp"

#include <filesystem>
#include <iterator>
#include <stdexcept>
#include <string>

namespace reckon::test {

inline std::string bytes_of(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{in}, {}};
}

inline const std::string cleric_file = RECKON_SOURCE_DIR "/tests/regression/data/cleric.toml";
inline const std::string skirmish_file = RECKON_SOURCE_DIR "/tests/regression/data/skirmish.jsonl";
inline const std::string cleric = bytes_of(cleric_file);
inline const std::string skirmish = bytes_of(skirmish_file);

/// With the first `from` replaced.
inline std::string edited(std::string text, const std::string& from, const std::string& to) {
    const std::size_t offset = text.find(from);
    if (offset == std::string::npos) {
        throw std::logic_error{"nothing to edit: " + from};
    }
    return text.replace(offset, from.size(), to);
}

/// With more keys for a behavior.
inline std::string with(const std::string& text, const std::string& behavior, const std::string& keys) {
    const std::string line = "name = \"" + behavior + "\"\n";
    return edited(text, line, line + keys + '\n');
}

inline DefinitionPtr parsed(const std::string& text) {
    return parse_definition(text, "test.toml").value();
}

/// Plays a scenario, and gives its last think.
inline Snapshot play(const std::string& definition_text, const std::string& scenario, Observer* observer = nullptr) {
    const DefinitionPtr definition = parsed(definition_text);
    std::istringstream in{scenario};
    ScenarioReader reader{definition, in, "test.jsonl"};
    ScenarioPlayer player{definition};
    player.workspace().set_observer(observer);
    Snapshot last{Brain{definition, 0}, {}, Senses{definition}};
    while (const std::optional<ScenarioLine> line = reader.next().value()) {
        const PlayedThink played = player.play(*line).value();
        last = {played.before, line->time, played.senses, played.thought};
    }
    return last;
}

/// A folder for as long as this lives.
class Folder {
public:
    Folder() { std::filesystem::create_directories(path); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path); }

    [[nodiscard]] std::string operator/(const std::string& name) const { return path + '/' + name; }

    std::string write(const std::string& name, const std::string& bytes) const {
        const std::filesystem::path file = *this / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream{file, std::ios::binary} << bytes;
        return *this / name;
    }

    std::string record(const std::string& name, const std::string& definition, const std::string& scenario) const {
        Recorder recorder = Recorder::create(write(name, "")).value();
        play(definition, scenario, &recorder);
        recorder.finish().value();
        return *this / name;
    }

    const std::string path = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
};

} // namespace reckon::test
