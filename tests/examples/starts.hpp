#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition_file.hpp>

#include "examples/common/story.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace examples {

inline reckon::DefinitionPtr definition_of(const std::string& example) {
    return reckon::load_definition(source_file(example + '/' + example + ".toml")).value();
}

/// `follow`, or `strike 7`.
inline std::string text_of(const reckon::Brain& brain, const reckon::Decision& decision) {
    const std::string name{brain.definition()->name(decision.behavior)};
    return decision.target ? name + ' ' + std::to_string(*decision.target) : name;
}

/// The decisions, joined by ` + `.
inline std::string text_of(const reckon::Brain& brain, const reckon::Decisions& decisions) {
    std::string text;
    for (const reckon::Decision& decision : decisions) {
        text += (text.empty() ? "" : " + ") + text_of(brain, decision);
    }
    return text;
}

/// A workspace that notes each think, and each decision that starts.
class Starts : public reckon::Observer {
public:
    struct Start {
        reckon::BotId bot;
        reckon::Time time;
        std::string text;
    };

    Starts() { workspace.set_observer(this); }

    void on_think(const reckon::Brain& before, reckon::Time now, const reckon::Senses&,
                  const reckon::Thought& thought) override {
        ++thinks[before.bot()];
        for (const reckon::Decision& decision : thought.started) {
            all.push_back({before.bot(), now, text_of(before, decision)});
        }
    }

    /// Those whose text begins with `prefix`.
    [[nodiscard]] std::vector<Start> of(std::string_view prefix, std::optional<reckon::BotId> bot = {}) const {
        std::vector<Start> found;
        for (const Start& start : all) {
            if (start.text.starts_with(prefix) && start.bot == bot.value_or(start.bot)) {
                found.push_back(start);
            }
        }
        return found;
    }

    reckon::Workspace workspace;
    std::vector<Start> all;
    std::map<reckon::BotId, int> thinks;
};

} // namespace examples
