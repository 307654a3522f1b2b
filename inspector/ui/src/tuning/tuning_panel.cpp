#include "tuning/tuning_panel.hpp"

#include <reckon/describe.hpp>
#include <reckon/limits.hpp>

#include "editing/declaration_edits.hpp"
#include "panels/wording.hpp"
#include "tuning/behavior_form.hpp"
#include "tuning/consideration_form.hpp"
#include "tuning/ghosts.hpp"
#include "tuning/kind_form.hpp"
#include "tuning/spec_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// The behavior's candidate on the selected target, or else its best. Null if the think has none.
const Candidate* candidate_of(const Session& session, const std::string& behavior) {
    if (session.think_view() == nullptr) {
        return nullptr;
    }
    const Explanation& explanation = session.think_view()->explanation;
    const Result<BehaviorId> handle = explanation.definition->behavior(behavior);
    const auto merit = [&](const Candidate& candidate) {
        return std::tuple{candidate.target == session.selection.target, candidate.verdict == Verdict::chosen,
                          candidate.score};
    };
    const Candidate* best = nullptr;
    for (const Candidate& candidate : explanation.candidates) {
        if (handle && candidate.behavior == handle.value() && (best == nullptr || merit(*best) < merit(candidate))) {
            best = &candidate;
        }
    }
    return best;
}

/// Always one line, so that nothing under it moves in a drag.
void draw_verdict(Session& session, const std::string& behavior) {
    const Candidate* candidate = candidate_of(session, behavior);
    if (const std::vector<Error>& errors = session.document()->errors(); !errors.empty()) {
        clipped("Not applied: " + errors.front().message, color::bad);
    } else if (candidate == nullptr) {
        clipped("It has no candidate in this think.", color::dim);
    } else {
        const ThinkView& view = *session.think_view();
        const std::string target = candidate->target ? " on " + session.target_name(behavior, *candidate->target) : "";
        clipped(fmt::format("Scores {}{}, {}", score_text(candidate->score), target, result_text(view, *candidate)),
                candidate->verdict == Verdict::chosen ? color::good : color::text);
    }
}

/// Says who else an edit reaches. True if the user wants a copy for the table that lists it: the behavior or a
/// template.
bool draw_sharing(const DefinitionSpec& spec, const ListedConsideration& item, const BehaviorChain& chain) {
    const std::string& key = spec.considerations[*item.shared].key;
    const bool inherited = !item.required && chain.is_template(item.link);
    const std::string user = inherited ? "template " + chain.written(item.link).name : chain.whole().name;
    std::vector<std::string> users = inherited ? chain.heirs(item.link) : std::vector<std::string>{};
    for (const std::string& other : users_of(spec, key)) {
        if (other != user && std::ranges::count(users, other) == 0) {
            users.push_back(other);
        }
    }
    std::erase(users, chain.whole().name);
    const bool unshare =
        button("Unshare", fmt::format("Give {} a copy of {} to tune alone.", user, key), !item.required);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    clipped(users.empty() ? "Shared, but nothing else uses it." : "Also used by " + joined(users), color::notice);
    return unshare;
}

/// Says who else an edit of what is inherited reaches.
void draw_templates(const BehaviorChain& chain) {
    for (std::size_t link = 0; chain.is_template(link); ++link) {
        std::vector<std::string> heirs = chain.heirs(link);
        std::erase(heirs, chain.whole().name);
        clipped(fmt::format("* From the template {}{}", chain.written(link).name,
                            heirs.empty() ? "" : ", shared with " + joined(heirs)),
                color::dim);
    }
}

std::size_t first_curve(const std::vector<ListedConsideration>& listed) {
    const auto found = std::find_if(listed.begin(), listed.end(), [](const ListedConsideration& item) {
        return std::holds_alternative<Curve>(item.consideration->rule);
    });
    return found == listed.end() ? 0 : static_cast<std::size_t>(found - listed.begin());
}

/// Puts a behavior after the one at `index`, under a free name, and selects it.
void add_behavior(Session& session, std::size_t index, BehaviorSpec behavior, bool is_copy = false) {
    DefinitionSpec spec = session.document()->spec();
    const std::string original = std::exchange(behavior.name, unused_name(spec, {Declared::behavior, behavior.name}));
    copy_kind_weights(spec, is_copy ? original : "", behavior.name);
    session.selection = {behavior.name};
    const auto offset = static_cast<std::ptrdiff_t>(std::min(index + 1, spec.behaviors.size()));
    spec.behaviors.insert(spec.behaviors.begin() + offset, std::move(behavior));
    session.document()->edit(std::move(spec), "Add " + session.selection.behavior);
}

