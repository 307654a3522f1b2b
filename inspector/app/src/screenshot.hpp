#pragma once

#include <reckon/window.hpp>

namespace reckon::app {

/// Saves what `render` draws with the current OpenGL context as a PNG. It draws off screen, because a window that is
/// hidden or covered need not keep its pixels.
Result<> save_picture(const std::filesystem::path& file, Size size, const std::function<void()>& render);

} // namespace reckon::app
