#pragma once

#include "batch/chunk_columns.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace reckon::detail {

/// Multiplies terms with a chunk's bots, or all their targets, in the kernel's lanes. It works each response out once.
class RowMultiplier {
public:
    /// The kernel may write this far past the last row of any buffer that it is given.
    static constexpr std::size_t overrun = 2 * row_step;

    /// Forgets the responses, and makes room for those of these behaviors. The arguments outlive their use here.
    void begin(const ChunkColumns& columns, const Program& program, const Kernel& kernel,
               std::span<const CompiledBehavior* const> behaviors);

    /// For each bot: `first` times the list's terms on its own inputs. A null `first` is all 1.
    void multiply_own(const TermList& list, const float* first, float* products);

    /// For each target in a group: its bot's value in `own` times the list's other terms. A null `own` is all 1.
    void multiply_targets(const TermList& list, std::size_t group, const float* own, float* products);

private:
    const float* responses_of(const TermList& list, std::size_t position, std::size_t table);
    void multiply(const TermList& list, std::size_t table, const float* first, float* products);

    const ChunkColumns* columns_ = nullptr;
    const Program* program_ = nullptr;
    const Kernel* kernel_ = nullptr;
    std::size_t own_ = 0; ///< The table of the bots' own inputs.

    std::vector<const float*> responses_; ///< By their number; null until they are worked out.
    std::vector<float> room_;
    std::size_t used_ = 0;
    std::vector<float> ones_;
    std::vector<float> bounds_; ///< Of a comparison, for each target.
    std::vector<RowFactor> factors_;
};

} // namespace reckon::detail
