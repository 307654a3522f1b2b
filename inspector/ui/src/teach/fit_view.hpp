#pragma once

#include "session.hpp"

#include <cstdint>

namespace reckon::ui {

/// The session's fit: its progress, its options, and the proposal to apply or discard.
class FitView {
public:
    /// The buttons and the options, in two rows.
    void draw_controls(Session& session);

private:
    std::uint64_t shown_version_ = 0;
};

/// The edits, the tests and the flips of the proposal, or why there is none.
void list_proposal(Session& session);

} // namespace reckon::ui
