#pragma once

#include "examples/common/story.hpp"

namespace squad {

void tell_story(examples::Story& story);

} // namespace squad
