#include "app/menus.h"

#include <cstdlib>

#include "core/text.h"
#include "editor/collision_lines.h"
#include "gameplay/save_folder.h"
#include "gameplay/world.h"
#include "support/hands.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

// The menus of a game, worked through the real controls, with no window.
class AtTheMenus : public Sandbox {
protected:
    AtTheMenus() {
        setenv("XDG_DATA_HOME", path("data").c_str(), 1);
        write("game/game.toml", "name = 'Trial'\nstart = 'level.scene'\nscript = 'main.lua'");
        write("game/level.scene", "Player 0 0 0\n" + floor_block);
    }

    void begin(std::string_view script = "return {}") {
        write("game/main.lua", script);
        game = open("game");
        ASSERT_THAT(problems.errors, IsEmpty());
        session.emplace(*game, Options{});
        screen.emplace(simulation().game());
        preferences.emplace(simulation().game(), Options{}, problems);
        menus.emplace(Menus::Parts{simulation(), *session, *screen, *preferences,
                                   [this](std::string_view cause) { jumps.emplace_back(cause); }});
        frames(2);
    }

    Simulation& simulation() { return game->simulation; }

    void frames(int count) {
        using enum Controls::Mode;
        for (int i = 0; i < count; ++i) {
            controls.set_bindings(preferences->bindings());
            screen->show_settings(preferences->settings());
            screen->show_bindings(preferences->bindings(), controls.preferred_device());
            screen->update({simulation(), session->camera(), {1280, 720}});
            controls.set_mode(menus->is_listening() ? listening : (screen->interactive() != nullptr ? menu : play));
            const Input input = controls.poll(tick_seconds);
            if (controls.requests().caught) menus->catch_button(*controls.requests().caught);
            for (const MenuEvent& event : controls.requests().menu) menus->handle(event);
            if (controls.requests().pause) menus->toggle_pause();
            if (!menus->at_title()) session->advance(1.0 / 60, input);
        }
    }

    void tap(std::initializer_list<SDL_Scancode> keys) {
        for (const SDL_Scancode code : keys) {
            for (const bool down : {true, false}) key(code, down);
            frames(3);
        }
    }

    void tap(const VirtualPad& pad, std::initializer_list<SDL_GameControllerButton> buttons) {
        for (const SDL_GameControllerButton button : buttons) {
            for (const bool down : {true, false}) {
                pad.button(button, down);
                frames(2);
            }
        }
    }

    // Tabs to a control, and presses it.
    void choose(std::string_view id, std::string_view value = "") {
        for (int tries = 0; tries < 80; ++tries, tap({SDL_SCANCODE_TAB})) {
            ASSERT_NE(screen->interactive(), nullptr) << id;
            const Control* control = screen->interactive()->focused();
            if (control->id == id && to_text(control->value) == value) return tap({SDL_SCANCODE_RETURN});
        }
        FAIL() << "there is no " << id << " in " << screen->interactive()->html();
    }

    void walk() {
        key(SDL_SCANCODE_W, true);
        frames(30);
        key(SDL_SCANCODE_W, false);
        frames(30);
    }

    double depth() { return simulation().player().mover.position.z; }
    std::string html(const char* page) { return screen->pages().stock(page).html(); }

    std::unique_ptr<firsthand::Run> game;
    Controls controls{{}};
    std::optional<Session> session;
    std::optional<Screen> screen;
    std::optional<Preferences> preferences;
    std::optional<Menus> menus;
    std::vector<std::string> jumps;
};

TEST_F(AtTheMenus, APadAlonePausesChangesASettingAndGoesOnWithoutJumping) {
    constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
    constexpr auto a = SDL_CONTROLLER_BUTTON_A;
    begin();
    VirtualPad pad;
    frames(1);
    tap(pad, {SDL_CONTROLLER_BUTTON_START});
    EXPECT_TRUE(simulation().paused());
    tap(pad, {down, down, down, a, down, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, down, a});
    EXPECT_EQ(preferences->settings().fov, 71);
    EXPECT_EQ(preferences->settings().quality, Quality::high);
    tap(pad, {SDL_CONTROLLER_BUTTON_B, down, down, down, a});
    EXPECT_FALSE(simulation().paused());
    EXPECT_TRUE(simulation().player().mover.grounded);
}

TEST_F(AtTheMenus, EverySettingIsOnTheSettingsPage) {
    begin();
    tap({SDL_SCANCODE_ESCAPE});
    choose("settings");
    std::string all = html("settings");
    for (const char* tab : {"aim", "sound"}) {
        choose("settings", tab);
        all += html("settings");
    }
    for (const Field& field : Settings::fields()) EXPECT_THAT(all, HasSubstr("id=\"" + std::string(field.name) + '"'));
}

