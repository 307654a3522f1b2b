#pragma once

#include "compat.hpp"

#include <deque>
#include <functional>
#include <utility>

namespace reckon::app {

/// Events that wait for a frame. Before 1.87, ImGui reads keys and buttons once a frame. A slow frame would miss a
/// click, or see it at the pointer's later position.
class InputQueue {
public:
    /// `pass` gives the event to ImGui. It `is_typing` if it is a character, or a key that only helps to type one.
    void add(std::function<void()> pass, bool is_typing = false) { events_.push_back({std::move(pass), is_typing}); }

    [[nodiscard]] bool empty() const noexcept { return events_.empty(); }

    /// Call it before each frame. It passes one event, or all the text that is next if a field takes it.
    void pass_next() {
        const bool takes_text = ui::field_has_keyboard();
        for (bool more = !empty(); more;) {
            const Event event = std::move(events_.front());
            events_.pop_front();
            event.pass();
            more = takes_text && event.is_typing && !empty() && events_.front().is_typing;
        }
    }

private:
    struct Event {
        std::function<void()> pass{};
        bool is_typing = false;
    };

    std::deque<Event> events_;
};

} // namespace reckon::app
