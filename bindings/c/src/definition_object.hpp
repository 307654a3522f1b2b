#pragma once

#include <reckon/annotation.hpp>
#include <reckon/brain.hpp>
#include <reckon/detail/host_model.hpp>
#include <reckon/link.hpp>
#include <reckon/recorder.hpp>
#include <reckon/snapshot.hpp>
#include <reckon/squad.hpp>

#include "call.hpp"

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

// A definition, and the objects that it keeps track of.

namespace reckon::c {

struct BrainObject;

struct DefinitionObject final : Object {
    static constexpr ObjectType type = ObjectType::definition;

    /// The latest. It fails if nothing is loaded yet.
    [[nodiscard]] DefinitionPtr loaded() const;

    /// Calls `load` with the latest, or with null at first, and takes what it leaves there unless it fails.
    Result<> change(const std::function<Result<>(DefinitionPtr&)>& load);

    /// Makes this and every later load suit generated bindings.
    Result<> bind(detail::HostModel model);

    void on_destroy() noexcept override;

    std::atomic<std::uint32_t> revision = 0;
    std::atomic<reckon_handle> recorder = 0;
    std::atomic<reckon_handle> link = 0;

    /// Counts the changes of what a batch keeps about its rows: that a brain is live, its id, its squad and its watch.
    std::atomic<std::uint64_t> row_changes = 0;
    /// Numbers each pass of a batch over its rows.
    std::atomic<std::uint64_t> row_passes = 0;

    std::mutex bots_mutex; ///< For the next two, and for the members of brains and squads that say so.
    std::map<std::pair<BotId, reckon_brain>, const BrainObject*> brains; ///< Those whose handles are live.
    std::unordered_map<std::uint64_t, Annotation> annotations;

private:
    std::mutex load_mutex_;
    mutable std::mutex latest_mutex_;
    DefinitionPtr latest_;
};

struct SquadObject final : Object {
    static constexpr ObjectType type = ObjectType::squad;

    explicit SquadObject(Ref<DefinitionObject> its_owner) : owner(std::move(its_owner)), squad(owner->loaded()) {}

    void on_destroy() noexcept override { ++owner->row_changes; }

    const Ref<DefinitionObject> owner;
    Squad squad;
    std::vector<Lease> new_leases; ///< Of the latest settle, sorted by bot.
    /// Members that were destroyed, perhaps during a think, and that the next settle releases. Under `bots_mutex`.
    std::vector<BotId> departed;
};

struct BrainObject final : Object {
    static constexpr ObjectType type = ObjectType::brain;

    BrainObject(Ref<DefinitionObject> its_owner, BotId bot, std::uint64_t seed)
        : owner(std::move(its_owner)), brain(owner->loaded(), bot, seed), listed_as(bot) {}

    /// Moves it in its definition's list, after a load has changed its id.
    void list_again();
    void on_destroy() noexcept override;

    const Ref<DefinitionObject> owner;
    Ref<SquadObject> squad;      ///< It changes under `bots_mutex`.
    std::uint64_t last_pass = 0; ///< The latest of `row_passes` that met it.
    /// Null unless it is watched. It holds none until it has thought.
    std::unique_ptr<std::optional<Snapshot>> latest_think;
    Brain brain;
    reckon_brain handle = 0;
    BotId listed_as; ///< Under `bots_mutex`.
};

struct RecorderObject final : Object {
    static constexpr ObjectType type = ObjectType::recorder;

    explicit RecorderObject(Recorder its_recorder) : recorder(std::move(its_recorder)) {}

    Recorder recorder;
    /// The annotations from before its start are written with its first think, which gives them a time. It is set under
    /// `bots_mutex`.
    std::atomic<bool> has_annotations = false;
};

struct LinkObject final : Object {
    static constexpr ObjectType type = ObjectType::link;

    explicit LinkObject(Link its_link) : link(std::move(its_link)) {}

    Link link;
    std::mutex update_mutex;
};

/// The object of an argument that must belong to this definition.
template <class T> Ref<T> member_of(const DefinitionObject& owner, reckon_handle handle, std::string_view argument) {
    Ref<T> object = object_of<T>(handle, argument);
    if (object->owner.get() != &owner) {
        fail(RECKON_BAD_HANDLE, std::string{argument} + " is of another definition");
    }
    return object;
}

/// Creates a T that belongs to the definition.
template <class T> reckon_status create_in(reckon_definition definition, reckon_handle* created, const char* argument) {
    set_if_wanted(created, reckon_handle{});
    return call<DefinitionObject>(definition, [&](DefinitionObject& /*owner*/) {
        reckon_handle& handle = required(created, argument);
        handle = add_object(T::type, std::make_unique<T>(object_of<DefinitionObject>(definition)));
    });
}

/// Gives a definition the recorder or the link that `make` returns. `if_taken` is the error if it has one.
template <class Make>
void attach(std::atomic<reckon_handle>& member, reckon_definition definition, const char* if_taken, const Make& make) {
    if (member != 0) {
        fail(RECKON_BAD_ARGUMENT, if_taken);
    }
    auto object = make();
    const ObjectType type = decltype(object)::element_type::type;
    const reckon_handle made = add_object(type, std::move(object));
    if (reckon_handle none = 0; !member.compare_exchange_strong(none, made)) {
        destroy_object(made);
        fail(RECKON_BAD_ARGUMENT, if_taken);
    }
    // Another thread may have destroyed the definition meanwhile.
    if (!is_live(definition)) {
        destroy_object(member.exchange(0));
    }
}

/// Takes a bot or a target off the map.
void forget(DefinitionObject& definition, Time now, std::uint64_t id);

} // namespace reckon::c
