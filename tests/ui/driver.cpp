#include "tests/ui/driver.hpp"

#include <reckon/inspector.hpp>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace reckon::ui {
namespace {

void set_key(Key key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key_code(key)), down);
#else
    ImGui::GetIO().KeysDown[key_code(key)] = down;
#endif
}

void set_modifiers(Driver::Modifiers modifiers) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, modifiers.ctrl);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
#else
    ImGui::GetIO().KeyCtrl = modifiers.ctrl;
    ImGui::GetIO().KeyShift = modifiers.shift;
#endif
}

void map_keys(ImGuiIO& io) {
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#else
    for (int key = 0; key < ImGuiKey_COUNT; ++key) {
        io.KeyMap[key] = 256 + key;
    }
    for (int key = ImGuiKey_A; key <= ImGuiKey_Z; ++key) {
        io.KeyMap[key] =
            static_cast<unsigned char>(std::string_view{"ACVXYZ"}[static_cast<std::size_t>(key - ImGuiKey_A)]);
    }
#endif
}

} // namespace

Driver::Driver(ImVec2 size) : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
    ImGui::SetCurrentContext(context_.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = size;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    map_keys(io);
    add_inspector_font();
    io.Fonts->Build();
    attach(probe_);
    settle();
}

void Driver::open(const std::filesystem::path& file) {
    workbench_.open(file);
    settle();
}

void Driver::frame(float seconds) {
    ImGui::SetCurrentContext(context_.get());
    ImGui::GetIO().DeltaTime = seconds;
    ImGui::NewFrame();
    workbench_.draw();
    ImGui::Render();
}

void Driver::settle() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{2};
    for (int calm = 0; calm < 3;) {
        // While a job runs, hardly any time passes in the window, so that a test does not depend on the machine.
        const bool idle = session().jobs().idle();
        frame(idle ? 1.0F / 60 : 1e-6F);
        calm = idle && session().jobs().idle() ? calm + 1 : 0;
        if (!idle) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        }
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error{"the inspector's jobs never end"};
        }
    }
}

Box Driver::find(std::string_view name, std::size_t nth) {
    for (int attempt = 0; attempt < 3; ++attempt) {
        std::size_t seen = 0;
        for (const Probe::Widget& widget : probe_.widgets) {
            if (widget.name == name && seen++ == nth && widget.in_view) {
                return widget.box;
            }
        }
        probe_.scroll_to = name;
        frame();
        probe_.scroll_to.clear();
        settle();
    }
    std::string message = "no widget \"" + std::string{name} + "\" is in view; there are:";
    for (const Probe::Widget& widget : probe_.widgets) {
        message += " [" + widget.name + "]";
    }
    throw std::runtime_error{message};
}

bool Driver::has(std::string_view name) const {
    return std::any_of(probe_.widgets.begin(), probe_.widgets.end(),
                       [&](const Probe::Widget& widget) { return widget.name == name; });
}

bool Driver::in_view(std::string_view name) const {
    return std::any_of(probe_.widgets.begin(), probe_.widgets.end(),
                       [&](const Probe::Widget& widget) { return widget.name == name && widget.whole; });
}

bool Driver::shows(std::string_view part) const {
    return screen().find(part) != std::string::npos;
}

std::string Driver::screen() const {
    std::string all;
    for (const std::string& line : probe_.texts) {
        all += line + '\n';
    }
    return all;
}

void Driver::move_mouse(ImVec2 position) {
    ImGui::SetCurrentContext(context_.get());
    ImGui::GetIO().MousePos = position;
    settle();
}

void Driver::hold_mouse(bool down, ImGuiMouseButton button) {
    ImGui::GetIO().MouseDown[button] = down;
    settle();
}

void Driver::wheel(float notches) {
    ImGui::GetIO().MouseWheel = notches;
    settle();
}

void Driver::click(ImVec2 position, ImGuiMouseButton button) {
    move_mouse(position);
    frame(1); // Or else it would make a double click with the one before.
    hold_mouse(true, button);
    hold_mouse(false, button);
}

void Driver::drag(ImVec2 from, ImVec2 to) {
    move_mouse(from);
    hold_mouse(true);
    move_mouse(Box{from, to}.center());
    move_mouse(to);
    hold_mouse(false);
}

void Driver::press(Key key, Modifiers modifiers) {
    set_modifiers(modifiers);
    set_key(key, true);
    frame();
    set_key(key, false);
    set_modifiers({});
    settle();
}

void Driver::type(std::string_view utf8) {
    ImGui::GetIO().AddInputCharactersUTF8(std::string{utf8}.c_str());
    settle();
}

void Driver::enter(std::string_view name, std::string_view utf8, std::size_t nth) {
    const ImVec2 position = find(name, nth).center();
    set_modifiers({.ctrl = true, .shift = false});
    click(position);
    press(Key{'A'}, {.ctrl = true, .shift = false});
    press(Key::backspace);
    type(utf8);
    press(Key::enter);
}

} // namespace reckon::ui
