#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <utility>

namespace reckon::cli {

/// Whether the stream is this process's standard error, and that is a terminal.
bool is_terminal(const std::ostream& err);

/// `Comparing  42%`: one line that redraws itself during a long run. It shows only on a terminal, and only once the
/// run has taken a quarter of a second.
class ProgressLine {
public:
    ProgressLine(std::ostream& err, std::string activity);
    /// For tests: shown whatever the stream is, at most once each `pause`.
    ProgressLine(std::ostream& err, std::string activity, std::chrono::milliseconds pause);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// In any unit. A `total` of 0 is unknown. Always true, so that a library's progress callback can return it.
    bool update(std::uint64_t done, std::uint64_t total);

    void set_activity(std::string activity) { activity_ = std::move(activity); }

    /// Erases the line. Call it before printing anything else; a later `update` draws it again.
    void clear();

private:
    std::ostream* err_; ///< Null when nothing is shown.
    std::string activity_;
    std::chrono::milliseconds pause_;
    std::chrono::steady_clock::time_point next_;
    std::size_t width_ = 0;
};

} // namespace reckon::cli
