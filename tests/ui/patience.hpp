#pragma once

#include <chrono>
#include <thread>

namespace reckon::ui {

/// Asks until the answer is yes. False if it never is, even on a very busy machine.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& condition,
                              std::chrono::milliseconds pause = std::chrono::milliseconds{3}) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(pause);
    }
    return true;
}

} // namespace reckon::ui
