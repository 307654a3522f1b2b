#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/upgrade.hpp>

#include "command.hpp"

#include <fmt/format.h>

#include <ostream>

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
    static void upgrade(const std::string& file, std::ostream& out) {
        const std::string bytes = read_definition_bytes(file).value();
        const Upgrade upgraded = upgrade_definition_text(bytes, file).value();
        if (upgraded.bytes == bytes) {
            out << detail::printable(file) << ": already in the newest format\n";
            return;
        }
        replace_file(file, upgraded.bytes).value();
        out << fmt::format("{}: now in format 2, and decides as before. These old defaults are spelled out; "
                           "drop each that you do not need:\n{}\n",
                           detail::printable(file), to_string(upgraded.old_defaults));
    }

    std::vector<std::string> files_;
};

} // namespace

std::unique_ptr<Command> make_upgrade() {
    return std::make_unique<UpgradeCommand>();
}

} // namespace reckon::cli
