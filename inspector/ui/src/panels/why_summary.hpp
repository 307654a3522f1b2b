#pragma once

#include <reckon/rules.hpp>

#include "session.hpp"

#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// The top of the Why panel: the think in one sentence, the rules that it breaks, and how it differs from what
/// happened.
class WhySummary {
public:
    /// Call it whenever the think on screen has changed.
    void update(const ThinkView& view);
    void draw(Session& session) const;

private:
    std::string sentence_;
    DefinitionPtr checked_; ///< What `checker_` was made for.
    std::optional<RuleChecker> checker_;
    std::vector<BrokenRule> broken_; ///< Those that are surely broken come first.
};

} // namespace reckon::ui
