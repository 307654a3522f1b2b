#pragma once

#include <reckon/handles.hpp>
#include <reckon/result.hpp>
#include <reckon/types/param.hpp>
#include <reckon/types/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace reckon {

namespace detail {
struct Program;
} // namespace detail

class Definition;
using DefinitionPtr = std::shared_ptr<const Definition>;

/// Validates and compiles a spec. `previous` is the definition that it replaces in a running host: its handles stay
/// valid in the result, and an edit that such a host cannot follow, as a renamed input, is an error.
Result<DefinitionPtr> compile(DefinitionSpec spec, const DefinitionPtr& previous = nullptr);

/// Puts `edited` in the place of `definition` in a running host, whose handles stay valid. Each `Senses` follows at its
/// next `clear`, each brain in its next think, and each squad at its next order or `settle`. One thread at a time may
/// call it. Others may think meanwhile, but must not read the pointer `definition` itself. The errors are those of
/// `compile`, and then nothing has changed.
Result<> replace(DefinitionPtr& definition, const DefinitionPtr& edited);

/// A validated, compiled definition. It is immutable, so any number of brains and threads may share it.
class Definition {
public:
    explicit Definition(std::unique_ptr<const detail::Program> program) noexcept;
    Definition(const Definition&) = delete;
    Definition& operator=(const Definition&) = delete;
    ~Definition();

    /// The spec as it was written.
    [[nodiscard]] const DefinitionSpec& spec() const noexcept;

    /// The same rules with nothing implicit. There is no preset: its priorities are spelled out, in rank order, with
    /// `rank`, `exclusive` and `overrides` set and `excludes` listed on both sides. Each behavior has its `type`,
    /// `priority`, `min_score`, `history_on`, `backoff` and `refund_cooldown`, and its `momentum` unless that is the
    /// default. Each `use` is replaced by a copy, named by its key unless it has a name, and each of a behavior's
    /// curves has its range. An input without a range has [0, 1]. There are no templates, and no behavior or kind
    /// extends another: each has all its keys. A duration that an input gives is the longest that it can be.
    [[nodiscard]] const DefinitionSpec& resolved() const noexcept;

    /// A name as a handle. The error for an unknown name suggests the nearest one.
    [[nodiscard]] Result<InputId> input(std::string_view name) const;
    [[nodiscard]] Result<GroupId> group(std::string_view name) const;
    [[nodiscard]] Result<TargetInputId> input(GroupId group, std::string_view name) const;
    [[nodiscard]] Result<BehaviorId> behavior(std::string_view name) const;
    [[nodiscard]] Result<TypeId> type(std::string_view name) const;
    [[nodiscard]] Result<PriorityId> priority(std::string_view name) const;
    [[nodiscard]] Result<SetId> set(std::string_view name) const;
    [[nodiscard]] Result<KindId> kind(std::string_view name) const;
    [[nodiscard]] Result<ParamId> param(std::string_view name) const;

    /// A behavior's value of a param. It allocates nothing.
    [[nodiscard]] Param param(BehaviorId behavior, ParamId param) const noexcept;

    /// Every handle of one sort, in the order of `resolved()`. Types and params are in order of first use.
    [[nodiscard]] std::span<const InputId> inputs() const noexcept;
    [[nodiscard]] std::span<const GroupId> groups() const noexcept;
    [[nodiscard]] std::span<const TargetInputId> inputs(GroupId group) const noexcept;
    [[nodiscard]] std::span<const BehaviorId> behaviors() const noexcept;
    [[nodiscard]] std::span<const TypeId> types() const noexcept;
    [[nodiscard]] std::span<const PriorityId> priorities() const noexcept;
    [[nodiscard]] std::span<const SetId> sets() const noexcept;
    [[nodiscard]] std::span<const KindId> kinds() const noexcept;
    [[nodiscard]] std::span<const ParamId> params() const noexcept;

    /// A handle's position in its list above. None if an edit removed it or it is from an unrelated definition.
    template <class Kind> [[nodiscard]] std::optional<std::size_t> index(Handle<Kind> handle) const noexcept;

    /// A handle's name, even after an edit removed it. Empty for a handle from an unrelated definition.
    template <class Kind> [[nodiscard]] std::string_view name(Handle<Kind> handle) const noexcept;

    /// A priority's rank. None for a handle that has no index.
    [[nodiscard]] std::optional<std::int64_t> rank(PriorityId priority) const noexcept;

    /// The compiled form, for Reckon's own use.
    [[nodiscard]] const detail::Program& program() const noexcept { return *program_; }

private:
    std::unique_ptr<const detail::Program> program_;
};

} // namespace reckon
