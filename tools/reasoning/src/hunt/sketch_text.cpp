#include "hunt/sketch_text.hpp"

#include <reckon/internal/text.hpp>

#include "hunt/sketch_player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace reckon::detail::hunting {
namespace {

using JsonItems = std::vector<std::string>;

std::string json_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (const auto code = static_cast<unsigned char>(letter); code < 0x20 || code == 0x7F) {
            quoted += fmt::format("\\u{:04x}", code);
        } else {
            quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
        }
    }
    return quoted + '"';
}

std::string json_member(std::string_view key, std::string_view value) {
    return fmt::format("{}: {}", json_text(key), value);
}

std::string json_object(const JsonItems& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string json_list(const JsonItems& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string json_input(const Domain& domain, Value value) {
    const InputSpec& input = *domain.spec;
    std::string text = number_text(value.number());
    if (domain.is_id()) {
        text = value.id() ? std::to_string(value.id().value_or(0)) : "null";
    } else if (input.type == InputType::duration) {
        text = json_text(duration_text(value.duration()));
    } else if (!input.values.empty()) {
        text = json_text(input.values[static_cast<std::size_t>(value.number())]);
    } else if (domain.is_flag) {
        text = value.number() != 0 ? "true" : "false";
    }
    return json_member(input.name, text);
}

bool goes_without_saying(const Domain& domain, Value value) {
    return !domain.is_given || ((domain.spec->default_value || domain.is_id()) && value == domain.plain);
}

struct SketchWriter {
    const Definition& definition;
    const Space& space;
    const Sketch& sketch;
    Brain brain;

    [[nodiscard]] std::string target_id(std::size_t group, TargetId id) const {
        if (!space.groups[group].spacing) {
            return std::to_string(id);
        }
        return json_list({number_text(position_of(id).x), number_text(position_of(id).y)});
    }

    [[nodiscard]] std::string target(std::size_t group, const SketchTarget& target) const {
        const std::vector<Domain>& inputs = space.groups[group].inputs;
        const bool uses_at = space.groups[group].spacing &&
                             std::ranges::none_of(inputs, [](const Domain& each) { return each.spec->name == "at"; });
        JsonItems members{json_member(uses_at ? "at" : "id", target_id(group, target.id))};
        for (std::size_t input = 0; input < inputs.size(); ++input) {
            if (!goes_without_saying(inputs[input], target.values[input])) {
                members.push_back(json_input(inputs[input], target.values[input]));
            }
        }
        return json_object(members);
    }

    void add_bot(JsonItems& members) const {
        if (sketch.kind) {
            members.push_back(json_member("kind", json_text(definition.name(brain.kind()))));
        }
        JsonItems sets;
        for_each_bit(sketch.sets, 0,
                     [&](std::size_t set) { sets.push_back(json_text(definition.name(definition.sets()[set]))); });
        if (!sets.empty()) {
            members.push_back(json_member("enable", json_list(sets)));
        }
    }

    void add_senses(JsonItems& members, const SketchLine& line, const SketchLine* earlier) const {
        JsonItems inputs;
        for (std::size_t input = 0; input < line.own.size(); ++input) {
            const Domain& domain = space.own[input];
            const Value value = line.own[input];
            if (is_given_to(brain, definition.inputs()[input], domain) &&
                (earlier != nullptr ? earlier->own[input] != value : !goes_without_saying(domain, value))) {
                inputs.push_back(json_input(domain, value));
            }
        }
        if (!inputs.empty()) {
            members.push_back(json_member("inputs", json_object(inputs)));
        }
        JsonItems groups;
        for (std::size_t group = 0; group < line.groups.size(); ++group) {
            if (earlier != nullptr ? earlier->groups[group] == line.groups[group] : line.groups[group].empty()) {
                continue;
            }
            JsonItems targets;
            for (const SketchTarget& each : line.groups[group]) {
                targets.push_back(target(group, each));
            }
            groups.push_back(json_member(definition.name(definition.groups()[group]), json_list(targets)));
        }
        if (!groups.empty()) {
            members.push_back(json_member("targets", json_object(groups)));
        }
    }

    [[nodiscard]] std::string finish(const SketchLine& line) const {
        JsonItems reports;
        for (const ScenarioFinish& report : line.finish) {
            reports.push_back(
                json_object({json_member("behavior", json_text(definition.name(report.behavior))),
                             json_member("outcome", json_text(report.outcome == Outcome::done ? "done" : "failed"))}));
        }
        return json_member("finish", json_list(reports));
    }

    [[nodiscard]] std::string claims(const SketchLine& line) const {
        JsonItems answers;
        for (const Claim& claim : line.claims) {
            JsonItems members{json_member("behavior", json_text(definition.name(claim.behavior)))};
            const auto group = definition.program().behaviors[definition.index(claim.behavior).value()].group;
            if (group && claim.target) {
                members.push_back(json_member("target", target_id(*group, *claim.target)));
            }
            members.push_back(
                json_member("status", json_text(claim.status == ClaimStatus::granted ? "granted" : "taken")));
            answers.push_back(json_object(members));
        }
        return json_member("claims", json_list(answers));
    }

    [[nodiscard]] JsonItems members_of(std::size_t position, Time time) const {
        const SketchLine& line = sketch.lines[position];
        const SketchLine* earlier = position > 0 ? &sketch.lines[position - 1] : nullptr;
        JsonItems members{json_member("t", std::to_string(time.count()))};
        if (sketch.bot != ScenarioLine{}.bot) {
            members.push_back(json_member("bot", std::to_string(sketch.bot)));
        }
        if (earlier == nullptr) {
            add_bot(members);
        }
        add_senses(members, line, earlier);
        if (!line.finish.empty()) {
            members.push_back(finish(line));
        }
        if (earlier != nullptr ? earlier->claims != line.claims : !line.claims.empty()) {
            members.push_back(claims(line));
        }
        return members;
    }
};

} // namespace

std::string scenario_text(const DefinitionPtr& definition, const Space& space, const Sketch& sketch,
                          std::string_view note) {
    const SketchWriter writer{*definition, space, sketch, brain_of(definition, sketch)};
    std::string text;
    Time time{};
    for (std::size_t position = 0; position < sketch.lines.size(); ++position) {
        time += position == 0 ? Duration{} : sketch.lines[position].gap;
        JsonItems members = writer.members_of(position, time);
        if (position + 1 == sketch.lines.size()) {
            members.push_back(json_member("note", json_text(note)));
        }
        text += json_object(members) + '\n';
    }
    return text;
}

} // namespace reckon::detail::hunting
