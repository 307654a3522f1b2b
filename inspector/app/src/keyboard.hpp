#pragma once

namespace reckon::app {

/// GLFW names a key by its position on a US keyboard. This returns GLFW's name for the letter that the key types in the
/// current layout. A key that types no Latin letter is returned unchanged, so shortcuts work in a Cyrillic layout too.
/// The exception is a key whose US letter is on another key in this layout, which gives `GLFW_KEY_UNKNOWN`.
int key_in_layout(int key);

/// Whether, in a text field, a GLFW key with these modifiers does nothing but help to type a character.
bool only_types(int key, int mods);

} // namespace reckon::app
