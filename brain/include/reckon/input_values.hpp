#pragma once

#include <reckon/brain.hpp>
#include <reckon/handles.hpp>
#include <reckon/senses.hpp>
#include <reckon/types/thought.hpp>
#include <reckon/types/value.hpp>

#include <cstddef>
#include <memory>
#include <optional>

namespace reckon {

namespace detail {
class Evaluator;
} // namespace detail

/// The inputs as a bot's think sees them: what the host gave, the traits of its kind, and the derived inputs.
/// It allocates, so it is for logs and tools.
class InputValues {
public:
    /// The senses must outlive it, unchanged. `chosen` reads the `active` decisions of `thought`.
    InputValues(const Brain& brain, const Senses& senses, const Thought& thought = {});
    InputValues(const Brain& brain, const Senses&& senses, const Thought& thought = {}) = delete;
    InputValues(InputValues&& other) noexcept;
    InputValues& operator=(InputValues&& other) noexcept;
    ~InputValues();

    /// None for an unknown handle or position, an input that was not set, and one that needs a lazy input not asked.
    [[nodiscard]] std::optional<Value> get(InputId input);
    [[nodiscard]] std::optional<Value> get(TargetInputId input, std::size_t position);

    /// For Reckon's own use.
    [[nodiscard]] detail::Evaluator& evaluator() noexcept { return *evaluator_; }

private:
    const Senses* senses_;
    const float* own_ = nullptr;
    std::unique_ptr<detail::Evaluator> evaluator_;
};

} // namespace reckon
