#pragma once

#include <atomic>
#include <csignal>

namespace reckon::cli {

/// While it exists, the first Ctrl+C or SIGTERM sets a flag and does not end the process. A second one does.
class Interruption {
public:
    Interruption() {
        is_requested = false;
        on_interrupt_ = std::signal(SIGINT, note);
        on_terminate_ = std::signal(SIGTERM, note);
    }
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption() {
        std::signal(SIGINT, on_interrupt_);
        std::signal(SIGTERM, on_terminate_);
    }

    static inline std::atomic<bool> is_requested{false};

private:
    static void note(int signal) {
        is_requested = true;
        std::signal(signal, SIG_DFL);
    }

    void (*on_interrupt_)(int) = nullptr;
    void (*on_terminate_)(int) = nullptr;
};

} // namespace reckon::cli
