#pragma once

#include <reckon/input_values.hpp>
#include <reckon/what_if.hpp>

#include "session.hpp"
#include "tuning/form.hpp"

#include <optional>
#include <string>
#include <vector>

// The inputs of the think on screen, which the session must have.

namespace reckon::ui {

/// `health`, or `distance of Wolf`.
std::string input_label(const Session& session, const InputRef& input);

/// A value on an axis or in a tooltip: `0.25`, `200ms` or `laser`.
std::string brief(float value, const InputSpec& input);

/// What an input's slider or axis spans: its range, or for one that has none, enough for the value that the think had.
Range span_of(const Snapshot& think, const InputRef& input);

/// Replaces a value of the think, and any earlier replacement of it.
void set_what_if(Session& session, const InputChange& change);

/// A field for each of the bot's inputs, and for those of one target in each group. Derived inputs are only shown.
/// In the sandbox, targets can be added and removed, a kind chosen, and sets turned on and off.
class InputSliders {
public:
    void draw(Session& session);

private:
    void draw_group(Session& session, InputValues& values, GroupId group);
    /// `position` is that of the input's target in its group.
    void draw_input(Session& session, InputValues& values, const InputRef& input, std::size_t position = 0);

    std::vector<std::optional<TargetId>> open_; ///< By the group's slot.
    std::optional<TargetId> selected_;          ///< The selection's target, when it was last seen.
    Typing typing_;
};

} // namespace reckon::ui
