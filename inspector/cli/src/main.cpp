#include "inspector/cli/src/command.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit is then an error to report, like a full disk.
#endif
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    return static_cast<int>(reckon::cli::run_command_line(arguments, {std::cin, std::cout, std::cerr}));
}
