#pragma once

namespace reckon::app {

/// GLFW names a key by its place on a US keyboard. This gives GLFW's name for the letter that the key types in the
/// current layout. A letter that the layout lacks, as a Cyrillic one lacks all, stays in its US place. A key in a
/// letter's US place that stands for no letter gives `GLFW_KEY_UNKNOWN`, and any other key is returned as it is.
int key_in_layout(int key);

} // namespace reckon::app
