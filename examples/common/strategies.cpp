#include "strategies.hpp"

#include <algorithm>
#include <cctype>
#include <iostream>
#include <map>

namespace examples {
namespace {

std::string priority_name(const reckon::Definition& definition, Rank rank) {
    for (const reckon::PrioritySpec& priority : definition.resolved().priorities) {
        if (priority.rank == rank) {
            return priority.name;
        }
    }
    return "rank " + std::to_string(rank);
}

} // namespace

Strategies::Strategies(reckon::BotId bot)
    : brain_(reckon::compile({.preset = reckon::Preset::playerbot}).value(), bot), senses_(brain_.definition()) {}

Rank Strategies::rank_from(std::string name) {
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    for (const auto& [word, rank] : {std::pair{"flee", 90}, {"combat", 100}, {"follow", 50}}) {
        if (name.find(word) != std::string::npos) {
            return rank;
        }
    }
    return 10;
}

/// Each strategy is a behavior whose score is its relevance. That is a lazy input, so a priority that cannot win is not
/// asked.
reckon::DefinitionSpec Strategies::spec_of(const std::vector<Entry>& entries) const {
    reckon::DefinitionSpec spec{.preset = reckon::Preset::playerbot, .momentum = 1};
    std::map<Rank, reckon::PrioritySpec> priorities;
    for (const Entry& entry : entries) {
        reckon::PrioritySpec& priority = priorities[entry.rank];
        priority.name = priority_name(*brain_.definition(), entry.rank);
        priority.rank = entry.rank;
        if (entry.exclusive) {
            priority.exclusive = true;
        }
        const std::string input = "relevance " + std::to_string(spec.inputs.size());
        spec.inputs.push_back({.name = input, .range = {0, 100}, .lazy = true});
        spec.behaviors.push_back({.name = entry.name,
                                  .priority = priority.name,
                                  .considerations = {{.input = input, .rule = reckon::Curve{}}}});
    }
    for (const auto& [rank, priority] : priorities) {
        spec.priorities.push_back(priority);
    }
    return spec;
}

reckon::Result<> Strategies::replace(std::vector<Entry> entries) {
    const auto definition = reckon::compile(spec_of(entries));
    if (!definition) {
        return definition.errors();
    }
    // A strategy has nothing to cancel: it just gets no more updates.
    static_cast<void>(brain_.rebind(definition.value()));
    senses_ = reckon::Senses{definition.value()};
    entries_ = std::move(entries);
    return {};
}

reckon::Result<> Strategies::add(Entry entry) {
    std::vector<Entry> entries = entries_;
    entries.push_back(std::move(entry));
    return replace(std::move(entries));
}

bool Strategies::remove(std::string_view name) {
    std::vector<Entry> entries = entries_;
    return std::erase_if(entries, [&](const Entry& entry) { return entry.name == name; }) > 0 &&
           replace(std::move(entries));
}

void Strategies::update(std::uint32_t diff, reckon::Workspace& workspace) {
    now_ += reckon::Duration{diff};
    const reckon::DefinitionPtr definition = brain_.definition();
    senses_.clear();
    const reckon::Thought thought = brain_.think(now_, senses_, workspace, [&](const reckon::Question& question) {
        return entries_[*definition->index(question.input)].relevance();
    });
    if (!thought) {
        std::cerr << describe_refusal(thought, *definition) << '\n';
    }
    if (!thought.active.empty()) {
        last_winner_ = definition->name(thought.active[0].behavior);
    }
    for (const reckon::Decision& decision : thought.active) {
        // Found by name and copied, since an update may remove any strategy, itself included.
        if (const Entry* entry = find(definition->name(decision.behavior))) {
            const auto update_strategy = entry->update;
            update_strategy(diff);
        }
    }
}

std::optional<Rank> Strategies::rank_of(std::string_view name) const {
    const reckon::Definition& definition = *brain_.definition();
    const auto behavior = definition.behavior(name);
    if (!behavior) {
        return std::nullopt;
    }
    return definition.rank(brain_.priority(behavior.value()));
}

std::optional<Rank> Strategies::active_rank() const {
    const reckon::Decisions running = brain_.running();
    return running.empty() ? std::nullopt : rank_of(brain_.definition()->name(running[0].behavior));
}

reckon::PriorityId Strategies::priority(Rank rank) const {
    const auto found = brain_.definition()->priority(priority_name(*brain_.definition(), rank));
    return found ? found.value() : reckon::PriorityId{};
}

const Strategies::Entry* Strategies::find(std::string_view name) const {
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == name; });
    return found == entries_.end() ? nullptr : &*found;
}

} // namespace examples
