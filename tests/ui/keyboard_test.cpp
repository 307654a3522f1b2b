#include "inspector/app/src/input_queue.hpp"
#include "inspector/ui/src/shell/shell.hpp"
#include "inspector/ui/src/tuning/controls.hpp"
#include "tests/ui/camp.hpp"

namespace reckon::ui {
namespace {

using Keyboard = Camp;

TEST_F(Keyboard, EscapeClosesAMenuAndAList) {
    open_both();
    ui.click("menu File");
    ASSERT_TRUE(ui.has("menu Open..."));
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("menu Open..."));

    ui.click("candidate brace");
    ui.click("curve");
    ASSERT_TRUE(ui.has("option linear"));
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("option linear"));
    EXPECT_FALSE(ui.session().document()->dirty());

    ui.press(Key::right);
    EXPECT_EQ(ui.session().time(), Time{1000});
}

TEST_F(Keyboard, EscapeClosesAListBeforeTheDialogThatHoldsIt) {
    ui.workbench().shell().dialogs.show([]() -> std::optional<Action> {
        combo("fruit", "fig", 100, [] { return std::vector<std::string>{"fig", "plum"}; });
        return pressed(Key::escape) ? std::optional{Action{}} : std::nullopt;
    });
    ui.settle();
    ui.click("fruit");
    ASSERT_TRUE(ui.has("option plum"));
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("option plum"));
    EXPECT_TRUE(ui.has("fruit"));
    ui.press(Key::escape);
    EXPECT_FALSE(ui.has("fruit"));
}

TEST_F(Keyboard, QueuedTextReachesAFieldInOneFrameAndOtherKeysWaitTheirTurn) {
    ui.open(recording);
    app::InputQueue queue;
    std::string passed;
    const auto queue_up = [&](std::string_view events) {
        for (const char event : events) {
            queue.add([&passed, event] { passed += event; }, event != '<');
        }
    };
    const auto next_frame = [&] {
        queue.pass_next();
        return std::exchange(passed, {});
    };
    // With no field, each letter is a shortcut.
    queue_up("wh");
    EXPECT_EQ(next_frame(), "w");
    EXPECT_EQ(next_frame(), "h");

    ui.click("Search");
    queue_up("fleeing<<s");
    for (const char* expected : {"fleeing", "<", "<", "s", ""}) {
        EXPECT_EQ(next_frame(), expected);
    }
}

} // namespace
} // namespace reckon::ui
