#include "progress.hpp"

#include "table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace reckon::cli {

bool is_terminal(const std::ostream& err) {
#ifdef _WIN32
    return &err == &std::cerr && _isatty(_fileno(stderr)) != 0;
#else
    return &err == &std::cerr && isatty(STDERR_FILENO) != 0;
#endif
}

ProgressLine::ProgressLine(std::ostream& err, std::string activity)
    : ProgressLine{err, std::move(activity), std::chrono::milliseconds{250}} {
    if (!is_terminal(err)) {
        err_ = nullptr;
    }
}

ProgressLine::ProgressLine(std::ostream& err, std::string activity, std::chrono::milliseconds pause)
    : err_(&err), activity_(std::move(activity)), pause_(pause), next_(std::chrono::steady_clock::now() + pause) {}

ProgressLine::~ProgressLine() {
    clear();
}

bool ProgressLine::update(std::uint64_t done, std::uint64_t total) {
    if (err_ == nullptr || std::chrono::steady_clock::now() < next_) {
        return true;
    }
    next_ = std::chrono::steady_clock::now() + pause_;
    std::string line = activity_ + "...";
    if (total > 0) {
        const double share = static_cast<double>(std::min(done, total)) / static_cast<double>(total);
        line = fmt::format("{} {}%", activity_, static_cast<int>(share * 100));
    }
    const std::size_t width = display_width(line);
    width_ = std::max(width_, width);
    *err_ << fmt::format("\r{}{:{}}", line, "", width_ - width) << std::flush;
    return true;
}

void ProgressLine::clear() {
    if (err_ != nullptr && width_ > 0) {
        // Spaces, since not every console knows the escape that erases a line.
        *err_ << fmt::format("\r{:{}}\r", "", width_) << std::flush;
        width_ = 0;
    }
}

} // namespace reckon::cli
