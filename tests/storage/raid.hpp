#pragma once

#include <reckon/brain.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/positions.hpp>

#include "tests/support/random.hpp"

#include <array>
#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

namespace reckon::test {

/// Every feature of format 2 that a stored file has to carry.
inline constexpr std::string_view raid_text = R"toml(format = 2
sets = ["ranged", "melee"]
max_active = 2
[inputs]
health = { range = [0, 10] }
flee_at = { default = 3 }
reach = { default = 600 }
reaction = { type = "duration", default = "200ms" }
rest = { type = "duration", range = ["0s", "2s"], default = "500ms" }
ordered = { type = "id" }
leader = { type = "id", lazy = true }
stance = { values = ["calm", "alert", "angry"] }
threats = { value = "count(enemies, target.distance < 500)", range = [0, 3] }
[targets.enemies]
distance = { range = [0, 900] }
health = { range = [0, 10] }
visible = { lazy = true }
armed = { lazy = true }
owner = { type = "id" }
aims_at = { type = "id", lazy = true }
seen = { type = "duration" }
edge = { value = "health - target.health", range = [-10, 10] }
near = { value = "count(enemies, target.id != outer.id and abs(target.distance - outer.distance) < 200)" }
[targets.pickups]
kind = { values = ["health", "armor", "laser"] }
[targets.spots]
positions = { shape = "ring", radius = 3, spacing = 2.5 }
safety = { lazy = true, range = [0, 1] }
[priorities]
hands = { rank = 2 }
feet = { rank = 1 }
[kinds.sniper]
sets = ["ranged"]
inputs = { flee_at = 5, reaction = "150ms" }
weights = { shoot = 1.5 }
[kinds.veteran]
extends = "sniper"
[kinds.brute]
sets = ["ranged", "melee"]
inputs = { reach = 300 }
[templates.fight]
priority = "hands"
targets = "enemies"
considerations = [{ input = "target.visible", is = true, grace = "300ms" }]
[[behavior]]
name = "shoot"
extends = "fight"
set = "ranged"
delay = "reaction"
params = { weapon = "laser" }
considerations = [
  { if = "target.id == ordered or threats < 3" },
  { if = "target.health < 3", factor = 2 },
  { value = "target.distance / reach", range = [0, 4], curve = "linear", invert = true },
]
[[behavior]]
name = "punch"
extends = "fight"
set = "melee"
cooldown = "rest"
weight = 1.2
considerations = [
  { input = "target.edge", curve = "linear" },
  { if = "target.aims_at == leader or target.owner != bot.id and target.seen < 1s" },
]
[[behavior]]
name = "strafe"
priority = "feet"
targets = "enemies"
weight = 0.5
considerations = [{ if = "target.id == chosen.hands and stance != 'calm'" }, { if = "target.near > 0", factor = 1.5 }]
[[behavior]]
name = "fetch"
priority = "feet"
targets = "pickups"
steps = ["Goto", "Take", "Use"]
cooldown = "1s"
claim = { name = "pickup" }
weight = 0.8
considerations = [{ if = "target.kind in ['armor', 'laser']" }]
[[behavior]]
name = "heal"
priority = "feet"
targets = "pickups"
claim = { name = "pickup" }
weight = 0.7
considerations = [{ input = "target.kind", equals = "health" }, { if = "health < 7" }]
[[behavior]]
name = "hide"
priority = "feet"
targets = "spots"
considerations = [{ if = "health < flee_at", grace = "reaction" }, { input = "target.safety", curve = "linear" }]
)toml";

/// The raid's text, with the one place that reads `from` replaced.
inline std::string raid_edit(std::string_view from, std::string_view to, std::string text = std::string{raid_text}) {
    const std::size_t found = text.find(from);
    if (found == std::string::npos || text.find(from, found + 1) != std::string::npos) {
        throw std::invalid_argument{"not exactly once in the raid: " + std::string{from}};
    }
    return text.replace(found, from.size(), to);
}

inline DefinitionPtr raid_definition(std::string_view text = raid_text) {
    return parse_definition(text, "raid.toml").value();
}

/// One bot's changing surroundings, from a seed. Its host gives every value by name, so it can run any edit of the
/// raid, and what it gives does not depend on the edit.
class Raid {
public:
    static constexpr BotId bot = 7;

    explicit Raid(std::uint64_t seed) : random_(seed) {}

    /// Moves time on, changes some of the world, and draws what the host does next.
    void step() {
        now += Duration{100};
        for (std::uint64_t& draw : draws_) {
            draw = draw == 0 || random_.one_in(8) ? random_.bits() : draw;
        }
        meddling_ = random_.bits();
    }

