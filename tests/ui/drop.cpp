// The sending side of XDND, X11's drag and drop.

#include "tests/ui/desktop.hpp"
#include "tests/ui/patience.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace reckon::ui {

void Desktop::drop(const std::vector<std::filesystem::path>& files) const {
    const std::unique_ptr<Display, int (*)(Display*)> connection{XOpenDisplay(display_.c_str()), XCloseDisplay};
    Display* const display = connection.get();
    if (display == nullptr) {
        throw std::runtime_error{"cannot open the display " + display_};
    }
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const Window target = std::stoul(window_);
    const Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);

    const auto tell = [&](const char* message, std::array<unsigned long, 5> data) {
        XEvent event{};
        event.xclient = {ClientMessage, 0, True, display, target, atom(message), 32, {}};
        std::copy(data.begin(), data.end(), std::begin(event.xclient.data.l));
        XSendEvent(display, target, False, NoEventMask, &event);
    };
    const auto await = [&](int type) {
        XEvent event{};
        if (!eventually([&] { return XCheckTypedEvent(display, type, &event) == True; })) {
            throw std::runtime_error{"the window does not take the drop"};
        }
        return event;
    };
    constexpr unsigned long version = 5UL << 24U;
    constexpr unsigned long position = (300UL << 16U) | 300UL;
    tell("XdndEnter", {source, version, atom("text/uri-list"), 0, 0});
    tell("XdndPosition", {source, 0, position, CurrentTime, atom("XdndActionCopy")});
    await(ClientMessage); // XdndStatus
    tell("XdndDrop", {source, 0, CurrentTime, 0, 0});

    const XSelectionRequestEvent asked = await(SelectionRequest).xselectionrequest;
    std::vector<unsigned char> list;
    for (const std::filesystem::path& file : files) {
        const std::string line = "file://" + file.string() + "\r\n";
        list.insert(list.end(), line.begin(), line.end());
    }
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace, list.data(),
                    static_cast<int>(list.size()));
    XEvent answer{};
    answer.xselection = {SelectionNotify, 0,         True, display, asked.requestor, asked.selection, asked.target,
                         asked.property,  asked.time};
    XSendEvent(display, asked.requestor, False, NoEventMask, &answer);
    await(ClientMessage); // XdndFinished
}

} // namespace reckon::ui
