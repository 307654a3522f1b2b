#include "tests/docs/session.hpp"

#include "tests/docs/page.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace reckon::docs {
namespace {

class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "reckon-docs-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) {
            throw std::runtime_error{"cannot make " + name};
        }
        path_ = name;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Leaves out build folders and hidden entries, so that the whole repository can be copied.
void copy_sources(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::create_directory(to);
    for (const auto& entry : std::filesystem::directory_iterator{from}) {
        const std::filesystem::path name = entry.path().filename();
        if (name.string().starts_with('.') || name == "build" || exists(entry.path() / "CMakeCache.txt")) {
            continue;
        }
        std::filesystem::copy(entry.path(), to / name, std::filesystem::copy_options::recursive);
    }
}

std::string shell_word(const std::filesystem::path& path) {
    std::string word = "'";
    for (const char letter : path.string()) {
        word += letter == '\'' ? std::string{R"('\'')"} : std::string{letter};
    }
    return word + '\'';
}

} // namespace

std::vector<CommandResult> run_session(const std::filesystem::path& folder, const std::vector<std::string>& commands) {
    const ScratchFolder scratch;
    const auto file = [&](std::size_t index, const char* ending) {
        return scratch.path() / (std::to_string(index) + ending);
    };
    copy_sources(folder, scratch.path() / "work");
    for (std::size_t i = 0; i < commands.size(); ++i) {
        std::ofstream{file(i, ".command")} << commands[i];
    }

    const std::string shell = "bash " + shell_word(RECKON_SOURCE_DIR "/tests/docs/session.sh") + ' ' +
                              shell_word(scratch.path()) + ' ' + shell_word(RECKON_PROGRAMS_DIR);
    if (std::system(shell.c_str()) == -1) {
        throw std::runtime_error{"cannot run " + shell};
    }

    std::vector<CommandResult> results(commands.size());
    for (std::size_t i = 0; i < commands.size(); ++i) {
        results[i].output = lines_of(contents(file(i, ".output")));
        if (int status = 0; std::ifstream{file(i, ".status")} >> status) {
            results[i].status = status;
        }
    }
    return results;
}

} // namespace reckon::docs
