#pragma once

#include <reckon/types/spec.hpp>

#include "tuning/form.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::ui {

/// The key that a drag is changing, and where. Without it, a value that passes its default would change tables.
struct HeldKey {
    std::string key{};
    std::size_t link = 0;
};

/// Copies of a behavior and of the templates that it extends, to edit in one frame. Each key is edited in the table
/// that holds it, or else in the behavior. The spec, which may be invalid, outlives it.
class BehaviorChain {
public:
    BehaviorChain(const DefinitionSpec& spec, std::size_t behavior);
    /// The same with a template in the behavior's place.
    static BehaviorChain of_template(const DefinitionSpec& spec, std::size_t index);

    /// The templates in the order that they apply, and then the behavior.
    [[nodiscard]] std::size_t size() const { return links_.size(); }
    [[nodiscard]] BehaviorSpec& operator[](std::size_t link) { return links_[link]; }
    [[nodiscard]] BehaviorSpec& own() { return links_.back(); }
    [[nodiscard]] bool is_template(std::size_t link) const { return link + 1 < links_.size(); }
    /// The table as the spec has it.
    [[nodiscard]] const BehaviorSpec& written(std::size_t link) const { return *written_[link]; }
    [[nodiscard]] SpecPath path(std::size_t link) const;

    /// The behavior with all that it inherits, before this frame's edits.
    [[nodiscard]] const BehaviorSpec& whole() const { return whole_; }

    /// The table whose value of a key would count without that of its holder. It is empty if none has one.
    [[nodiscard]] const BehaviorSpec& beneath(std::string_view key) const;

    /// Draws the field of a key with `draw(holder)`, which returns whether it changed.
    template <class Draw> bool edit(Form& form, std::string_view key, const Draw& draw) {
        const std::size_t link = holder(key);
        point_to(form, link);
        const bool changed = draw(links_[link]);
        if (changed) {
            held = {std::string{key}, link};
            keep_default(link, key);
        }
        return changed;
    }

    /// Tells the form that its next field is in this table, or in a table inside it.
    void point_to(Form& form, std::size_t link, std::string_view inside = {}) const;

    /// Call it after changing a key: if that is now at its default, it must still hide any template's.
    void keep_default(std::size_t link, std::string_view key);

    /// The keys that the templates set, and their params as `param NAME`.
    [[nodiscard]] std::vector<std::string> inherited_keys() const;
    /// Whether the behavior has its own value for one of those.
    [[nodiscard]] bool overrides(const std::string& key) const;
    /// Gives the behavior a copy of the templates' value, or takes its own away.
    void set_override(const std::string& key, bool is_own);

    /// The behaviors that extend a template, directly or not.
    [[nodiscard]] std::vector<std::string> heirs(std::size_t link) const;

    /// `flee` or `the template fire`: the table that was edited. Empty if none was.
    [[nodiscard]] std::string edited() const;
    /// Writes the tables to a copy of the spec.
    void write_to(DefinitionSpec& spec) const;

    HeldKey held;

private:
    BehaviorChain(const DefinitionSpec& spec, const BehaviorSpec& table, std::optional<std::size_t> behavior);

    [[nodiscard]] std::size_t holder(std::string_view key) const;
    /// The last of the first `count` tables that has the key.
    [[nodiscard]] std::optional<std::size_t> last_with(std::string_view key, std::size_t count) const;

    const DefinitionSpec& spec_;
    std::optional<std::size_t> behavior_; ///< None for a template.
    std::vector<const BehaviorSpec*> written_;
    std::vector<BehaviorSpec> links_;
    BehaviorSpec whole_;
    BehaviorSpec empty_;
};

} // namespace reckon::ui
