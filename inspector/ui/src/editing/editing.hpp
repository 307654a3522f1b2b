#pragma once

#include "session.hpp"
#include "tuning/form.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// Turns what forms changed into undo steps of the document.
class Editing {
public:
    /// Call it once a frame. True if a new gesture begins: all that one widget changes while it is held, or typed in,
    /// is one undo step.
    bool update();

    [[nodiscard]] Typing& typing() noexcept { return typing_; }

    /// Makes `spec` the document's, with the context's edits and its rename. `table` is for the undo step's label.
    void commit(Session& session, const FormContext& context, DefinitionSpec spec, const std::string& table) const;

    /// Removes a declaration at once if nothing uses it, and else asks first.
    void remove(Session& session, const Declaration& declaration);
    /// Call it after the forms, outside any `IdScope`.
    void draw_question(Session& session);

private:
    struct Question {
        Declaration removed{};
        std::string users{};
        std::vector<std::string> errors{}; ///< Those that the removal would cause.
        std::uint64_t revision = 0;
        bool is_shown = false;
    };

    Typing typing_;
    std::uint64_t gesture_ = 1;
    std::optional<Question> question_;
};

/// `flee, kind "sniper" and 3 more`.
std::string users_text(const DefinitionSpec& spec, const std::vector<SpecPath>& users);

} // namespace reckon::ui
