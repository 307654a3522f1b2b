#include "inspector/app/src/remote/linked_server.hpp"
#include "tests/ui/camp.hpp"
#include "tests/ui/desktop.hpp"
#include "tests/ui/patience.hpp"

// The real program in a real window. A driver with the same layout tells where its widgets are.

namespace reckon::ui {
namespace {

using namespace std::chrono_literals;

class RealWindow : public Camp {
public:
    void start(std::vector<std::string> words) {
        words.insert(words.begin(), {RECKON_INSPECTOR, "--size", "1280x720"});
        inspector.emplace(desktop.command(words), folder / "output");
    }

    /// The exit code. What it printed is then in `output`.
    int run(const std::vector<std::string>& words) {
        Child program{desktop.command(words), folder / "output"};
        const int exit_code = program.exit_code();
        output = program.output();
        return exit_code;
    }

    /// Clicks in both, so that their layouts stay the same.
    void click(std::string_view name) {
        desktop.click(ui.find(name).center());
        ui.click(name);
    }

    /// Drags the open curve's middle to this share of the graph's width.
    void drag_the_middle(float to) {
        const ImVec2 from = ui.find("middle handle").center();
        desktop.drag(from, ui.find("graph").at(to, 0.5F));
    }

    /// "Save as test" names the file after the bot and the winner on screen.
    bool saves_a_test_called(const std::string& start) {
        desktop.press("ctrl+t");
        return eventually(
            [&] {
                desktop.press("Return");
                const std::filesystem::directory_iterator files{folder / "tests"};
                return std::any_of(begin(files), end(files), [&](const auto& entry) {
                    return entry.path().filename().string().starts_with(start) &&
                           entry.path().extension() == ".snapshot";
                });
            },
            300ms);
    }

