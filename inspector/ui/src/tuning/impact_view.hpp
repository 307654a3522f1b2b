#pragma once

#include "tuning/impact.hpp"

#include <cstdint>

namespace reckon::ui {

/// A row of three counts. Each opens a list whose rows lead to the flip, the test or the problem.
class ImpactView {
public:
    void draw(Session& session, const Impact& impact);

private:
    enum class List : std::uint8_t { none, flips, tests, problems };

    struct Count;

    void draw_count(List list, const Count& count, float width);

    List open_ = List::none;
};

} // namespace reckon::ui
