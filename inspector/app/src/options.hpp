#pragma once

#include <reckon/inspector.hpp>
#include <reckon/link_client.hpp>
#include <reckon/window.hpp>

#include <string>
#include <variant>

namespace reckon::app {

struct Options {
    std::vector<std::filesystem::path> files{}; ///< With the definition and the folder of tests.
    std::optional<LinkAddress> server{};
    std::optional<std::filesystem::path> token_file{};
    std::optional<std::string> bot{}; ///< An id or a name.
    std::optional<Time> at{};
    std::vector<InspectorPanel> panels{};
    std::optional<Size> size{};
    std::filesystem::path screenshot{};
};

/// The options, or else the exit code, once help or an error has been printed.
std::variant<Options, int> read_options(int argc, char** argv);

} // namespace reckon::app
