#pragma once

#include "tools/cli/src/command.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace reckon::cli {

inline const std::string medic = RECKON_SOURCE_DIR "/tests/cli/data/medic.toml";
inline const std::string ambush = RECKON_SOURCE_DIR "/tests/cli/data/ambush.jsonl";

struct Invocation {
    Exit exit;
    std::string out;
    std::string err;
};

/// Runs the `reckon` command in this process.
inline Invocation reckon(const std::vector<std::string>& arguments, const std::string& input = {}) {
    std::istringstream in{input};
    std::ostringstream out;
    std::ostringstream err;
    const Exit exit = run_command_line(arguments, {in, out, err});
    return {exit, out.str(), err.str()};
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream in{text};
    std::vector<std::string> lines;
    for (std::string line; std::getline(in, line);) {
        lines.push_back(line);
    }
    return lines;
}

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
    return testing::AssertionResult{text.find(part) != std::string::npos} << "looked for: " << part << "\nin:\n"
                                                                          << text;
}

/// A file with the given text, for as long as this lives.
class ScratchFile {
public:
    explicit ScratchFile(const std::string& text) { std::ofstream{path, std::ios::binary} << text; }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() { std::filesystem::remove(path); }

    const std::string path = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
};

} // namespace reckon::cli
