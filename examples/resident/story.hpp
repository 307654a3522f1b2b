#pragma once

#include "common/story.hpp"

namespace resident {

void tell_story(examples::Story& story);

} // namespace resident
