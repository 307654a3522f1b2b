#pragma once

#include "world.hpp"

#include <reckon/batch.hpp>

namespace arena {

/// A bot that thinks in this tick. Its position among those is its row in the batch.
struct Thinker {
    Glade* glade = nullptr;
    Bot* bot = nullptr;
};

/// Turns what bots can see of their glades into columns of one definition's inputs.
class Perception {
public:
    /// What a target's input is read from.
    struct Sighting;
    using ReadOwn = float (*)(const Glade&, const Bot&);
    using ReadTarget = float (*)(const Sighting&);

    explicit Perception(const reckon::DefinitionPtr& definition);

    /// The batch borrows the columns, which are valid until the next call.
    reckon::Batch& sense(World& world, std::span<const Thinker> thinkers);

    /// The value of a lazy input. Any input may be made lazy; one that the game does not know has its default.
    float answer(World& world, const Thinker& thinker, const reckon::BatchQuestion& question) const;

private:
    template <class Id, class Read> struct Binding {
        Id input;
        Read read; ///< Null if the game does not know the name.
        bool lazy;
        float default_value;
        std::vector<float> column{};
    };

    struct Group {
        reckon::GroupId id{};
        std::vector<Binding<reckon::TargetInputId, ReadTarget>> inputs{};
        std::vector<std::uint32_t> offsets{};
        std::vector<reckon::TargetId> ids{};
        std::vector<const Entity*> targets{}; ///< Beside `ids`.
    };

    enum GroupName : std::uint8_t { enemies, allies, herbs, villagers, camps };

    [[nodiscard]] Group bind_group(std::string_view name) const;
    void add_row(const Glade& glade, const Bot& bot);

    reckon::Batch batch_;
    std::vector<Binding<reckon::InputId, ReadOwn>> own_;
    std::array<Group, 5> groups_; ///< By `GroupName`.
};

} // namespace arena
