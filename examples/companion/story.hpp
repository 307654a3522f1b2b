#pragma once

#include "common/story.hpp"

namespace companion {

void tell_story(examples::Story& story);

} // namespace companion
