#pragma once

#include <reckon/annotation.hpp>
#include <reckon/link.hpp>
#include <reckon/reckon.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// A small deterministic game server whose bots think with Reckon. See docs/examples.md.

namespace arena {

/// The game time of one step. A bot thinks at every second one.
inline constexpr reckon::Duration tick{100};
inline constexpr std::size_t party_size = 5;
inline constexpr std::size_t most_bots = 100'000;

struct Options {
    std::size_t bots = 10; ///< 1 to `most_bots`. Their ids count from 1.
    std::uint64_t seed = 1;
};

/// Is told names, kinds and positions, and what has left the map. Either function may be empty.
struct MapSink {
    std::function<void(reckon::Time, const reckon::Annotation&)> annotate{};
    std::function<void(reckon::Time, std::uint64_t)> despawn{};
};

/// A sink that writes to a `Recorder`, a `RecordingEncoder` or the like, which must outlive its use.
template <class Recorder> MapSink map_sink(Recorder& recorder) {
    return {[&recorder](reckon::Time now, const reckon::Annotation& note) { recorder.annotate(now, note); },
            [&recorder](reckon::Time now, std::uint64_t id) { recorder.despawn(now, id); }};
}

struct BehaviorUse {
    std::string name{};
    bool has_action = false; ///< False if the game does not know its type. A bot that runs it stands still.
    std::uint64_t starts = 0;
    std::uint64_t thinks = 0; ///< The thinks after which it was running.
};

/// What has happened so far.
struct Statistics {
    std::uint64_t thinks = 0;
    std::uint64_t refusals = 0; ///< Thinks that were refused. Each cause goes to standard error once.
    std::uint64_t kills = 0;
    std::uint64_t deaths = 0;
    std::uint64_t revivals = 0;
    std::uint64_t herbs = 0;
    std::uint64_t lazy_asked = 0;   ///< Lazy inputs that were asked.
    std::uint64_t lazy_offered = 0; ///< Lazy inputs that could have been asked.
    /// A hash of every start and stop. The same options and definition give the same one on every platform.
    std::uint64_t decision_hash = 0xcbf29ce484222325;
    std::vector<BehaviorUse> behaviors{}; ///< In file order; those that an edit added come last.
};

/// The text of arena.toml, which is compiled in.
std::string_view default_definition_text();
reckon::Result<reckon::DefinitionPtr> default_definition();

/// The whole game. One thread uses it at a time, and observer and sink are called on that thread, inside `step`.
class Arena {
public:
    /// `definition` is not null. Inputs that it does not declare are not sensed.
    static reckon::Result<Arena> create(const reckon::DefinitionPtr& definition, const Options& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Arena(Arena&& other) noexcept;
    Arena& operator=(Arena&& other) noexcept;
    ~Arena();

    /// Plays the tick at `now`, and moves `now` on.
    void step();

    /// Sees every think, and the marks `death`, `revival` and `camp_cleared`. Not owned; null removes it.
    void set_observer(reckon::Observer* observer) noexcept;
    /// The next step tells it of everything on the map, and later ones of what changes.
    void set_map_sink(MapSink sink);
    /// Both of the above, for a `Recorder` or a `RecordingEncoder`.
    template <class Recorder> void record_to(Recorder& recorder) {
        set_observer(&recorder);
        set_map_sink(map_sink(recorder));
    }

    /// Swaps in a copy of `edited`, which is not null, between steps. The bots carry on. An edit that a reload would
    /// refuse, such as a renamed input, is an error, and nothing has then changed.
    reckon::Result<> set_definition(const reckon::DefinitionPtr& edited);

    /// What a `reckon::Link` needs of this game, which must outlive it and not be moved. Update it between steps.
    [[nodiscard]] reckon::LinkHost link_host();

    [[nodiscard]] const reckon::DefinitionPtr& definition() const noexcept;
    /// The time of the next step. It starts at 0.
    [[nodiscard]] reckon::Time now() const noexcept;
    [[nodiscard]] const Statistics& statistics() const noexcept;

private:
    struct State;
    explicit Arena(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace arena
