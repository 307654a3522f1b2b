#include "tests/bench/sections.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace {

using namespace reckon::bench;

/// The sections that give the figures of the last line. `real` is the arena and the shooter.
constexpr std::array<std::string_view, 4> leading_sections{"real", "arena", "shooter", "standard"};

struct Section {
    std::string_view name;
    void (*run)(const Options&);
    bool is_on_request = false; ///< It takes minutes, so it runs only if it is named.
};

/// Those that follow the standard workload.
constexpr std::array sections{
    Section{"shapes", run_shapes}, Section{"scaling", run_scaling},     Section{"threads", run_threads},
    Section{"lazy", run_lazy},     Section{"recording", run_recording}, Section{"link", run_link},
    Section{"growth", run_growth}, Section{"fit", run_fit, true},
};

struct Request {
    Options options;
    std::string_view only;
};

bool read_count(std::string_view text, std::size_t& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc{} && end == text.data() + text.size() && count >= 1 && count <= 1'000'000;
}

std::optional<Request> parse(std::span<char*> words) {
    Request request;
    for (; words.size() >= 2; words = words.subspan(2)) {
        const std::string_view flag = words[0];
        const std::string_view value = words[1];
        const auto is_named = [&](const Section& section) { return section.name == value; };
        if (flag == "--only" && (std::ranges::count(leading_sections, value) != 0 ||
                                 std::any_of(sections.begin(), sections.end(), is_named))) {
            request.only = value;
        } else if (!(flag == "--bots" && read_count(value, request.options.shape.bots)) &&
                   !(flag == "--passes" && read_count(value, request.options.passes)) &&
                   !(flag == "--seeds" && read_count(value, request.options.seeds))) {
            return std::nullopt;
        }
    }
    return words.empty() ? std::optional{request} : std::nullopt;
}

void run(const Request& request) {
    const auto wants = [&](std::string_view name) {
        std::fflush(stdout);
        return request.only.empty() || request.only == name;
    };
    std::string last_line;
    const auto add_figure = [&](const char* name, double value, int decimals) {
        std::array<char, 64> text{};
        std::snprintf(text.data(), text.size(), "%s%s=%.*f", last_line.empty() ? "" : " ", name, decimals, value);
        last_line += text.data();
    };
    if (wants("real") || wants("arena")) {
        add_figure("arena", run_arena(request.options), 2);
    }
    if (wants("real") || wants("shooter")) {
        add_figure("shooter", run_shooter(request.options), 2);
    }
    if (wants("standard")) {
        const Headline headline = run_standard(request.options);
        add_figure("speedup", headline.speedup, 2);
        add_figure("bytes_per_bot", static_cast<double>(headline.bytes_per_bot), 0);
    }
    for (const Section& section : sections) {
        if (section.is_on_request ? request.only == section.name : wants(section.name)) {
            section.run(request.options);
        }
    }
    if (!last_line.empty()) {
        std::puts(last_line.c_str());
    }
}

} // namespace

int main(int argc, char** argv) {
    const auto request = parse({argv + 1, argv + argc});
    if (!request) {
        std::fputs("usage: reckon-bench [--bots N] [--passes N] [--seeds N] [--only real|arena|shooter|standard",
                   stderr);
        for (const Section& section : sections) {
            std::fprintf(stderr, "|%.*s", static_cast<int>(section.name.size()), section.name.data());
        }
        std::fputs("]\nN is 1 to 1000000.\n", stderr);
        return 2;
    }
    try {
        run(*request);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "reckon-bench: %s\n", error.what());
        return 1;
    }
}
