// Writes the file that the bindings replay, and times C++ on it. replay.hpp describes the file.

#include "tests/replay/replay.hpp"

#include <chrono>
#include <fstream>
#include <iostream>
#include <stdexcept>

namespace {

using namespace reckon;

replay::Replay read_replay(const std::string& file) {
    std::ifstream in{file, std::ios::binary};
    if (!in) {
        throw std::runtime_error{"cannot read " + file};
    }
    return replay::read(in);
}

void write_replay(const std::string& file, std::size_t bots, Duration length) {
    std::ofstream out{file, std::ios::binary};
    replay::write(out, bots, length);
    if (!out.flush()) {
        throw std::runtime_error{"cannot write " + file};
    }
    replay::check(read_replay(file));
}

} // namespace

int main(int count, char** arguments) try {
    const std::vector<std::string> words(arguments, arguments + count);
    if (words.size() == 5 && words[1] == "write") {
        write_replay(words[2], std::stoul(words[3]), std::chrono::seconds{std::stol(words[4])});
    } else if (words.size() == 4 && words[1] == "time") {
        std::cout << replay::time(read_replay(words[2]), std::stoul(words[3])) << '\n';
    } else {
        std::cerr << "Usage: reckon-replay write FILE BOTS SECONDS   plays the arena, writes FILE and checks it\n"
                     "       reckon-replay time FILE PASSES          prints the nanoseconds that a think takes\n";
        return 2;
    }
} catch (const std::exception& error) {
    std::cerr << "reckon-replay: " << error.what() << '\n';
    return 1;
}