BehaviorSpec new_behavior(const DefinitionDocument& document, std::size_t neighbor) {
    const std::vector<PrioritySpec>& priorities = document.definition()->resolved().priorities;
    if (neighbor < document.spec().behaviors.size()) {
        return {.name = "new_behavior", .priority = BehaviorChain{document.spec(), neighbor}.whole().priority};
    }
    return {.name = "new_behavior", .priority = priorities.size() > 1 ? priorities.front().name : ""};
}

} // namespace

void TuningPanel::update(Session& session) {
    impact_.update(session);
    if (editing_.update()) {
        held_ = {};
        definition_.begin_gesture();
    }
    if (!session.sought.empty()) {
        session.raise =
            DefinitionPanel::shows(session.document()->spec(), session.sought) ? Panel::definition : Panel::tuning;
    }
}

void TuningPanel::choose_behavior(Session& session) {
    const DefinitionSpec& spec = session.document()->spec();
    // An undo may have renamed or removed it; the behavior at its index is then the best guess.
    behavior_ =
        find_behavior(spec, session.selection.behavior).value_or(std::min(behavior_, spec.behaviors.size() - 1));
    // Once the user works here, the panel must not follow the winner.
    const bool clicked =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (clicked && session.selection.behavior != spec.behaviors[behavior_].name) {
        session.selection = {spec.behaviors[behavior_].name};
    } else if (clicked) {
        session.selection.follows_winner = false;
    }
}

void TuningPanel::draw_behavior_bar(Session& session) {
    DefinitionDocument& document = *session.document();
    const std::vector<BehaviorSpec>& behaviors = document.spec().behaviors;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float buttons = text_width("NewDuplicateDelete") + 6 * style.FramePadding.x + 3 * style.ItemSpacing.x + 2;
    const float width = std::max(ImGui::GetContentRegionAvail().x - buttons, em(5));
    const auto picked = browser_.draw(session, behavior_, width);
    const bool room = behaviors.size() < limits::behaviors;
    ImGui::SameLine();
    const bool add = button("New", "Add a behavior to this one's priority.", room);
    ImGui::SameLine();
    const bool copy = button("Duplicate", "Add a copy of this behavior.", room);
    ImGui::SameLine();
    const bool remove = button("Delete", "Remove this behavior. Undo brings it back.");

    focuses_name_ = focuses_name_ || add || copy;
    if (picked) {
        session.selection = {behaviors[*picked].name};
    } else if (add) {
        add_behavior(session, behavior_, new_behavior(document, behavior_));
    } else if (copy) {
        BehaviorSpec twin = behaviors[behavior_];
        // The host knows how to execute the original's type, and no other.
        if (const BehaviorChain chain{document.spec(), behavior_};
            chain.whole().type.empty() && chain.whole().steps.empty()) {
            twin.type = twin.name;
        }
        add_behavior(session, behavior_, std::move(twin), true);
    } else if (remove) {
        editing_.remove(session, {Declared::behavior, behaviors[behavior_].name});
    }
    editing_.draw_question(session);
}

void TuningPanel::draw_consideration(Session& session, Draft& draft, const ListedConsideration& item,
                                     std::size_t index) {
    const DefinitionDocument& document = *session.document();
    const BehaviorSpec& behavior = draft.chain.whole();
    const IdScope id{index};
    ImGui::Separator();
    if (item.shared) {
        draft.shared = {*item.shared, *item.consideration};
        if (draw_sharing(document.spec(), item, draft.chain)) {
            Consideration& own = draft.chain[item.link].considerations[item.position];
            const std::string note = own.note.empty() ? item.consideration->note : own.note;
            own = *item.consideration;
            own.note = note;
            draft.context.changed = "considerations";
        }
    }
    const ConsiderationContext setting{
        document.spec(), *document.definition(),
        behavior,        histogram_.values(session, behavior, index, *item.consideration),
        item.reading,    std::clamp(ImGui::GetWindowHeight() * 0.36F, em(9), em(20))};
    Form form{draft.context, item.path};
    graph_.ghosts = ghosts_of(session, behavior_, index);
    edit_consideration(form, graph_,
                       item.shared ? draft.shared->second : draft.chain[item.link].considerations[item.position],
                       setting);
}

