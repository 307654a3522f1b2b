#pragma once

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>

#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

namespace reckon::test {

/// A folder for a definition's files, for as long as this lives.
class DefinitionFolder {
public:
    DefinitionFolder() { std::filesystem::create_directory(path); }
    DefinitionFolder(const DefinitionFolder&) = delete;
    DefinitionFolder& operator=(const DefinitionFolder&) = delete;
    ~DefinitionFolder() { std::filesystem::remove_all(path); }

    void write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories((path / name).parent_path());
        replace_file(path / name, bytes).value();
    }

    [[nodiscard]] std::string read(const std::string& name) const { return read_definition_bytes(path / name).value(); }

    /// With each file named as from this folder.
    [[nodiscard]] std::string shown(const std::vector<Error>& errors) const {
        std::string text = to_string(errors);
        const std::string prefix = (path / "").string();
        for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
            text.erase(at, prefix.size());
        }
        return text;
    }

    const std::filesystem::path path = testing::TempDir() + "reckon-" + std::to_string(std::random_device{}());
    const std::filesystem::path bot = path / "bot.toml";
};

} // namespace reckon::test
