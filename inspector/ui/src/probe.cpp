#include "probe.hpp"

#include <imgui_internal.h>

namespace reckon::ui {
namespace {

// The probe is kept in a hook, because the game owns the context's other user data.
constexpr ImGuiID hook_owner = 0x5245434BU;

Probe* current_probe() {
    for (const ImGuiContextHook& hook : ImGui::GetCurrentContext()->Hooks) {
        if (hook.Owner == hook_owner) {
            return static_cast<Probe*>(hook.UserData);
        }
    }
    return nullptr;
}

} // namespace

void attach(Probe& probe) {
    ImGuiContextHook hook;
    hook.Type = ImGuiContextHookType_NewFramePre;
    hook.Owner = hook_owner;
    hook.UserData = &probe;
    hook.Callback = [](ImGuiContext*, ImGuiContextHook* self) {
        static_cast<Probe*>(self->UserData)->widgets.clear();
        static_cast<Probe*>(self->UserData)->texts.clear();
    };
    ImGui::AddContextHook(ImGui::GetCurrentContext(), &hook);
}

void mark(std::string_view name) {
    mark(name, last_item());
}

void mark(std::string_view name, const Box& box) {
    Probe* probe = current_probe();
    if (probe == nullptr || ImGui::GetCurrentWindowRead()->SkipItems) {
        return;
    }
    const auto can_see = [](ImVec2 position) { return ImGui::IsRectVisible(position, position); };
    const bool in_view = can_see(box.center());
    const Box inner = box.inset(ImGui::GetStyle().ItemSpacing.y + 1);
    probe->widgets.push_back({std::string{name}, box, in_view, can_see(inner.low) && can_see(inner.high)});
    if (!in_view && probe->scroll_to == name) {
        ImGui::SetScrollFromPosY(box.center().y - ImGui::GetWindowPos().y);
    }
}

void mark_text(std::string_view text) {
    if (Probe* probe = current_probe()) {
        probe->texts.emplace_back(text);
    }
}

} // namespace reckon::ui
