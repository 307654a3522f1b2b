#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

// To add a command: derive from `Command` in a file of its own, declare its `make_` function below, and add that to
// `factories` in command_line.cpp.

namespace reckon::cli {

/// The exit code of every command.
enum class Exit : std::uint8_t { success = 0, check_failed = 1, bad_input = 2 };

struct Streams {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
};

/// One argument of a command, and the member that receives it.
struct Argument {
    std::string name; ///< `FILE` is positional and required; `--json` and `-o,--output` are options.
    std::variant<bool*, std::string*, std::vector<std::string>*, std::uint64_t*> value;
    std::string help;
    std::string value_name{}; ///< For an option that takes a value: the `N` of `--seed N`.
};

struct Usage {
    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
};

class Command {
public:
    virtual ~Command() = default;

    /// The arguments point into this command, and are filled before `run`.
    virtual Usage usage() = 0;

    /// For bad input, let `Result::value()` throw: the caller prints the errors and exits with `bad_input`.
    /// The caller also reports a failed `streams.out`; a long command only has to stop early.
    virtual Exit run(const Streams& streams) = 0;
};

std::unique_ptr<Command> make_run();
std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_show();
std::unique_ptr<Command> make_find();
std::unique_ptr<Command> make_why();
std::unique_ptr<Command> make_snapshot();
std::unique_ptr<Command> make_report();
std::unique_ptr<Command> make_test();
std::unique_ptr<Command> make_diff();
std::unique_ptr<Command> make_fit();
std::unique_ptr<Command> make_attach();
std::unique_ptr<Command> make_upgrade();
std::unique_ptr<Command> make_bindings();

/// The whole `reckon` command. `arguments` leaves out the program's name.
Exit run_command_line(std::span<const std::string> arguments, const Streams& streams);

} // namespace reckon::cli