    /// Reports an end, or changes the kind or a set.
    void meddle(Brain& brain) const {
        Random random{meddling_};
        const Definition& definition = *brain.definition();
        if (!brain.clock() || random.one_in(40)) {
            const auto kind = random.pick<std::string_view>({"sniper", "brute", "brute", ""});
            brain.set_kind(kind.empty() ? std::nullopt : std::optional{definition.kind(kind).value()}).value();
        } else if (random.one_in(30)) {
            const SetId set = definition.set(random.pick<std::string_view>({"ranged", "melee"})).value();
            brain.set_enabled(set, random.one_in(2)).value();
        }
        for (const Decision& decision : brain.running()) {
            if (random.one_in(5)) {
                brain.finish(decision, random.one_in(6) ? Outcome::failed : Outcome::done, now);
            }
        }
    }

    void fill(Senses& senses, const Brain& brain) const {
        senses.clear();
        const Definition& definition = *senses.definition();
        const auto set = [&](std::string_view name, auto value) {
            if (const Result<InputId> input = definition.input(name);
                input && definition.resolved().inputs[*definition.index(input.value())].value.empty()) {
                senses.set(input.value(), value);
            }
        };
        set("health", draws_[0] % 11);
        set("ordered", id_from(draws_[1]));
        set("stance", std::array<std::string_view, 3>{"calm", "alert", "angry"}[draws_[2] % 3]);
        if (draws_[3] % 4 == 0) {
            set("flee_at", 3);
            set("rest", std::chrono::duration<float, std::milli>{750.5F});
        }
        add_enemies(senses);
        add_pickups(senses);
        const MapPosition center{static_cast<float>(draws_[4] % 9) - 4, 1.25F};
        add_positions(senses, definition.group("spots").value(), center, brain);
    }

    [[nodiscard]] Value answer(const Definition& definition, const Question& question) const {
        const std::string_view name =
            question.input ? definition.name(question.input) : definition.name(question.target_input);
        Random random{draws_[5 + name.size() % 3] ^ question.target};
        if (name == "leader" || name == "aims_at") {
            return id_from(random.bits());
        }
        return name == "safety" ? Value{0.1F + 0.9F * random.unit()} : Value{!random.one_in(3)};
    }

    /// Fills senses and thinks, asking for lazy inputs.
    Thought think(Brain& brain, Senses& senses, Workspace& workspace) const {
        fill(senses, brain);
        return brain.think(now, senses, workspace,
                           [&](const Question& question) { return answer(*senses.definition(), question); });
    }

    /// Steps, meddles and thinks, `thinks` times. The results go only to the workspace's observer.
    void play(Brain& brain, Workspace& workspace, int thinks) {
        Senses senses{brain.definition()};
        for (; thinks > 0; --thinks) {
            step();
            meddle(brain);
            if (const Thought thought = think(brain, senses, workspace); !thought) {
                throw std::logic_error{describe_refusal(thought, *brain.definition())};
            }
        }
    }

    Time now{1000};

private:
    /// The first two are the same as floats, and 0 is not none.
    static constexpr std::array<TargetId, 4> ids{0xF130'0000'0000'002A, 0xF130'0000'0000'002B, 0, bot};

    static std::optional<TargetId> id_from(std::uint64_t draw) {
        return draw % 5 < ids.size() ? std::optional{ids[draw % 5]} : std::nullopt;
    }

    void add_enemies(Senses& senses) const {
        const Definition& definition = *senses.definition();
        const GroupId enemies = definition.group("enemies").value();
        for (std::size_t i = 0; i < 3; ++i) {
            Random random{draws_[8 + i]};
            if (random.one_in(5)) {
                continue;
            }
            const Senses::Target enemy = senses.add_target(enemies, ids[i]);
            enemy.set(definition.input(enemies, "distance").value(), random.between(0, 900));
            enemy.set(definition.input(enemies, "health").value(), random.below(11));
            enemy.set(definition.input(enemies, "owner").value(), Value{id_from(random.bits())});
            enemy.set(definition.input(enemies, "seen").value(), Duration{random.below(1500)});
        }
    }

    void add_pickups(Senses& senses) const {
        const Definition& definition = *senses.definition();
        const GroupId pickups = definition.group("pickups").value();
        for (TargetId id = 20; id < 22; ++id) {
            Random random{draws_[id - 9]};
            const auto kind = random.pick<std::string_view>({"health", "armor", "laser"});
            senses.add_target(pickups, id).set(definition.input(pickups, "kind").value(), kind);
            const ClaimStatus status = random.one_in(3) ? ClaimStatus::taken : ClaimStatus::granted;
            for (const std::string_view behavior : {"fetch", "heal"}) {
                senses.set_claim({definition.behavior(behavior).value(), id, status});
            }
        }
    }

    Random random_;
    std::array<std::uint64_t, 13> draws_{};
    std::uint64_t meddling_ = 0;
};

} // namespace reckon::test
