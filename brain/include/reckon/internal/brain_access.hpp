#pragma once

#include <reckon/brain.hpp>

namespace reckon::detail {

/// The insides of a brain and of a workspace, for the parts of Reckon that go through many of them.
struct BrainAccess {
    static const BrainData& data(const Brain& brain) { return brain.data_; }
    static BrainData& data(Brain& brain) { return brain.data_; }
    static void advance_clock(Brain& brain, Time now) noexcept { brain.advance_clock(now); }
    static Scratch& scratch(Workspace& workspace) { return workspace.scratch(); }
};

} // namespace reckon::detail