    Desktop desktop{folder};
    std::optional<Child> inspector;
    std::string output;
};

TEST_F(RealWindow, PickABotDragACurveSeeTheWinnerFlipUndoAndSave) {
    open_both();
    start({recording, file});
    desktop.await_title("camp.recording - camp.toml");
    click("bot Bob");
    click("candidate brace");
    drag_the_middle(0.7F);
    desktop.await_title("\\* camp");
    ASSERT_TRUE(saves_a_test_called("bob-brace-0"));

    desktop.press("ctrl+z");
    desktop.await_title("camp");
    ASSERT_TRUE(saves_a_test_called("bob-fight-0"));

    desktop.press("ctrl+y");
    desktop.await_title("\\* camp");
    desktop.press("ctrl+s");
    desktop.await_title("camp");
    desktop.press("ctrl+q");
    EXPECT_EQ(inspector->exit_code(), 0) << inspector->output();
    EXPECT_EQ(on_disk(), camp_with(R"("logistic", invert)", R"("logistic", x_shift = 0.2, invert)"));
}

TEST_F(RealWindow, ShortcutsFollowTheKeyboardsLayout) {
    open_both();
    desktop.set_layout("fr");
    start({recording, file});
    desktop.await_title("camp.recording - camp.toml");
    click("candidate brace");
    drag_the_middle(0.7F);
    desktop.await_title("\\* camp");

    // By the letters that a US keyboard has there.
    const std::string ctrl = "37+";
    const std::string caps_lock = "66+";
    const std::string alt_gr = "108+";
    const std::string q = "24";
    const std::string w = "25";
    const std::string y = "29";
    const std::string a = "38";
    const std::string z = "52";
    const auto undoes_and_redoes = [&](const std::string& undo, const std::string& redo) {
        desktop.press(undo);
        desktop.await_title("camp");
        desktop.press(redo);
        desktop.await_title("\\* camp");
    };
    // Either would ask about the edit, and that question would keep the keys that follow.
    desktop.press(ctrl + q);
    desktop.press(ctrl + alt_gr + a);
    undoes_and_redoes(ctrl + w, ctrl + y);
    desktop.set_layout("de");
    undoes_and_redoes(ctrl + y, ctrl + z);
    desktop.set_layout("ru");
    undoes_and_redoes(ctrl + z, ctrl + y);
    desktop.set_layout("fr", "ctrl:nocaps");
    undoes_and_redoes(caps_lock + w, caps_lock + y);

    desktop.press(ctrl + w);
    desktop.press(ctrl + a);
    EXPECT_EQ(inspector->exit_code(), 0) << inspector->output();
}

TEST_F(RealWindow, AfterAKillTheEditsAreOfferedAgain) {
    open_both();
    start({recording, file});
    desktop.await_title("camp.recording - camp.toml");
    click("candidate brace");
    drag_the_middle(0.7F);
    ASSERT_TRUE(eventually([&] {
        std::error_code absent;
        const std::filesystem::directory_iterator slot{folder / "reckon" / "drafts", absent};
        return slot != std::filesystem::directory_iterator{} && exists(slot->path() / "draft");
    }));
    inspector.reset();

    ImVec2 restore;
    {
        Driver twin;
        twin.workbench().shell().drafts.folder = folder / "reckon" / "drafts";
        twin.open(file);
        restore = twin.find("Restore them").center();
    }
    start({file});
    desktop.await_title("camp.toml");
    desktop.click(restore);
    desktop.await_title("\\* camp.toml");
    desktop.press("ctrl+s");
    desktop.await_title("camp.toml");
    EXPECT_EQ(on_disk(), camp_with(R"("logistic", invert)", R"("logistic", x_shift = 0.2, invert)"));
}

TEST_F(RealWindow, FilesThatAreDroppedOnItOpen) {
    start({});
    desktop.await_title("Reckon");
    desktop.drop({recording, file});
    desktop.await_title("camp.recording - camp.toml");
    EXPECT_TRUE(saves_a_test_called("ann-fight-0"));
}

/// The arena does not sense `mood`, so it stays at 60 whatever happens in the game.
constexpr std::string_view moody_text = R"(format = 1

[inputs]
mood = { range = [0, 100], default = 60 }

[[behavior]]
name = "sulk"
type = "Wait"
considerations = [{ input = "mood", curve = "logistic", invert = true }]

[[behavior]]
name = "hum"
type = "Wait"
weight = 0.5
)";

TEST_F(RealWindow, AttachToTheArenaWatchABotPushACurveSeeItChangeAndRevert) {
    const std::string token_file = folder / "token";
    replace_file(token_file, "a-token-for-the-arena\n").value();
    replace_file(file, moody_text).value();
    const Child arena{
        {RECKON_ARENA, "--listen", "0", "--allow-edits", "--token-file", token_file, "--definition", file},
        folder / "arena"};
    const std::string line = arena.await_line("listening on ");
    const std::string address = line.substr(0, line.find(','));

    // The driver is a second client. It never pushes, so what it is streamed shows what the real window did.
    ui.open(file);
    LinkedServer::install(ui.workbench().shell(), read_link_token(token_file).value())
        .connect(parse_link_address(address).value());
    const auto comes_to_show = [&](std::string_view part) {
        return eventually(
            [&] {
                ui.frame(0.05F);
                return ui.shows(part);
            },
            50ms);
    };
    ASSERT_TRUE(comes_to_show("watching 0 of 10 bots")) << ui.screen();

    start({file, "--connect", address, "--token-file", token_file, "--bot", "Elara"});
    ui.click("bot Elara");
    desktop.await_title(address + ".* - Elara");
    ASSERT_TRUE(comes_to_show("Elara\nhum")) << ui.screen();
    ui.settle();

    click("candidate sulk");
    drag_the_middle(0.8F);
    desktop.await_title("\\* ");
    desktop.click(ui.find("Push").center());
    ASSERT_TRUE(comes_to_show("Elara\nsulk")) << ui.screen();
    desktop.await_title("\\* .* - Elara: sulk, pushed");

    desktop.click(ui.find("Revert").center());
    ASSERT_TRUE(comes_to_show("Elara\nhum")) << ui.screen();
    desktop.await_title("\\* .* - Elara: hum - ");
    EXPECT_EQ(inspector->output(), "");
}

TEST_F(RealWindow, AScreenshotHasTheSizeAndTheThinkAskedFor) {
    const auto picture = [&](const std::string& time) {
        const std::string png = folder / "picture.png";
        EXPECT_EQ(
            run({RECKON_INSPECTOR, recording, "--size", "800x600", "--bot", "1", "--at", time, "--screenshot", png}), 0)
            << output;
        return read_definition_bytes(png).value();
    };
    const std::string early = picture("1s");
    EXPECT_EQ(early.substr(12, 12), std::string("IHDR\0\0\x03\x20\0\0\x02\x58", 12));
    EXPECT_TRUE(early != picture("9000"));
}

TEST_F(RealWindow, ABotIsChosenByNameAndQuickTypingArrivesInOrder) {
    open_both();
    start({recording, file, "--bot", "Bob", "--at", "0"});
    desktop.await_title("camp.recording - camp.toml");
    ASSERT_TRUE(saves_a_test_called("bob-fight-0"));

    ui.click("bot Bob");
    desktop.click(ui.find("weight").center());
    for (const char* keys : {"ctrl+a", "0+period+2+5+Return", "ctrl+s", "ctrl+q"}) {
        desktop.press(keys);
    }
    EXPECT_EQ(inspector->exit_code(), 0) << inspector->output();
    EXPECT_EQ(on_disk(), camp_with("0.50", "0.25"));
}

TEST_F(RealWindow, WithoutADisplayOrWithABadOptionItSaysSo) {
    const auto complains = [&](const std::vector<std::string>& words, std::string_view part) {
        EXPECT_EQ(run(words), 2);
        EXPECT_NE(output.find(part), std::string::npos) << output;
    };
    complains({"env", "-u", "DISPLAY", "-u", "XDG_RUNTIME_DIR", RECKON_INSPECTOR, recording}, "there is no display");
    complains({RECKON_INSPECTOR, "--screenshot", recording}, "will not write over a recording");
    complains({RECKON_INSPECTOR, recording, "--bot", "Bobb", "--screenshot", folder / "picture.png"},
              R"(did you mean "Bob"?)");
    complains({RECKON_INSPECTOR, "--size", "big"}, "--size takes");
    complains({RECKON_INSPECTOR, "--at", "noon"}, "--at takes");
    complains({RECKON_INSPECTOR, "--connect", "127.0.0.1:port"}, "--connect: ");
    complains({RECKON_INSPECTOR, "--token-file", folder / "absent"}, "absent");
}

} // namespace
} // namespace reckon::ui
