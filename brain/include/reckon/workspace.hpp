#pragma once

#include <reckon/definition.hpp>
#include <reckon/time.hpp>
#include <reckon/types/mark.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace reckon {

class Brain;
class Senses;
struct Thought;

namespace detail {
struct BrainAccess;
struct Scratch;
} // namespace detail

/// Sees each think, after it is decided and before the brain changes.
class Observer {
public:
    virtual ~Observer() = default;

    /// Runs on the thinking thread. `senses` holds the lazy answers. If it throws, the brain does not change.
    virtual void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) = 0;

    /// Runs in place of `on_think` for a think that was refused. `senses` may be of another definition than `brain`.
    virtual void on_refusal(const Brain& /*brain*/, Time /*now*/, const Senses& /*senses*/,
                            const Thought& /*thought*/) {}

    /// False if `on_think` would do nothing for this bot. `think_many` may then leave the call out, which spares it
    /// copying the bot's senses.
    [[nodiscard]] virtual bool observes(BotId /*bot*/) const { return true; }

    /// Whether someone will read this bot's next think, so that it is worth answering all its lazy inputs.
    [[nodiscard]] virtual bool watches(BotId /*bot*/) const { return false; }

    /// Is told of an event of the game. One that keeps thinks keeps it with them.
    virtual void mark(const Mark& /*event*/) {}
};

/// The builds of the scoring kernel. All give the same bits.
enum class InstructionSet : std::uint8_t { baseline, avx2 };

/// The scratch memory of a think. Keep one for each thread; it serves any brain and any definition.
class Workspace {
public:
    /// Uses the fastest kernel up to `highest` that this CPU can run.
    explicit Workspace(InstructionSet highest = InstructionSet::avx2);
    Workspace(Workspace&& other) noexcept;
    Workspace& operator=(Workspace&& other) noexcept;
    ~Workspace();

    /// Makes room for thinks of this definition with up to `targets` in each group, so that none allocates here.
    void reserve(const Definition& definition, std::size_t targets);

    /// Not owned; null removes it. `Observers` makes one of several.
    void set_observer(Observer* observer) noexcept { observer_ = observer; }
    [[nodiscard]] Observer* observer() const noexcept { return observer_; }

    /// Whether the observer records or shows this bot's next think. If so, call `Senses::ask_all` before it.
    [[nodiscard]] bool is_watched(BotId bot) const { return observer_ != nullptr && observer_->watches(bot); }

    /// Tells the observer, if there is one, of an event of the game.
    void mark(const Mark& event) const {
        if (observer_ != nullptr) {
            observer_->mark(event);
        }
    }

    [[nodiscard]] InstructionSet instruction_set() const noexcept { return instruction_set_; }

private:
    friend class Brain;
    friend struct detail::BrainAccess;
    detail::Scratch& scratch();

    std::unique_ptr<detail::Scratch> scratch_;
    Observer* observer_ = nullptr;
    InstructionSet instruction_set_;
};

} // namespace reckon
