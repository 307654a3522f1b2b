#include "options.hpp"

#include <reckon/internal/output_file.hpp>
#include <reckon/internal/pick_think.hpp>
#include <reckon/internal/text.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>

namespace reckon::app {
namespace {

std::optional<int> whole_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

[[noreturn]] void refuse(const std::string& rule, const std::string& word) {
    throw CLI::ValidationError{rule + ", not " + detail::quote(word)};
}

std::string read_bot(const std::string& word) {
    if (word.empty()) {
        refuse("--bot takes a bot's id or name", word);
    }
    return word;
}

LinkAddress read_address(const std::string& word) {
    const Result<LinkAddress> address = parse_link_address(word);
    if (!address) {
        throw CLI::ValidationError{"--connect: " + to_string(address.errors())};
    }
    return address.value();
}

Size read_size(const std::string& word) {
    const std::size_t cross = std::min(word.find_first_of("xX"), word.size());
    const int width = whole_number(word.substr(0, cross)).value_or(0);
    const int height = whole_number(word.substr(std::min(cross + 1, word.size()))).value_or(0);
    if (width < 320 || height < 240 || width > 8192 || height > 8192) {
        refuse("--size takes a size from 320x240 to 8192x8192", word);
    }
    return {width, height};
}

InspectorPanel read_panel(const std::string& word) {
    constexpr std::array<std::string_view, 10> names{"bots",   "why",     "history",    "priorities", "timeline",
                                                     "tuning", "what-if", "definition", "find",       "report"};
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) {
        refuse("--panel takes bots, why, history, priorities, timeline, tuning, definition, what-if, find or report",
               word);
    }
    return static_cast<InspectorPanel>(found - names.begin());
}

} // namespace

std::variant<Options, int> read_options(int argc, char** argv) {
    Options options;
    std::vector<std::string> files;
    std::vector<std::string> panels;
    CLI::App app{"See why each bot chose what it did, and tune it.", "reckon-inspector"};
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", "reckon-inspector " RECKON_VERSION, "Print the version");
    app.get_formatter()->column_width(26);
    app.get_formatter()->label("Positionals", "Arguments");
    const auto add = [&](const char* name, const char* value, const char* help,
                         const std::function<void(const std::string&)>& take) {
        app.add_option_function<std::string>(name, take, help)->type_name(value);
    };
    const auto add_file = [&](const std::string& word) { options.files.emplace_back(word); };
    app.add_option("FILE", files, "A definition, scenario, snapshot or recording")->type_name("");
    add("--definition", "FILE", "The definition to tune against a recording or a scenario", add_file);
    add("--tests", "DIR", "A folder of regression tests", [&](const std::string& word) {
        if (std::error_code ignored; !std::filesystem::is_directory(word, ignored)) {
            refuse("--tests takes a folder", word);
        }
        add_file(word);
    });
    add("--connect", "HOST:PORT", "A running server to watch and tune",
        [&](const std::string& word) { options.server = read_address(word); });
    add("--token-file", "FILE", "The server's token. Without it: $RECKON_TOKEN, or this user's own",
        [&](const std::string& word) { options.token_file = word; });
    add("--bot", "BOT", "The id or name of the bot to select, or to watch",
        [&](const std::string& word) { options.bot = read_bot(word); });
    add("--at", "TIME", "Its latest think at or before this time: 12500 or 12.5s",
        [&](const std::string& word) { options.at = cli::parse_time("--at", word); });
    app.add_option("--panel", panels, "A panel to show, such as why, timeline, what-if, find or report")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add("--size", "WxH", "The window's size", [&](const std::string& word) { options.size = read_size(word); });
    add("--screenshot", "FILE", "Save a PNG of the window, and exit", [&](const std::string& word) {
        cli::check_replaceable(word, FileKind::unknown);
        options.screenshot = word;
    });

    try {
        app.parse(argc, argv);
        std::transform(panels.begin(), panels.end(), std::back_inserter(options.panels), read_panel);
        options.files.insert(options.files.end(), files.begin(), files.end());
        if (options.server && options.at && (!options.bot || options.screenshot.empty())) {
            throw CLI::ValidationError{
                "with --connect, --at says when to take the picture, so it needs --bot and --screenshot"};
        }
        return options;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        std::cerr << "reckon-inspector: " << detail::printable(error.what()) << "\nSee `reckon-inspector --help`.\n";
        return 2;
    } catch (const BadResult& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

} // namespace reckon::app
