#pragma once

#include <reckon/types/spec.hpp>

#include "definition/toml_field.hpp"

// From a document to a spec. These report only what a spec cannot hold, and leave the rest to `validate`. Whatever
// fails to read gets a placeholder, so that names stay declared and list indexes match the file.

namespace reckon::detail {

inline constexpr std::int64_t definition_format = 2;

/// The format that a document says it is in.
std::int64_t format_of(const TomlNode& document);

/// Refuses a `format` that is none of those known. False for a newer one, whose other keys may mean anything.
bool check_format(const Field& format);

bool is_top_key(std::string_view key);

/// The spec as it is written, with no migration from an older format.
DefinitionSpec read_spec(const TomlNode& document, Findings& findings);

InputSpec read_input(const Field& table);
GroupSpec read_group(const Field& table);
KindSpec read_kind(const Field& table);
BehaviorSpec read_behavior(const Field& table);
BehaviorSpec read_template(const Field& table);
Consideration read_consideration(const Field& table);

/// Empty if there is none.
std::string read_formula(const Field& formula);

/// Whether the text of a key that takes a duration is meant as the name of an input.
bool names_an_input(const Field& duration);

/// A number, a duration or a name, for a comparison with `input` (as a consideration spells it) or as its value.
Bound read_value(const Field& value, std::string_view input);

template <class Read> auto read_each(const std::vector<Field>& fields, Read read) {
    std::vector<decltype(read(fields.front()))> values;
    values.reserve(fields.size());
    for (const Field& field : fields) {
        values.push_back(read(field));
    }
    return values;
}

/// For a number that an `equals` will compare: refuses a whole one that a float would change.
void refuse_if_rounded(const Field& number);

} // namespace reckon::detail
