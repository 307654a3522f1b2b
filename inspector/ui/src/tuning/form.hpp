#pragma once

#include <reckon/result.hpp>
#include <reckon/time.hpp>
#include <reckon/types/spec.hpp>

#include "editing/declaration.hpp"
#include "tuning/controls.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// A validation error or a lint warning.
struct Problem {
    SpecPath path{};
    std::string message{};
    bool error = false;
    std::optional<std::uint32_t> offset{}; ///< In a formula: the characters before the cause.
};

/// The text field that was last typed in. It outlives the frame.
struct Typing {
    ImGuiID field = 0;
    std::string text{};
    std::string refusal{};        ///< Why the text was not taken.
    bool focuses_formula = false; ///< The next formula that is drawn gets the keyboard.
};

/// What all forms of a frame share.
struct FormContext {
    Typing& typing;
    std::span<const Problem> problems;
    SpecPath sought{};     ///< The field to scroll to, if any.
    std::string changed{}; ///< What the user changed in this frame, for the undo step's label.
    /// Changes to make after the frame, outside the behavior that is open.
    std::vector<std::function<void(DefinitionSpec&)>> edits{};
    std::optional<Rename> rename{};       ///< To make after those.
    std::optional<Declaration> removal{}; ///< To make after the frame, or to ask about if it is in use.
};

/// The keys of one table of the definition as labelled fields, two to a row, with their problems under them.
/// Each field returns whether the user changed its value.
class Form {
public:
    /// A key of the file format, and its tooltip.
    struct Key {
        std::string_view name;
        std::string_view tip;
    };

    /// Takes typed text, or says why not.
    using Taker = std::function<std::string(const std::string&)>;

    Form(FormContext& context, SpecPath path) : context_(context), path_(std::move(path)) {}

    /// The next field gets a row to itself.
    Form& wide();
    /// The next field is a key of another table. With a `remark`, its label gets a star and its tooltip that remark.
    Form& from(SpecPath table, std::string remark = {});
    /// Call it before drawing anything but a field.
    void end_row();
    /// Ends the row, and shows the table's problems that no field has shown, apart from those under `except`.
    void finish(std::string_view except = {});

    /// Draws a label, and returns the width that is left for its widget.
    float label(Key key);
    /// Notes a change that no field made.
    void changed(std::string_view what) { context_.changed = what; }
    /// The same, for a change that `edit` makes after the frame.
    void changed(std::string_view what, std::function<void(DefinitionSpec&)> edit);

    bool number(Key key, float& value, Limits limits);
    /// It is unset while it is `usual`.
    bool number(Key key, std::optional<float>& value, float usual, Limits limits);
    /// A checkbox sets it to `first`, or unsets it.
    bool optional_number(Key key, std::optional<float>& value, float first, Limits limits);
    bool integer(Key key, std::int64_t& value, Limits limits);
    bool flag(Key key, bool& value);
    /// It is unset while it is `usual`.
    bool flag(Key key, std::optional<bool>& value, bool usual);
    bool duration(Key key, Duration& value);
    bool range(Key key, Range& value);
    bool range(Key key, TimeRange& value);
    /// Text is taken when the field is left, so that no half-typed word is an edit.
    bool words(Key key, std::string shown, const char* hint, const Taker& take);
    bool words(Key key, std::string& value, const char* hint);
    /// Two such fields side by side. `take` is told whether the text is the second's.
    bool pair(Key key, std::string from, std::string to,
              const std::function<std::string(const std::string&, bool)>& take);
    /// It takes a row to itself. Each keystroke is taken, so that errors show at once. With a `hint` it may be empty.
    bool formula(Key key, std::string& value, const char* hint = nullptr);
    /// A declaration's name. With `removes`, clearing it removes the declaration.
    void declared_name(Key key, const DefinitionSpec& spec, const Declaration& declaration, bool removes = false);
    /// The same without a label.
    void bare_name(std::string_view id, float width, const DefinitionSpec& spec, const Declaration& declaration,
                   bool removes);
    /// The `note` key.
    bool remark(std::string& value);
    /// A text field without a label, whose refusal shows under the row.
    bool typed(std::string_view name, std::string shown, const char* hint, float width, const Taker& take);
    /// Any number of some names.
    bool names(Key key, std::vector<std::string>& values, std::string_view none, const std::vector<std::string>& all);
    /// One of some names. The empty name is shown as `none`.
    bool name(Key key, std::string& value, std::string_view none, const Options& options);

    /// One of an enumeration's words, up to `last`.
    template <class Enum> bool word(Key key, Enum& value, Enum last) {
        const auto picked = combo(key.name, to_string(value), label(key), [last] {
            std::vector<std::string> words;
            for (int i = 0; i <= static_cast<int>(last); ++i) {
                words.emplace_back(to_string(static_cast<Enum>(i)));
            }
            return words;
        });
        value = picked ? static_cast<Enum>(*picked) : value;
        return note(key, picked.has_value());
    }

private:
    bool note(Key key, bool changed);

    FormContext& context_;
    SpecPath path_;
    std::optional<SpecPath> next_table_;
    std::string next_remark_;
    std::vector<std::string> shown_keys_;
    std::vector<Problem> row_problems_;
    float second_column_ = 0; ///< Where the next field goes, if the row has room for it.
    bool wide_ = false;
};

/// A text field without a label, whose text is taken when the field is left. True if it was taken in this frame.
bool typed_field(Typing& typing, std::string_view name, std::string shown, const char* hint, float width,
                 const Form::Taker& take);

void show_problem(const Problem& problem);

/// A field's text for a duration. 0 is left to its hint.
std::string duration_field(Duration value);

/// Sets `value` from text such as `1.5s`, or says why not.
std::string take_duration(const std::string& text, Duration& value);

} // namespace reckon::ui
