#include "session.hpp"

#include <utility>

namespace reckon::ui {

void Session::compare_with(Source other) {
    other_source_ = std::move(other);
    ++other_version_;
}

void Session::set_source_in_place(Source source) {
    const std::optional<BotId> bot = bot_;
    const Time time = time_;
    set_source(std::move(source));
    if (bot) {
        select_bot(*bot);
        seek(time);
    }
}

bool Session::can_switch_source() const noexcept {
    return other_source_.recording && source_.recording && capture_number_ == 0;
}

void Session::switch_source() {
    if (can_switch_source()) {
        Source other = other_source_;
        compare_with(source_);
        set_source_in_place(std::move(other));
    }
}

} // namespace reckon::ui
