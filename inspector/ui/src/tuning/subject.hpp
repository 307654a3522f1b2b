#pragma once

#include <reckon/definition.hpp>
#include <reckon/types/spec.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a consideration judges, and the edits that depend on its type. The spec may be invalid.

namespace reckon::ui {

struct Subject {
    InputType type = InputType::number;
    std::vector<std::string> values{};
    Range range = no_range; ///< As its input declares it. Milliseconds for a duration.
    bool is_history = false;
    const InputSpec* input = nullptr; ///< In the spec. Null for a formula and a history input.
    std::string group{};              ///< That of `input`; empty for one of the bot's own.

    /// Whether it lies on an axis, and so takes a curve.
    [[nodiscard]] bool is_amount() const { return type != InputType::id && values.empty(); }
};

/// An input as a behavior with these `targets` reads it.
Subject subject_of(const DefinitionSpec& spec, std::string_view targets, std::string_view input);

/// A formula's names are looked up in `compiled`. One that has an error takes the type that its gate or curve suits.
Subject subject_of(const DefinitionSpec& spec, const Definition& compiled, std::string_view targets,
                   const Consideration& consideration);

/// The raw values that its graph spans. In milliseconds for a duration.
Range raw_range(const Subject& subject, const Consideration& consideration);

/// A range in the subject's unit, for a curve.
decltype(Curve::range) curve_range(const Subject& subject, Range range);

/// Changes the input. If its type changes, ranges and bounds change to fit.
void set_input(Consideration& consideration, std::string input, const Subject& before, const Subject& after);

/// Makes it a plain curve of a kind, or with none a gate. A curve keeps its range and its direction.
void set_kind(Consideration& consideration, std::optional<CurveKind> kind, const Subject& subject);

} // namespace reckon::ui