TEST_F(AtTheMenus, AReboundKeyWorksAndIsStoredAndEscapeGivesUp) {
    begin();
    tap({SDL_SCANCODE_ESCAPE});
    choose("settings");
    choose("settings", "buttons");
    choose("bind_key", "move_forward");
    EXPECT_THAT(html("settings"), HasSubstr("Press a key"));
    tap({SDL_SCANCODE_ESCAPE, SDL_SCANCODE_RETURN, SDL_SCANCODE_I, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_ESCAPE});
    walk();
    EXPECT_EQ(depth(), 0);
    key(SDL_SCANCODE_I, true);
    frames(30);
    EXPECT_LT(depth(), -1);

    ASSERT_TRUE(preferences->store());
    Bindings stored = Preferences(simulation().game(), {}, problems).bindings();
    EXPECT_THAT(find_binding(stored, "move_forward")->buttons, ElementsAre(*read_button("I")));
    EXPECT_THAT(problems.warnings, IsEmpty());
}

TEST_F(AtTheMenus, SavesAreWrittenListedLoadedAndReplacedOnlyWhenAskedTwice) {
    begin();
    walk();
    const double saved = depth();
    tap({SDL_SCANCODE_ESCAPE});
    choose("saves", "save");
    choose("save");
    tap({SDL_SCANCODE_ESCAPE, SDL_SCANCODE_ESCAPE});
    walk();
    tap({SDL_SCANCODE_ESCAPE});
    choose("saves", "save");
    choose("save", "1");
    EXPECT_THAT(html("saves"), HasSubstr("again to replace"));
    choose("back");
    choose("saves", "load");
    choose("load", "1");
    EXPECT_NEAR(depth(), saved, 1e-6);
    EXPECT_FALSE(simulation().paused());
    EXPECT_EQ(screen->interactive(), nullptr);
    EXPECT_THAT(jumps, ElementsAre("a load"));
}

TEST_F(AtTheMenus, TheTitleContinuesFromWhereTheGameWasLeftOrStartsAgain) {
    begin();
    walk();
    menus->save("quick");
    walk();
    for (const auto& [choice, expected] : {std::pair("continue", depth()), {"new_game", 0.0}}) {
        tap({SDL_SCANCODE_ESCAPE});
        choose("title");
        choose(choice);
        EXPECT_NEAR(depth(), expected, 1e-6);
        EXPECT_FALSE(simulation().paused());
    }
}

TEST_F(AtTheMenus, ASaveThatCannotBeLoadedSaysWhyAndCannotBeChosen) {
    begin();
    ASSERT_TRUE(write_file(save_path(simulation().game(), "1"), "rubbish"));
    tap({SDL_SCANCODE_ESCAPE});
    choose("saves", "load");
    EXPECT_THAT(html("saves"), HasSubstr("disabled"));
    EXPECT_EQ(screen->interactive()->focused()->id, "back");
}

TEST_F(AtTheMenus, AScriptsPageTakesTheKeysAndItsChoicesComeBackAsCommands) {
    write("game/safe.html", "<p>{{ tried }}</p><button id=dial value=7>7</button>");
    begin(
        "return {start = function() ui.open('safe.html') end,"
        "on_ui = function(self, id, value) if id == 'dial' then ui.set('tried', 'Tried ' .. value) end end}");
    std::vector<UiInput> sent;
    session->listen([&](const Command& command) { std::ranges::copy(command.ui, std::back_inserter(sent)); });
    walk();
    EXPECT_EQ(depth(), 0);
    tap({SDL_SCANCODE_E});
    EXPECT_THAT(screen->interactive()->html(), HasSubstr("Tried 7"));
    tap({SDL_SCANCODE_ESCAPE});
    EXPECT_THAT(sent, ElementsAre(UiInput{"dial", "7"}, UiInput{"close"}));
    walk();
    EXPECT_LT(depth(), -1);
}

TEST_F(AtTheMenus, TheWheelGoesRoundTheInventoryAndTheHudFollows) {
    begin("return {start = function() player:give('rope') player:give('map') player:give('axe') end}");
    tap({SDL_SCANCODE_2});
    for (const auto& [notches, held] : {std::pair(-1, "axe"), {-1, "rope"}, {1, "axe"}, {1, "map"}}) {
        turn_wheel(notches);
        frames(3);
        EXPECT_THAT(simulation().console("player.item"), HasSubstr(held));
    }
    const std::string hud = html("hud");
    EXPECT_THAT(lowercase(hud.substr(hud.find("selected"), 80)), HasSubstr("map"));
}

TEST_F(AtTheMenus, ThePromptNamesWhateverUseIsBoundToOnTheDeviceInHand) {
    begin("return {update = function() ui.set('prompt', 'Open') end}");
    EXPECT_THAT(html("hud"), HasSubstr("<kbd>E</kbd> Open"));
    preferences->bind("use", *read_button("Mouse Right"));
    frames(1);
    EXPECT_THAT(html("hud"), HasSubstr("<kbd>Right click</kbd> Open"));
    VirtualPad pad;
    frames(2);
    EXPECT_THAT(html("hud"), HasSubstr("<kbd>RB</kbd> Open"));
}

