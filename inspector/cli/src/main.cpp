#include "inspector/cli/src/command.hpp"

#include <algorithm>
#include <iostream>

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    return static_cast<int>(reckon::cli::run_command_line(arguments, {std::cin, std::cout, std::cerr}));
}
