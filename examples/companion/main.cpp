#include "story.hpp"

int main(int argc, char** argv) {
    return examples::run(argc, argv, companion::tell_story);
}
