#pragma once

#include "editing/editing.hpp"
#include "editing/template_form.hpp"
#include "session.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// Lists a definition's declarations, one sort at a time. The one that is open has its form under it.
class DefinitionPanel {
public:
    void begin_gesture() { templates_.begin_gesture(); }
    void draw(Session& session, Editing& editing, std::span<const Problem> problems);

    /// Whether a key is edited here, rather than in a behavior.
    static bool shows(const DefinitionSpec& spec, const SpecPath& path);

private:
    /// What the rows of one frame share.
    struct Frame {
        const DefinitionDocument& document;
        FormContext context;
        std::vector<Declaration> troubled{}; ///< Those that have a problem.
        std::optional<Declaration> added{};
    };

    void open(const std::optional<Declaration>& declaration);
    void draw_sections();
    void draw_list(Frame& frame, const Declaration& sort);
    void draw_adder(Frame& frame, const Declaration& sort);
    void draw_row(Frame& frame, const Declaration& declaration, std::size_t index);
    void draw_form(Frame& frame, const Declaration& declaration, std::size_t index);
    void draw_keys(Frame& frame, Form& form, const Declaration& declaration, std::size_t index);
    void finish(Session& session, Editing& editing, Frame& frame);

    std::optional<Declared> section_ = Declared::input; ///< None: the keys at the top of the file.
    std::optional<Declaration> open_;
    DefinitionSpec draft_;       ///< What the forms write to: the document's spec, until the user changes something.
    std::uint64_t document_ = 0; ///< Its version in the session.
    std::optional<std::uint64_t> drafted_; ///< The revision that `draft_` is of.
    std::optional<Declaration> counted_;   ///< What `users_` is about.
    std::string users_;
    Declaration typed_; ///< The name that is being typed to add, and where.
    std::string refusal_;
    std::optional<Declaration> focused_; ///< The list whose field for a new name gets the keyboard, if it is empty.
    bool scrolls_to_open_ = false;
    TemplateForm templates_;
};

} // namespace reckon::ui
