#pragma once

#include <reckon/brain.hpp>
#include <reckon/result.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/batch_events.hpp>
#include <reckon/workspace.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace reckon {

class Batch;
class Squad;

namespace detail {
struct BatchData;
} // namespace detail

/// An array that a batch borrows: a span, or a container that is not a temporary, as that would be gone too soon.
template <class T> class Borrowed : public std::span<const T> {
public:
    Borrowed() = default;
    Borrowed(const T* data, std::size_t size) noexcept : std::span<const T>(data, size) {}

    template <std::ranges::borrowed_range Array>
        requires std::constructible_from<std::span<const T>, Array>
    Borrowed(Array&& array) noexcept // NOLINT(bugprone-forwarding-reference-overload): it does what a copy does.
        : std::span<const T>(std::forward<Array>(array)) {}
};

/// Thinks for each brain, with exactly the results of `Brain::think`. Brain i reads row i of the batch's columns.
///
/// A bot that needs a lazy input stays unchanged and lists a question. Answer those, and call again with the same time
/// and brains: only the bots that have yet to think do so then. One that needs an answer that you left out is refused.
/// The events are listed once no question is left.
///
/// An error is a mistake in the batch as a whole, such as a short column, and then no brain has changed in this call.
/// It throws only as `Brain::think` does. The events of the bots that had thought by then are listed.
Result<> think_many(Time now, std::span<Brain> brains, Batch& batch, Workspace& workspace);

/// The same for brains that lie anywhere. A null one is skipped, so a row can stand for a bot that is not due.
Result<> think_many(Time now, std::span<Brain* const> brains, Batch& batch, Workspace& workspace);

/// The senses of many bots, as columns that the host owns, and the events of their thinks. Keep one for each thread.
///
/// It borrows every array, so none may move or go while `think_many` may read it, and none may change before the last
/// question is answered. A column stays until it is replaced or the batch is cleared. It follows a `reload` by itself.
class Batch {
public:
    /// `definition` is not null.
    explicit Batch(DefinitionPtr definition);
    /// A batch that was moved from may only be assigned to or destroyed.
    Batch(Batch&& other) noexcept;
    Batch& operator=(Batch&& other) noexcept;
    ~Batch();

    /// Forgets the arrays and the events. It keeps its memory. If questions are open, their tick's events are lost, and
    /// the next `think_many` returns an error that says so.
    void clear();

    // Columns. One of the bot's own inputs has a value for each brain, and a target's has one for each target. An input
    // without a column has its default or trait, and so has a cell that holds `reckon::unset`. A lazy one is then
    // asked.

    /// Numbers, flags as 1 or 0, durations as milliseconds, or named values as their positions.
    void set(InputId input, Borrowed<float> values);
    void set(TargetInputId input, Borrowed<float> values);

    /// For an input of the type `id`. It is none where `has_id` holds 0. Without `has_id`, every cell is an id.
    void set(InputId input, Borrowed<std::uint64_t> ids, Borrowed<std::uint8_t> has_id = {});
    void set(TargetInputId input, Borrowed<std::uint64_t> ids, Borrowed<std::uint8_t> has_id = {});

    /// The targets of all bots, one bot's after another's. Those of bot i are from `offsets[i]` up to `offsets[i + 1]`,
    /// here and in the group's columns.
    void set_targets(GroupId group, Borrowed<std::uint32_t> offsets, Borrowed<TargetId> ids);

    /// Each bot's squad, or null. `think_many` then does its `brief` and `submit`; call `settle` afterwards.
    void set_squads(Borrowed<Squad*> squads);

    /// For a host that grants claims itself: what `Senses::set_claim` would be told, by offsets as the targets are.
    void set_claims(Borrowed<std::uint32_t> offsets, Borrowed<Claim> claims);

    // Lazy inputs

    /// Those of the last call. They stay listed, answered or not, until the next.
    [[nodiscard]] std::span<const BatchQuestion> questions() const noexcept;

    /// Answers the one at this position in `questions()`. False, and no change, if there is none.
    bool answer(std::size_t question, Value value) noexcept;

    /// Answers each with `answer_to(question)`.
    template <class AnswerTo>
        requires std::convertible_to<std::invoke_result_t<AnswerTo&, const BatchQuestion&>, Value>
    void answer(AnswerTo answer_to) {
        const std::span<const BatchQuestion> asked = questions();
        for (std::size_t position = 0; position < asked.size(); ++position) {
            answer(position, answer_to(asked[position]));
        }
    }

    // Events. They are valid until the next `clear` or `think_many`. Those of one bot lie together, in the order of its
    // `Thought`, and the bots are in no promised order. Cancel what stopped before beginning what started.

    [[nodiscard]] std::span<const BatchStop> stopped() const noexcept;
    [[nodiscard]] std::span<const BatchDecision> started() const noexcept;
    [[nodiscard]] std::span<const BatchDecision> active() const noexcept;
    [[nodiscard]] std::span<const BatchClaimRequest> claims() const noexcept;
    [[nodiscard]] std::span<const BatchRefusal> refusals() const noexcept;

    [[nodiscard]] const DefinitionPtr& definition() const noexcept;

private:
    friend struct detail::BatchData;

    std::unique_ptr<detail::BatchData> data_;
};

/// Calls `think_many` until no question is left, and answers each with `answer_to(question)`. If that throws, the bots
/// that still need an answer are refused, the events are listed, and the exception goes on to the caller.
template <class Brains, class AnswerTo>
    requires std::convertible_to<std::invoke_result_t<AnswerTo&, const BatchQuestion&>, Value>
Result<> think_many(Time now, Brains&& brains, Batch& batch, Workspace& workspace, AnswerTo answer_to) {
    Result<> result = think_many(now, brains, batch, workspace);
    while (result && !batch.questions().empty()) {
#if defined(__cpp_exceptions)
        try {
            batch.answer(std::ref(answer_to));
        } catch (...) {
            while (!batch.questions().empty() && think_many(now, brains, batch, workspace)) {
            }
            throw;
        }
#else
        batch.answer(std::ref(answer_to));
#endif
        result = think_many(now, brains, batch, workspace);
    }
    return result;
}

} // namespace reckon
