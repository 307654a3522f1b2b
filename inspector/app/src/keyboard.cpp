#include "keyboard.hpp"

#include <GLFW/glfw3.h>

#include <string_view>

namespace reckon::app {
namespace {

bool is_printable(int key) {
    return key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_WORLD_2;
}

/// From `GLFW_KEY_A` to `GLFW_KEY_Z`, or else `GLFW_KEY_UNKNOWN`.
int letter_on(int key) {
    // Some numbers in the range are no key, and have no scancode.
    const char* found = is_printable(key) && glfwGetKeyScancode(key) > 0 ? glfwGetKeyName(key, 0) : nullptr;
    const std::string_view name = found != nullptr ? found : "";
    const char letter = name.size() == 1 ? name[0] : '\0';
    if (letter >= 'a' && letter <= 'z') {
        return GLFW_KEY_A + (letter - 'a');
    }
    return letter >= 'A' && letter <= 'Z' ? GLFW_KEY_A + (letter - 'A') : GLFW_KEY_UNKNOWN;
}

} // namespace

bool only_types(int key, int mods) {
    const bool types = key == GLFW_KEY_SPACE || is_printable(key) || (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_ADD);
    const bool shifts = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
    return (types || shifts) && (mods & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0;
}

int key_in_layout(int key) {
    if (const int letter = letter_on(key); letter != GLFW_KEY_UNKNOWN) {
        return letter;
    }
    if (key < GLFW_KEY_A || key > GLFW_KEY_Z) {
        return key;
    }
    for (int other = GLFW_KEY_APOSTROPHE; other <= GLFW_KEY_WORLD_2; ++other) {
        if (letter_on(other) == key) {
            return GLFW_KEY_UNKNOWN;
        }
    }
    return key;
}

} // namespace reckon::app
