#include "tuning/list_rows.hpp"

#include "tuning/consideration_list.hpp"
#include "tuning/spec_edits.hpp"

#include <optional>

namespace reckon::ui {
namespace {

/// Leaves `kept_free` at the right.
bool wrapping_row(const std::string& name, const std::string& words, float kept_free, bool selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x - kept_free - em(0.5F), 1.0F);
    const std::vector<std::string_view> lines = lines_of(words, width, 3);
    const bool clicked = blank_row(name, selected, em(static_cast<float>(lines.size())));
    bool is_whole = true;
    for (std::size_t i = 0; i < lines.size() && ImGui::IsItemVisible(); ++i) {
        is_whole &= text_at(plus(corner, {0, em(static_cast<float>(i))}), lines[i], color::text, width);
    }
    tooltip(is_whole ? "" : words);
    return clicked;
}

/// Selects the behavior if the path is in it, or in a template or a shared consideration that it uses. Returns the
/// path of the consideration, or else the same path.
std::optional<SpecPath> select_if_it_holds(Session& session, std::size_t behavior, const SpecPath& path) {
    const DefinitionSpec& spec = session.document()->spec();
    const auto is_inside = [&](const SpecPath& part) {
        return path.size() >= part.size() && std::equal(part.begin(), part.end(), path.begin());
    };
    const BehaviorChain chain{spec, behavior};
    const std::vector<ListedConsideration> listed = list_considerations(spec, chain, nullptr);
    const auto found = std::ranges::find_if(listed, is_inside, &ListedConsideration::path);
    bool has_it = found != listed.end();
    for (std::size_t link = 0; link < chain.size(); ++link) {
        has_it = has_it || is_inside(chain.path(link));
    }
    if (!has_it) {
        return std::nullopt;
    }
    const std::string& name = chain.whole().name;
    session.selection = {name, session.selection.behavior == name ? session.selection.target : std::nullopt};
    if (found == listed.end()) {
        return path;
    }
    session.selection.consideration = static_cast<std::size_t>(found - listed.begin());
    return found->path;
}

/// The behavior that is open already comes first.
std::optional<SpecPath> select_holder(Session& session, const SpecPath& path) {
    const DefinitionSpec& spec = session.document()->spec();
    const std::optional<std::size_t> open = find_behavior(spec, session.selection.behavior);
    std::optional<SpecPath> found = open ? select_if_it_holds(session, *open, path) : std::nullopt;
    for (std::size_t behavior = 0; !found && behavior < spec.behaviors.size(); ++behavior) {
        found = select_if_it_holds(session, behavior, path);
    }
    return found;
}

} // namespace

bool remarked_row(const std::string& name, const std::string& remark, bool selected, ImU32 remark_tint) {
    const ImVec2 corner = plus(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x - text_width(remark), 0});
    const bool clicked = wrapping_row(name, name, text_width(remark), selected);
    text_at(corner, remark, remark_tint);
    return clicked;
}

RowClick row_with_button(const std::string& name, const std::string& words, std::string_view action,
                         std::string_view tip) {
    const float width = text_width(action) + 2 * ImGui::GetStyle().FramePadding.x;
    const ImVec2 corner = plus(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x - width, 0});
    const bool clicked = wrapping_row(name, words, width, false);
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(corner);
    const bool acts = small_button(action, tip);
    mark(std::string{action} + ' ' + name);
    if (acts) {
        return RowClick::button;
    }
    return clicked ? RowClick::row : RowClick::none;
}

void select_cause(Session& session, const Cause& cause) {
    if (find_behavior(session.document()->spec(), cause.behavior)) {
        session.selection = {cause.behavior, std::nullopt, cause.consideration};
    }
}

void go_to_key(Session& session, const SpecPath& path) {
    select_holder(session, path);
    session.sought = path;
}

void go_to_graph(Session& session, const SpecPath& path) {
    session.sought = select_holder(session, path).value_or(path);
}

} // namespace reckon::ui
