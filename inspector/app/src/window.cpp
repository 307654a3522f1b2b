#include <reckon/window.hpp>

#include <reckon/inspector.hpp>
#include <reckon/internal/text.hpp>

#include "compat.hpp"
#include "input_queue.hpp"
#include "keyboard.hpp"
#include "load.hpp"
#include "screenshot.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace reckon::app {
namespace {

Error glfw_error(const std::string& what, const std::string& advice) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return Error{what + (cause != nullptr ? " (" + std::string{cause} + "). " : ". ") + advice};
}

Size default_size() {
    Size screen;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
    }
    const int height = std::max(screen.height * 85 / 100, 720);
    return {std::clamp(screen.width * 85 / 100, 1280, height * 2), height};
}

} // namespace

struct Window::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        if (has_imgui) {
            ImGui_ImplOpenGL3_Shutdown();
            ImGui_ImplGlfw_Shutdown();
            ImGui::DestroyContext();
        }
        glfwTerminate();
    }

    static State& of(GLFWwindow* window) { return *static_cast<State*>(glfwGetWindowUserPointer(window)); }

    void start_imgui() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        ImGui_ImplOpenGL3_Init("#version 150");
        has_imgui = true;
        glfwSetWindowUserPointer(window, this);
        glfwSetKeyCallback(window, [](GLFWwindow* self, int key, int scancode, int action, int mods) {
            if (action != GLFW_REPEAT) {
                of(self).take_key(key, scancode, action, mods);
            }
        });
        queue_input();
        glfwSetDropCallback(window, [](GLFWwindow* self, int count, const char** paths) {
            for (int i = 0; i < count; ++i) {
                of(self).dropped.push_back(ui::text_path(paths[i]));
            }
        });
    }

    void take_key(int key, int scancode, int action, int mods) {
        // A release must match its press, even if the keyboard layout has changed in between.
        if (action == GLFW_PRESS) {
            pressed_as[key] = key_in_layout(key);
        }
        const int translated = pressed_as.try_emplace(key, key).first->second;
        if (translated == GLFW_KEY_UNKNOWN) {
            return;
        }
        // ImGui knows Ctrl only by its physical key, but many users map it to Caps Lock. So Ctrl is read from the
        // modifiers of each ordinary key press. Ordinary keys are those that GLFW numbers below Caps Lock.
        const bool updates_ctrl = action == GLFW_PRESS && key < GLFW_KEY_CAPS_LOCK;
        const bool ctrl = (mods & GLFW_MOD_CONTROL) != 0;
#if IMGUI_VERSION_NUM < 18700
        const auto pass = [=, self = window] {
            ImGui_ImplGlfw_KeyCallback(self, translated, scancode, action, mods);
            ImGui::GetIO().KeyCtrl = updates_ctrl ? ctrl : ImGui::GetIO().KeyCtrl;
        };
        input.add(pass, only_types(key, mods));
#else
        // A field needs only the character, and ImGui would spend a frame on each key between two characters.
        if (updates_ctrl && only_types(key, mods) && ui::field_has_keyboard() && !ImGui::GetIO().KeyCtrl) {
            return;
        }
        // This backend finds the letter itself, and must not be given one that is already translated.
        ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, mods);
        if (updates_ctrl) {
#if IMGUI_VERSION_NUM >= 18900
            ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, ctrl);
#else
            ImGui::GetIO().AddKeyEvent(ImGuiKey_ModCtrl, ctrl);
#endif
        }
