#pragma once

#include <reckon/definition.hpp>
#include <reckon/recording.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace reckon::ui {

/// What a name stands for. A name that is an event and more is taken as the event, and otherwise as the first of these.
enum class NameSort : std::uint8_t { behavior, rule, mark, bot, target, group, input };

struct SearchableName {
    NameSort sort = NameSort::behavior;
    std::string name{};
    std::string key{};         ///< The name in lower case.
    std::vector<BotId> bots{}; ///< Those with this name, id or kind.
    bool is_recorded = false;  ///< For a behavior or a type: a definition of the recording has it.
    bool is_edited = false;    ///< The edited definition has it.
};

/// All the names that a search may use, by sort. Any thread.
std::vector<SearchableName> searchable_names(const Recording& recording, const Definition& edited);

} // namespace reckon::ui
