#pragma once

#include "hunt/sketch.hpp"
#include "hunt/space.hpp"

#include <functional>

namespace reckon::detail::hunting {

/// Whether a sketch still shows what was found. If an earlier line than the last does, it drops those after that one.
using ShrinkTest = std::function<bool(Sketch&)>;

/// The sketch with fewer lines, targets and changes and with rounder numbers, as far as it then passes the test. It
/// gives up once `may_go_on` returns false.
Sketch shrink(Sketch sketch, const Definition& definition, const Space& space, const ShrinkTest& passes,
              const std::function<bool()>& may_go_on);

} // namespace reckon::detail::hunting
