#include <reckon/internal/input_file.hpp>

#include "command.hpp"

#include <algorithm>
#include <csignal>
#include <iostream>

#ifdef _WIN32
#define NOMINMAX 1
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit is then an error to report, like a full disk.
#endif
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY); // Text mode would garble UTF-16.
    const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
#endif
    std::ios::sync_with_stdio(false);
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    const std::unique_ptr<std::istream> in = reckon::detail::borrow_input(stdin);
    const reckon::cli::Exit exit = reckon::cli::run_command_line(arguments, {*in, std::cout, std::cerr});
#ifdef _WIN32
    SetConsoleOutputCP(code_page);
#endif
    return static_cast<int>(exit);
}
