#include "command_line.hpp"

#include <reckon/link_client.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>

namespace arena {
namespace {

constexpr std::uint64_t most_seconds = 30 * 24 * 3600;

/// CLI11's own conversion would take "-1" for 2^64 - 1 and "010" for 8.
template <class Store>
CLI::Option* add_number(CLI::App& app, const std::string& name, std::uint64_t low, std::uint64_t high,
                        const std::string& description, const Store& store) {
    const auto read = [=](const std::string& text) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc{} || end != text.data() + text.size() || value < low || value > high) {
            throw CLI::ValidationError{name + " takes a whole number from " + std::to_string(low) + " to " +
                                       std::to_string(high) + ", not \"" + text + "\""};
        }
        store(value);
    };
    return app.add_option_function<std::string>(name, read, description);
}

CLI::Option* add_file(CLI::App& app, const std::string& name, const std::string& description,
                      std::optional<std::string>& file) {
    const auto read = [&file, name](const std::string& text) {
        if (text.empty()) {
            throw CLI::ValidationError{name + " needs a file name"};
        }
        file = text;
    };
    return app.add_option_function<std::string>(name, read, description)->type_name("FILE");
}

/// `--listen` and the options that need it.
class LinkArguments {
public:
    explicit LinkArguments(CLI::App& app)
        : listen_(add_number(app, "--listen", 0, UINT16_MAX,
                             "Play in real time, and let tools attach at this port of 127.0.0.1; 0 takes a free one",
                             [this](std::uint64_t port) { options_.port = static_cast<std::uint16_t>(port); })) {
        listen_->type_name("PORT");
        app.add_flag("--allow-edits", options_.allow_edits, "Let them push definitions")->needs(listen_);
        add_file(app, "--token-file", "Their token (default $RECKON_TOKEN, or one that only this user can read)",
                 token_file_)
            ->needs(listen_);
    }
    LinkArguments(const LinkArguments&) = delete;
    LinkArguments& operator=(const LinkArguments&) = delete;

    [[nodiscard]] bool is_wanted() const { return listen_->count() > 0; }

    reckon::Result<reckon::LinkOptions> options() const {
        const reckon::Result<std::string> token = reckon::read_link_token(token_file_);
        if (!token) {
            return token.errors();
        }
        reckon::LinkOptions options = options_;
        options.token = token.value();
        return options;
    }

private:
    reckon::LinkOptions options_;
    std::optional<std::string> token_file_;
    CLI::Option* listen_;
};

} // namespace

reckon::Result<std::optional<Arguments>> parse_arguments(int argc, const char* const* argv, std::ostream& out) {
    Arguments arguments;
    CLI::App app{"Plays a small game whose bots think with Reckon, and prints what they did.", "reckon-arena"};
    add_number(app, "--bots", 1, most_bots, "How many bots, in parties of five (default 10)", [&](std::uint64_t bots) {
        arguments.options.bots = static_cast<std::size_t>(bots);
    })->type_name("N");
    add_number(app, "--seed", 0, UINT64_MAX, "The same seed plays the same game (default 1)", [&](std::uint64_t seed) {
        arguments.options.seed = seed;
    })->type_name("N");
    add_number(
        app, "--seconds", 1, most_seconds, "Game time to play (default 120; with --listen, until Ctrl+C)",
        [&](std::uint64_t seconds) { arguments.length = std::chrono::seconds{static_cast<std::int64_t>(seconds)}; })
        ->type_name("S");
    add_file(app, "--record", "Record every think, with names and positions", arguments.record);
    add_file(app, "--definition", "Use this definition in place of the built-in arena.toml", arguments.definition);
    LinkArguments link{app};

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        out << app.help();
        return std::optional<Arguments>{};
    } catch (const CLI::ParseError& error) {
        return reckon::Error{std::string{error.what()} + "; see --help", "reckon-arena"};
    }
    std::error_code ignored;
    if (arguments.record && arguments.definition &&
        std::filesystem::equivalent(*arguments.record, *arguments.definition, ignored)) {
        return reckon::Error{"--record would overwrite the definition", *arguments.record};
    }
    if (link.is_wanted()) {
        const reckon::Result<reckon::LinkOptions> options = link.options();
        if (!options) {
            return options.errors();
        }
        arguments.link = options.value();
        arguments.length = app.count("--seconds") > 0 ? arguments.length : reckon::forever;
    }
    return std::optional{arguments};
}

} // namespace arena
