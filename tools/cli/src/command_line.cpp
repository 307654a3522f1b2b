#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/result.hpp>

#include "command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace reckon::cli {
namespace {

constexpr std::array factories{make_run,  make_check, make_show, make_find,   make_why,     make_snapshot, make_report,
                               make_test, make_diff,  make_fit,  make_attach, make_upgrade, make_bindings};

/// CLI11 gives some words a meaning: `[a,b]` is a list, `++` ends a command, `%%` and `{}` are special in lists, and
/// `--note=` takes the next word. With this character after it, such a word is plain text.
constexpr char escape_mark = '\x1F';

std::string escape_word(const std::string& word) {
    const bool is_special = word.ends_with(']') || word == "++" || word.ends_with("%%") || word.ends_with("{}") ||
                            word.ends_with('=') || word.ends_with(escape_mark);
    return is_special ? word + escape_mark : word;
}

std::string unescape_word(std::string word) {
    if (word.ends_with(escape_mark)) {
        word.pop_back();
    }
    return word;
}

/// CLI11's own conversion would read 010 as 8, and let a number overflow.
std::uint64_t parse_number(const std::string& name, const std::string& text) {
    const std::optional<std::uint64_t> number = parse_id(text);
    if (!number) {
        throw CLI::ValidationError{
            fmt::format("{} must be a whole number from 0 to {}, not {}", name, UINT64_MAX, detail::quote(text))};
    }
    return *number;
}

void declare(CLI::App& app, const Argument& argument) {
    if (bool* const* flag = std::get_if<bool*>(&argument.value)) {
        app.add_flag(argument.name, **flag, argument.help);
        return;
    }
    CLI::Option* option = nullptr;
    if (std::string* const* text = std::get_if<std::string*>(&argument.value)) {
        option = app.add_option(argument.name, **text, argument.help);
        // An empty value counts as left out, so `--push "$UNSET"` would succeed and do nothing.
        if (argument.value_name == "FILE" || argument.value_name == "DEFINITION") {
            option->check([](const std::string& file) { return file.empty() ? "it needs a file's name" : ""; });
        }
    } else if (std::vector<std::string>* const* texts = std::get_if<std::vector<std::string>*>(&argument.value)) {
        option = app.add_option(argument.name, **texts, argument.help);
        // An option is repeated for each value, so that it leaves the arguments after it alone.
        option->allow_extra_args(!argument.name.starts_with('-'));
    } else {
        const auto store = [argument](const std::string& word) {
            *std::get<std::uint64_t*>(argument.value) = parse_number(argument.name, word);
        };
        option = app.add_option_function<std::string>(argument.name, store, argument.help);
    }
    option->transform(unescape_word); // It runs before any check.
    option->type_name(argument.value_name)->required(!argument.name.starts_with('-'));
}

/// Names the first word that the command does not take, and the nearest that it does.
void reject_extras(const CLI::App& app) {
    const std::vector<std::string> extras = app.remaining();
    const auto extra = std::find_if(extras.begin(), extras.end(), [](const auto& word) { return word != "--"; });
    if (extra == extras.end()) {
        return;
    }
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            known.push_back("--" + name);
        }
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        known.push_back(command->get_name());
    }
    std::string problem = app.get_parent() == nullptr ? "unknown command" : "unexpected argument";
    if (extra->size() > 1 && extra->starts_with('-')) {
        problem = "unknown option";
    }
    const std::vector<std::string_view> names(known.begin(), known.end());
    const std::string word = unescape_word(*extra);
    throw CLI::ValidationError{fmt::format("{} {}{}", problem, detail::quote(word), detail::suggestion(word, names))};
}

Exit parse_and_run(std::span<const std::string> arguments, const Streams& streams) {
    CLI::App app{"Reckon: run, check and explain utility-AI definitions.", "reckon"};
    app.allow_extras()->require_subcommand(0, 1)->allow_windows_style_options(false);
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", "reckon " RECKON_VERSION, "Print the version");
    app.footer("Exit code: 0 on success, 1 when a check fails, 2 on bad input or usage.");
    app.get_formatter()->column_width(24);
    app.get_formatter()->label("REQUIRED", "");
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->label("Positionals", "Arguments");

    std::vector<std::pair<const CLI::App*, std::unique_ptr<Command>>> commands;
    for (const auto make : factories) {
        std::unique_ptr<Command> command = make();
        const Usage usage = command->usage();
        CLI::App* parser = app.add_subcommand(usage.name, usage.summary)->group("Commands");
        for (const Argument& argument : usage.arguments) {
            declare(*parser, argument);
        }
        commands.emplace_back(parser, std::move(command));
    }

    try {
        std::vector<std::string> words(arguments.size());
        std::transform(arguments.rbegin(), arguments.rend(), words.begin(), escape_word);
        app.parse(std::move(words));
        reject_extras(app);
        for (const auto& [parser, command] : commands) {
            if (parser->parsed()) {
                reject_extras(*parser);
                return command->run(streams);
            }
        }
        streams.err << app.help();
    } catch (const CLI::Success& request) {
        app.exit(request, streams.out, streams.err);
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        const std::string name = chosen.empty() ? "reckon" : "reckon " + chosen.front()->get_name();
        std::string problem = error.what();
        std::erase(problem, escape_mark);
        streams.err << fmt::format("{0}: {1}\nSee `{0} --help`.\n", name, detail::printable(problem));
    }
    return Exit::bad_input;
}

} // namespace

Exit run_command_line(std::span<const std::string> arguments, const Streams& streams) {
    Exit exit = Exit::bad_input;
    std::string problem;
    try {
        exit = parse_and_run(arguments, streams);
    } catch (const BadResult& bad) {
        problem = bad.what() + std::string{'\n'};
    } catch (const std::bad_alloc&) {
        problem = "reckon: out of memory\n";
    }
    // Flush first, so that an error appears after the output that preceded it.
    if (!streams.out.flush()) {
        problem += "reckon: cannot write to standard output\n";
        exit = Exit::bad_input;
    }
    streams.err << problem;
    return exit;
}

} // namespace reckon::cli
