#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/upgrade.hpp>

#include "command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <system_error>

namespace reckon::cli {
namespace {

class UpgradeCommand final : public Command {
public:
    Usage usage() override {
        return {
            "upgrade",
            "Rewrite definitions in the newest format, and list the old defaults worth dropping",
            {{"DEFINITION", &files_, "The definition files (TOML), which keep their comments and their decisions"}}};
    }

    Exit run(const Streams& streams) override {
        Exit exit = Exit::success;
        for (const std::string& file : files_) {
            try {
                upgrade(file, streams.out);
            } catch (const BadResult& bad) {
                streams.err << bad.what() << '\n';
                exit = Exit::bad_input;
            }
        }
        return exit;
    }

private:
    /// The first of the named files that includes this one, or nothing.
    [[nodiscard]] std::string includer_of(const std::string& file) const {
        std::error_code ignored;
        const auto is_it = [&](const DefinitionFile& included) {
            return std::filesystem::equivalent(included.path, file, ignored);
        };
        for (const std::string& other : files_) {
            if (!std::filesystem::is_regular_file(other, ignored)) {
                continue;
            }
            const Result<std::vector<DefinitionFile>> read = read_definition_files(other);
            if (read && std::any_of(read.value().begin(), read.value().end() - 1, is_it) &&
                parse_definition(read.value())) {
                return other;
            }
        }
        return {};
    }

    void upgrade(const std::string& file, std::ostream& out) const {
        const std::vector<DefinitionFile> files = read_definition_files(file).value();
        const Result<Upgrade> result = upgrade_definition_text(files);
        if (const std::string includer = result ? "" : includer_of(file); !includer.empty()) {
            out << fmt::format("{}: included by {}, and already in the newest format\n", detail::printable(file),
                               detail::printable(includer));
            return;
        }
        const Upgrade& upgraded = result.value();
        if (upgraded.bytes == files.back().bytes) {
            out << detail::printable(file) << ": already in the newest format\n";
            return;
        }
        replace_file(file, upgraded.bytes).value();
        out << detail::printable(file) << ": now in format 2, and decides as before.";
        if (!upgraded.old_defaults.empty()) {
            out << " These old defaults are spelled out; drop each that you do not need:\n"
                << to_string(upgraded.old_defaults);
        }
        out << '\n';
    }

    std::vector<std::string> files_;
};

} // namespace

std::unique_ptr<Command> make_upgrade() {
    return std::make_unique<UpgradeCommand>();
}

} // namespace reckon::cli
