#pragma once

#include "world.hpp"

namespace arena {

/// Turns what a bot can see of its glade into the inputs of one definition.
class Perception {
public:
    /// What a target's input is read from.
    struct Sighting;
    using ReadOwn = float (*)(const Glade&, const Bot&);
    using ReadTarget = float (*)(const Sighting&);

    explicit Perception(const reckon::DefinitionPtr& definition);

    /// Valid until the next call.
    reckon::Senses& sense(World& world, const Glade& glade, const Bot& bot);

    /// The value of a lazy input. Any input may be made lazy; one that the game does not know has its default.
    float answer(World& world, const Glade& glade, const Bot& bot, const reckon::Question& question) const;

private:
    template <class Id, class Read> struct Binding {
        Id input;
        Read read; ///< Null if the game does not know the name.
        bool lazy;
        float default_value;
    };

    struct Group {
        reckon::GroupId id{};
        std::vector<Binding<reckon::TargetInputId, ReadTarget>> inputs{};
    };

    Group bind_group(std::string_view name) const;
    void add(World& world, const Group& group, const Sighting& sighting);

    reckon::Senses senses_;
    std::vector<Binding<reckon::InputId, ReadOwn>> own_;
    Group enemies_;
    Group allies_;
    Group herbs_;
    Group villagers_;
    Group camps_;
};

} // namespace arena
