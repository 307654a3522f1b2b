#pragma once

#include <reckon/what_if.hpp>

#include "session.hpp"
#include "tuning/job_throttle.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <tuple>

namespace reckon::ui {

/// The winner over two inputs of the think on screen, which the session must have. A click sets both inputs.
class WinnerMapView {
public:
    using Axes = std::array<InputRef, 2>;

    void draw(Session& session, float height);

private:
    struct Computed {
        Axes axes;
        DefinitionPtr definition;
        Result<WinnerMap> map;
    };

    /// False if the think has fewer than two inputs.
    bool settle_axes(const Session& session);
    void choose_axes(const Session& session);
    void choose_priority(const Definition& definition);
    void compute(Session& session);

    Axes axes_{};
    float widest_axis_ = 0; ///< In ems. It only grows, so that the map holds still.
    bool chosen_ = false;   ///< By the user, so they stay from bot to bot.
    std::optional<BotId> bot_;
    PriorityId priority_{};
    JobThrottle<std::tuple<std::uint64_t, Axes, PriorityId>> throttle_{"Mapping winners"};
    std::optional<Computed> computed_;
};

} // namespace reckon::ui
