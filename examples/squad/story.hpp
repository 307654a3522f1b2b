#pragma once

#include "common/story.hpp"

namespace squad {

void tell_story(examples::Story& story);

} // namespace squad
