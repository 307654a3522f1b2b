#pragma once

#include <reckon/what_if.hpp>

#include "session.hpp"

#include <optional>
#include <string>

// The inputs of the think on screen, which the session must have.

namespace reckon::ui {

/// `health`, or `distance of Wolf`.
std::string input_label(const Session& session, const InputRef& input);

/// Replaces the think's value, or with none gives it back.
void set_what_if(Session& session, const InputRef& input, std::optional<float> value);

/// A slider for each of the bot's inputs, and for those of one target in each group.
/// In the sandbox, targets can be added and removed, and sets turned on and off.
class InputSliders {
public:
    void draw(Session& session);

private:
    void draw_group(Session& session, GroupId group);

    std::vector<std::optional<TargetId>> open_; ///< By the group's slot.
    std::optional<TargetId> selected_;          ///< The selection's target, when it was last seen.
};

} // namespace reckon::ui
