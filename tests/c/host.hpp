#pragma once

#include <reckon.h>

#include "tests/support/mentions.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::c_test {

using test::mentions;

inline constexpr std::string_view soldier = R"(format = 2
sets = ["ranged"]
max_active = 2

[inputs]
health = { range = [0, 100] }
courage = { default = 1 }
rest = { type = "duration", default = "1s" }
stance = { values = ["hold", "charge"], default = "hold" }
focus = { type = "id" }
hurt = { value = "health < 30" }
zone = { default = 0 }

[targets.enemies]
distance = { range = [0, 40] }
visible = { lazy = true }

[targets.chests]
near = { range = [0, 1], default = 1 }

[targets.spots]
positions = { shape = "grid", radius = 1, spacing = 1 }

[priorities]
legs = { rank = 2 }
voice = { rank = 1 }

[kinds.sniper]
sets = ["ranged"]
inputs = { courage = 3 }

[[behavior]]
name = "attack"
type = "Strike"
priority = "legs"
targets = "enemies"
cooldown = "rest"
params = { weapon = "sword", burst = 3, spread = 0.5, loud = true, pause = "2s" }
considerations = [{ input = "target.visible", is = true }, { input = "target.distance", curve = "linear", invert = true }]

[[behavior]]
name = "focus_fire"
priority = "legs"
targets = "enemies"
weight = 3
considerations = [{ if = "target.id == focus" }]

[[behavior]]
name = "flee"
priority = "legs"
weight = 2
considerations = [{ input = "hurt", is = true }]

[[behavior]]
name = "loot"
priority = "legs"
targets = "chests"
claim = { limit = 1 }
considerations = [{ input = "target.near", curve = "linear" }]

[[behavior]]
name = "hide"
priority = "legs"
targets = "spots"
considerations = [{ if = "target.x == 5 and target.y == 7" }]

[[behavior]]
name = "patrol"
priority = "legs"
weight = 0.1

[[behavior]]
name = "shout"
priority = "voice"
considerations = [{ if = "stance == 'charge'" }]

[[behavior]]
name = "aim"
priority = "voice"
set = "ranged"
delay = "300ms"

[[behavior]]
name = "pray"
priority = "voice"
considerations = [{ input = "zone", equals = 9 }]
)";

inline std::string edited(std::string_view text, std::string_view from, std::string_view to) {
    std::string copy{text};
    return copy.replace(copy.find(from), from.size(), to);
}

inline std::string message_of(reckon_handle object) {
    std::string text(reckon_message(object, nullptr, 0), '\0');
    reckon_message(object, text.data(), static_cast<std::uint32_t>(text.size() + 1));
    return text;
}

/// A struct that begins with its size.
template <class T> T with_size() {
    T value{};
    value.size = sizeof(T);
    return value;
}

template <class Array> std::uint32_t count_of(const Array& array) {
    return static_cast<std::uint32_t>(std::size(array));
}

/// Whether a call failed with this status, and left a message on the object that has this part.
inline testing::AssertionResult failed(reckon_status status, reckon_status expected, reckon_handle object,
                                       const std::string& part) {
    if (status != expected) {
        return testing::AssertionFailure() << "status " << status << ", not " << expected << ": " << message_of(object);
    }
    return mentions(message_of(object), part);
}

