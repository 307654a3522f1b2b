#include "shell/collision_form.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace reckon::ui {
namespace {

void draw_side(Collision& collision, MergeSide side) {
    const char* label = side == MergeSide::mine ? "Mine" : "The file's";
    std::string value = side == MergeSide::mine ? collision.mine : collision.theirs;
    // A text's own line ends are escaped, so these only lay out a list.
    std::replace(value.begin(), value.end(), '\n', ' ');
    const float left = ImGui::GetCursorPosX();
    if (ImGui::RadioButton(label, collision.keep == side)) {
        collision.keep = side;
    }
    mark(label);
    ImGui::SameLine(left + em(7));
    wrapped(value.empty() ? "removed, or at its default" : value, value.empty() ? color::dim : color::text);
}

} // namespace

std::optional<Action> CollisionForm::operator()() {
    wrapped(file_name + " has changed on disk where you have edits.", color::notice);
    wrapped("Choose what to keep in each place. All other changes, yours and the file's, are kept.");
    const float rows = std::max(static_cast<float>(collisions.size()), 2.0F) * 3 * ImGui::GetFrameHeightWithSpacing();
    if (begin_child("collisions", {0, std::min(rows, ImGui::GetIO().DisplaySize.y / 2)})) {
        for (std::size_t i = 0; i < collisions.size(); ++i) {
            const IdScope id{i};
            ImGui::AlignTextToFramePadding();
            wrapped(collisions[i].location, color::good);
            draw_side(collisions[i], MergeSide::mine);
            draw_side(collisions[i], MergeSide::theirs);
        }
    }
    ImGui::EndChild();

    const bool settled = std::all_of(collisions.begin(), collisions.end(),
                                     [](const Collision& collision) { return collision.keep.has_value(); });
    bool merges = button("Merge", settled ? "" : "Choose a side in each place first", settled);
    for (const MergeSide side : {MergeSide::mine, MergeSide::theirs}) {
        ImGui::SameLine();
        if (button(side == MergeSide::mine ? "Keep all mine" : "Keep all the file's")) {
            merges = true;
            for (Collision& collision : collisions) {
                collision.keep = side;
            }
        }
    }
    ImGui::SameLine();
    if (button("Cancel") || pressed(Key::escape)) {
        return Action{};
    }
    return merges ? std::optional<Action>{[then = merge, all = collisions] { then(all); }} : std::nullopt;
}

} // namespace reckon::ui
