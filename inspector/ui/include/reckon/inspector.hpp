#pragma once

namespace reckon {

/// Adds DejaVu Sans to the current ImGui context's fonts, or else another of the system's, or else ImGui's own. The
/// panels draw in whatever font is current, so a game may well use its own. Call it outside a frame.
void add_inspector_font(float pixels = 15);

} // namespace reckon