TEST_F(AtTheMenus, WinningShowsTheEndingOnceAndAnAutosaveIsWritten) {
    begin("return {update = function() if not game.won then game.win('Dawn <came>') game.save() end end}");
    frames(1);
    EXPECT_THAT(html("ending"), HasSubstr("Dawn &lt;came&gt;"));
    EXPECT_THAT(list_saves(simulation().game()), ElementsAre(testing::Field(&SaveInfo::slot, "auto")));
    choose("resume");
    EXPECT_EQ(screen->interactive(), nullptr);
}

TEST_F(AtTheMenus, CollisionLinesLieOnWhatIsSolidNearTheEye) {
    write("game/level.scene", "Player 0 0 0\n" + floor_block + "Box\nPosition 0 9 0\nSolid off\nBox\nPosition 0 50 0");
    begin();
    std::vector<DebugLine> lines;
    add_collision_lines(simulation(), simulation().player().eye(), 12, lines);
    EXPECT_GE(lines.size(), 6);
    for (const DebugLine& line : lines) EXPECT_LT(line.from.y, 0.01);
}

using SettingsFile = Sandbox;

TEST_F(SettingsFile, KeepsEveryValueAndPassesOverBadLines) {
    Settings settings{.fov = 95, .look = LookChoice::ps1, .head_bob = 0, .invert_stick = true, .dead_zone = 0.26};
    settings.buttons = {{"jump", {*read_button("#"), *read_button("Pad LT")}}, {"dash", {}}};
    ASSERT_TRUE(write_settings(path("a/settings.txt"), settings));
    const Settings read = read_settings(path("a/settings.txt"), problems);
    EXPECT_THAT(problems.warnings, IsEmpty());
    for (const Field& field : Settings::fields())
        EXPECT_EQ(to_text(get_field(field, &read)), to_text(get_field(field, &settings))) << field.name;
    EXPECT_EQ(read.buttons, settings.buttons);

    const Settings damaged = read_settings(write("b.txt", "version 1\nfov 900\nsparkle on\nshake 0"), problems);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("b.txt:2:"), Says("b.txt:3: unknown setting 'sparkle'")));
    EXPECT_EQ(damaged.fov, 70);
    EXPECT_EQ(damaged.shake, 0);
}

TEST_F(SettingsFile, FromANewerVersionIsNeitherReadNorChanged) {
    const Path file = write("settings.txt", "version 2\nfov 90");
    EXPECT_EQ(read_settings(file, problems).fov, 70);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("newer")));
    EXPECT_FALSE(write_settings(file, {}));
    EXPECT_EQ(*read_file(file), "version 2\nfov 90");
}

TEST_F(AtTheMenus, TheCommandLineWinsAndIsNotStored) {
    begin();
    Preferences typed(simulation().game(), {.fov = 50, .given = {"--fov"}}, problems);
    ASSERT_TRUE(typed.set(*find_field(Settings::fields(), "shake"), 0));
    ASSERT_TRUE(typed.store());
    EXPECT_EQ(typed.settings().fov, 50);
    const Settings next = Preferences(simulation().game(), {}, problems).settings();
    EXPECT_EQ(next.fov, 70);
    EXPECT_EQ(next.shake, 0);
}

using Head = Sandbox;

TEST_F(Head, BobsAndShakesOnlyAsFarAsThePlayerAllows) {
    const auto game = start("Player 0 0 0\n" + floor_block);
    Simulation& simulation = game->simulation;
    HeadMotion motion;
    const Camera steady;
    double highest = 0;
    double widest = 0;
    for (int tick = 0; tick < 120; ++tick) {
        simulation.tick({.move = {1, 0}});
        simulation.world().show.shake = 1;
        motion = after_a_tick(motion, simulation);
        const Camera still = moved_by(steady, motion, {0, 0});
        EXPECT_EQ(still.position, steady.position);
        EXPECT_TRUE(still.orientation == steady.orientation);
        const Camera moved = moved_by(steady, motion, {1, 1});
        highest = std::max(highest, moved.position.y);
        widest = std::max(widest, std::abs(aim_along(moved.orientation * dvec3(0, 0, -1)).yaw));
    }
    EXPECT_NEAR(highest, 0.045, 0.002);
    EXPECT_NEAR(widest, 2.3, 0.3);
    for (int tick = 0; tick < 20; ++tick) {
        simulation.tick({});
        motion = after_a_tick(motion, simulation);
    }
    EXPECT_EQ(moved_by(steady, motion, {1, 1}).position, steady.position);
}

}  // namespace
}  // namespace firsthand::test