#endif
    }

    void queue_input() const {
#if IMGUI_VERSION_NUM < 18700
        glfwSetCharCallback(window, [](GLFWwindow* self, unsigned letter) {
            of(self).input.add([=] { ImGui_ImplGlfw_CharCallback(self, letter); }, true);
        });
        glfwSetCursorPosCallback(window, [](GLFWwindow* self, double x, double y) {
            of(self).pointer = {static_cast<float>(x), static_cast<float>(y)};
        });
        glfwSetMouseButtonCallback(window, [](GLFWwindow* self, int button, int action, int) {
            State& state = of(self);
            const auto move = [position = state.pointer] { ImGui::GetIO().MousePos = position; };
            state.input.add(move);
            state.input.add([=, &state] {
                move();
                state.buttons[static_cast<std::size_t>(button)] = action == GLFW_PRESS;
            });
        });
#endif
    }

    void pass_input() {
        input.pass_next();
#if IMGUI_VERSION_NUM < 18700
        std::copy_n(buttons.begin(), ImGuiMouseButton_COUNT, std::begin(ImGui::GetIO().MouseDown));
#endif
    }

    void fit_font() {
        int width = 0;
        int height = 0;
        int pixels = 0;
        float monitor = 1;
        glfwGetWindowSize(window, &width, &height);
        glfwGetFramebufferSize(window, &pixels, nullptr);
        glfwGetWindowContentScale(window, &monitor, nullptr);
        // Where sizes are in points, as on a Mac, the monitor's scale is already in them.
        const float asked = std::round(15 * font_scale * (hidden || pixels > width ? 1 : monitor));
        // The panels need 36 by 22 times the font's height, once all are folded into tabs.
        const float wanted = std::min(asked, static_cast<float>(std::max(std::min(width / 36, height / 22), 10)));
        if (std::exchange(font_pixels, wanted) == wanted) {
            return;
        }
        ImGui::GetIO().Fonts->Clear();
        add_inspector_font(wanted);
#if IMGUI_VERSION_NUM >= 19200
        ImGui::GetStyle().FontSizeBase = wanted;
#else
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
    }

    /// Sleeps until the next frame is due. After an event, ImGui needs a few frames to finish its layout.
    void wait(bool animating) {
        constexpr double longest_sleep = 0.5;
        glfwPollEvents();
        if (animating || hidden || !input.empty() || ImGui::IsAnyMouseDown()) {
            frames_until_idle = 4;
        } else if (--frames_until_idle <= 0) {
            frames_until_idle = 4;
            glfwWaitEventsTimeout(longest_sleep);
        }
        // Limits the frame rate, since some drivers ignore vsync.
        constexpr double shortest_frame = 1.0 / 144;
        if (const double early = last_frame + shortest_frame - glfwGetTime(); early > 0) {
            glfwWaitEventsTimeout(early);
        }
        last_frame = glfwGetTime();
    }

    GLFWwindow* window = nullptr;
    bool hidden = false;
    bool has_imgui = false;
    InputQueue input;
    std::map<int, int> pressed_as;
    ImVec2 pointer{};
    std::array<bool, GLFW_MOUSE_BUTTON_LAST + 1> buttons{};
    std::vector<std::filesystem::path> dropped;
    std::string title;
    float font_scale = 1;
    float font_pixels = 0;
    int frames_until_idle = 4;
    double last_frame = 0;
};

Window::Window(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

Result<Window> Window::create(std::optional<Size> size, bool hidden) {
    if (const Result<> checked = ui::check_imgui(); !checked) {
        return checked.errors();
    }
    if (glfwInit() == GLFW_FALSE) {
        return glfw_error("there is no display to open a window on",
                          "Run it on a desktop or over `ssh -X`, or under `xvfb-run` for a screenshot. "
                          "In a terminal, `reckon why` explains a think.");
    }
    auto state = std::make_unique<State>();
    state->hidden = hidden;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, hidden ? GLFW_FALSE : GLFW_TRUE);
    const Size chosen = size.value_or(default_size());
    state->window = glfwCreateWindow(chosen.width, chosen.height, "Reckon", nullptr, nullptr);
    if (state->window == nullptr) {
        return glfw_error("cannot open a window with OpenGL 3.2", "On Debian, libgl1-mesa-dri provides it.");
    }
    glfwMakeContextCurrent(state->window);
    glfwSwapInterval(1);
    state->start_imgui();
    return Window{std::move(state)};
}

void Window::frame(bool animating, const std::function<void()>& draw) {
    state_->wait(animating);
    ImGui_ImplOpenGL3_NewFrame();
    state_->fit_font();
    ImGui_ImplGlfw_NewFrame();
    state_->pass_input();
    if (state_->hidden) {
        ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
    }
    ImGui::NewFrame();
    draw();
    ImGui::Render();
    if (!state_->hidden) {
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(state_->window);
    }
}

Result<> Window::screenshot(const std::filesystem::path& file) const {
    Size size;
    glfwGetFramebufferSize(state_->window, &size.width, &size.height);
    return save_picture(file, size, [] { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); });
}

void Window::set_title(const std::string& title) {
    if (std::exchange(state_->title, title) != title) {
        glfwSetWindowTitle(state_->window, detail::printable(title).c_str());
    }
}

void Window::set_font_scale(float scale) {
    state_->font_scale = scale;
}

bool Window::take_close_request() {
    const bool asked = glfwWindowShouldClose(state_->window) != 0;
    glfwSetWindowShouldClose(state_->window, GLFW_FALSE);
    return asked;
}

std::vector<std::filesystem::path> Window::take_dropped_files() {
    return std::exchange(state_->dropped, {});
}

} // namespace reckon::app