/// A definition with one brain, senses and a batch. It destroys all that it made.
class Host {
public:
    explicit Host(std::string_view text = soldier) {
        EXPECT_EQ(reckon_definition_create(RECKON_ABI_VERSION, &definition), RECKON_OK);
        EXPECT_EQ(load(text), RECKON_OK) << message_of(definition);
        EXPECT_EQ(reckon_senses_create(definition, &senses), RECKON_OK);
        EXPECT_EQ(reckon_batch_create(definition, &batch), RECKON_OK);
        made_ = {definition, senses, batch};
        brain = add_brain(1);
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { std::for_each(made_.begin(), made_.end(), reckon_destroy); }

    [[nodiscard]] reckon_status load(std::string_view text) const {
        return reckon_load_text(definition, text.data(), count_of(text), "bot.toml");
    }

    reckon_brain add_brain(std::uint64_t bot) {
        EXPECT_EQ(reckon_brain_create(definition, bot, 0, &made_.emplace_back()), RECKON_OK);
        return made_.back();
    }

    reckon_squad add_squad() {
        EXPECT_EQ(reckon_squad_create(definition, &made_.emplace_back()), RECKON_OK);
        return made_.back();
    }

    [[nodiscard]] reckon_name find(std::int32_t sort, const char* text, reckon_name group = 0) const {
        reckon_name name = 0;
        EXPECT_EQ(reckon_find(definition, sort, group, text, &name), RECKON_OK) << message_of(definition);
        return name;
    }
    [[nodiscard]] reckon_name input(const char* text) const { return find(RECKON_INPUT, text); }
    [[nodiscard]] reckon_name group(const char* text) const { return find(RECKON_GROUP, text); }
    [[nodiscard]] reckon_name behavior(const char* text) const { return find(RECKON_BEHAVIOR, text); }
    [[nodiscard]] reckon_name input(const char* of_group, const char* text) const {
        return find(RECKON_TARGET_INPUT, text, group(of_group));
    }

    [[nodiscard]] std::string text(reckon_name name) const {
        std::string buffer(256, '\0');
        EXPECT_EQ(reckon_name_text(definition, name, buffer.data(), count_of(buffer), nullptr), RECKON_OK);
        return buffer.substr(0, buffer.find('\0'));
    }

    /// `attack on 7, shout`, by row.
    [[nodiscard]] std::string text(const reckon_decision* first, std::uint32_t count) const {
        std::vector<reckon_decision> decisions{first, first + count};
        std::ranges::stable_sort(decisions, {}, &reckon_decision::row);
        std::string list;
        for (const reckon_decision& decision : decisions) {
            list += (list.empty() ? "" : ", ") + text(decision.behavior);
            list +=
                decision.has_target != 0 && decision.is_position == 0 ? " on " + std::to_string(decision.target) : "";
        }
        return list;
    }
    [[nodiscard]] std::string active() const { return text(events.active, events.active_count); }
    [[nodiscard]] std::string stopped() const { return text(events.stopped, events.stopped_count); }

    void set(reckon_name name, double value) const {
        EXPECT_EQ(reckon_senses_set(senses, name, value), RECKON_OK) << message_of(senses);
    }

    void sense(double health) const {
        EXPECT_EQ(reckon_clear(senses), RECKON_OK);
        set(input("health"), health);
    }

    void add_target(const char* to_group, std::uint64_t id) const {
        EXPECT_EQ(reckon_senses_add_target(senses, group(to_group), id), RECKON_OK);
    }

    void add_enemy(std::uint64_t id, double distance) const {
        add_target("enemies", id);
        set(input("enemies", "distance"), distance);
    }

    /// Answers every question with 1, and returns what is active.
    std::string think(std::int64_t now, reckon_brain other = 0) {
        return answer_all([&] { return reckon_think(senses, other != 0 ? other : brain, now, &events); }, senses);
    }

    std::string think_many(const reckon_rows& rows, std::int64_t now) {
        return answer_all([&] { return reckon_think_many(batch, &rows, now, &events); }, batch);
    }

    reckon_definition definition = 0;
    reckon_senses senses = 0;
    reckon_batch batch = 0;
    reckon_brain brain = 0;
    reckon_events events = with_size<reckon_events>();
    std::size_t asked = 0;

private:
    std::string answer_all(const std::function<reckon_status()>& call, reckon_handle object) {
        do {
            for (reckon_question& question : std::span{events.questions, events.question_count}) {
                question.answer = 1;
                ++asked;
            }
            EXPECT_EQ(call(), RECKON_OK) << message_of(object);
        } while (events.question_count != 0);
        return active();
    }

    std::vector<reckon_handle> made_;
};

/// The arrays of three soldiers: one alone, one with two enemies, and one who is hurt.
struct Platoon {
    explicit Platoon(Host& host, std::uint64_t first_bot = 11)
        : brains{host.add_brain(first_bot), host.add_brain(first_bot + 1), host.add_brain(first_bot + 2)},
          columns{{host.input("health"), 3, 0, health.data(), nullptr},
                  {host.input("enemies", "distance"), 2, 0, distance.data(), nullptr}},
          groups{{host.group("enemies"), 4, 2, offsets.data(), ids.data()}} {}
    Platoon(const Platoon&) = delete;
    Platoon& operator=(const Platoon&) = delete;
    ~Platoon() = default;

    [[nodiscard]] reckon_rows rows() const {
        return {sizeof(reckon_rows), count_of(brains), count_of(columns), count_of(groups), 0,      0,
                brains.data(),       columns.data(),   groups.data(),     nullptr,          nullptr};
    }

    std::vector<float> health{100, 80, 10};
    std::vector<std::uint32_t> offsets{0, 0, 2, 2};
    std::vector<std::uint64_t> ids{7, 8};
    std::vector<float> distance{20, 5};
    std::vector<reckon_brain> brains;
    std::vector<reckon_column> columns;
    std::vector<reckon_targets> groups;
};

} // namespace reckon::c_test