void TuningPanel::draw_forms(Session& session, Draft& draft) {
    const DefinitionDocument& document = *session.document();
    const DefinitionSpec& spec = document.spec();
    BehaviorChain& chain = draft.chain;
    const std::string_view kind = session.think_view() != nullptr ? kind_name(session.think_view()->shown.before) : "";
    const IdScope id{behavior_};
    Form form{draft.context, {"behavior", behavior_}};
    draw_templates(chain);
    const float width = form.label({"name", "Unique. All that names it follows."});
    if (std::exchange(focuses_name_, false)) {
        ImGui::SetScrollY(0);
        ImGui::SetKeyboardFocusHere();
    }
    form.bare_name("name", width, spec, {Declared::behavior, chain.whole().name}, false);
    edit_weight(form, chain);
    edit_kind_weight(form, spec, kind, chain.whole().name);
    form.end_row();

    const std::vector<ListedConsideration> listed =
        list_considerations(spec, chain, candidate_of(session, chain.whole().name));
    const auto asked = session.selection.consideration;
    const std::size_t open = asked && *asked < listed.size() ? *asked : first_curve(listed);
    std::size_t selected = open;
    const float row_y = draw_consideration_list(draft.context, listed, spec, chain, selected);
    if (open < listed.size() && chain.own().considerations.size() == spec.behaviors[behavior_].considerations.size()) {
        draw_consideration(session, draft, listed[open], open);
        const float row_offset = row_y - ImGui::GetWindowPos().y;
        const bool is_new = std::exchange(opened_, {behavior_, open}) != std::pair{behavior_, open};
        const SpecPath& sought = draft.context.sought;
        if (sought == listed[open].path || (sought.empty() && asked && is_new && row_offset < -em(0.5F))) {
            ImGui::SetScrollFromPosY(row_offset - ImGui::GetStyle().ItemSpacing.y, 0);
        }
    }
    if (selected != open || !draft.context.changed.empty()) {
        session.selection.consideration = selected;
    }

    edit_keys(form, chain, spec);
}

void TuningPanel::commit(Session& session, Draft& draft) const {
    DefinitionSpec spec = session.document()->spec();
    const std::string table = draft.chain.edited();
    draft.chain.write_to(spec);
    if (draft.shared) {
        spec.considerations[draft.shared->first].consideration = std::move(draft.shared->second);
    }
    editing_.commit(session, draft.context, std::move(spec), table);
    session.selection.behavior = session.document()->spec().behaviors[behavior_].name;
    session.selection.follows_winner = false;
}

void TuningPanel::draw_definition(Session& session) {
    impact_view_.draw(session, impact_);
    if (session.sought.empty() || DefinitionPanel::shows(session.document()->spec(), session.sought)) {
        definition_.draw(session, editing_, impact_.problems());
    }
}

void TuningPanel::draw(Session& session) {
    const DefinitionDocument& document = *session.document();
    impact_view_.draw(session, impact_);
    if (document.spec().behaviors.empty()) {
        empty_state("The definition has no behavior.",
                    "Add one, and give it a curve or a gate. Declare what it reads in Definition.\n");
        ImGui::SetCursorScreenPos({last_item().low.x, ImGui::GetCursorScreenPos().y});
        if (button("New")) {
            add_behavior(session, 0, new_behavior(document, 0));
            focuses_name_ = true;
        }
        return;
    }
    choose_behavior(session);
    draw_behavior_bar(session);
    if (document.spec().behaviors.empty()) {
        return;
    }
    choose_behavior(session);
    const bool is_here = !session.sought.empty() && !DefinitionPanel::shows(document.spec(), session.sought);
    Draft draft{{editing_.typing(), impact_.problems(), is_here ? std::exchange(session.sought, {}) : SpecPath{}},
                {document.spec(), behavior_}};
    draft.chain.held = held_;
    draw_verdict(session, draft.chain.whole().name);
    ImGui::Separator();
    if (begin_child("forms")) {
        draw_forms(session, draft);
        session.editing_field = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && ImGui::IsAnyItemActive();
    }
    ImGui::EndChild();
    if (!draft.context.changed.empty() || draft.context.rename) {
        held_ = draft.chain.held;
        commit(session, draft);
    }
}

} // namespace reckon::ui
