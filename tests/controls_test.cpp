#include "platform/controls.h"

#include "support/hands.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

using Mode = Controls::Mode;

Bindings bindings_for(const Game& game) {
    Problems problems;
    Bindings bindings = default_bindings(game, problems);
    EXPECT_THAT(problems.warnings, IsEmpty());
    return bindings;
}

class Hands : public testing::Test {
protected:
    Hands() {
        controls.set_mode(Mode::play);
        controls.poll(0);
    }

    void plug_in() {
        pad.emplace();
        controls.poll(0);
    }

    std::vector<MenuEvent::Kind> menu_events(double seconds = 0.01) {
        controls.poll(seconds);
        std::vector<MenuEvent::Kind> kinds;
        for (const MenuEvent& event : controls.requests().menu) kinds.push_back(event.kind);
        return kinds;
    }

    Controls controls{bindings_for({})};
    std::optional<VirtualPad> pad;
};

TEST_F(Hands, CapturingTheMouseOrRegainingFocusDoesNotTurnTheView) {
    controls.set_mode(Mode::menu);
    move_mouse({300, 0});
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
    controls.set_mode(Mode::play);
    move_mouse({300, 0});
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
    move_mouse({300, 0});
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(-30, 0));
    window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
    move_mouse({300, 0});
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
}

TEST_F(Hands, LosingFocusLetsGoOfEveryKey) {
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_LSHIFT, true);
    EXPECT_EQ(controls.poll(0.01).move, dvec2(0, 1));
    window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    const Input input = controls.poll(0.01);
    EXPECT_EQ(input.move, dvec2(0));
    EXPECT_EQ(input.held, Actions{});
}

TEST_F(Hands, AThousandCountsTurnAsFarAtAnyFrameRate) {
    for (const int frames : {25, 500}) {
        double yaw = 0;
        for (int frame = 0; frame < frames; ++frame) {
            move_mouse({1000 / frames, 0});
            yaw += controls.poll(1.0 / frames).turn.x;
        }
        EXPECT_NEAR(yaw, -100, 1e-9);
    }
}

TEST_F(Hands, EscapePausesAndThenGoesBackEvenWithinOneFrame) {
    for (int i = 0; i < 2; ++i) key(SDL_SCANCODE_ESCAPE, true);
    controls.poll(0);
    EXPECT_TRUE(controls.requests().pause);
    controls.set_mode(Mode::menu);
    EXPECT_THAT(menu_events(), ElementsAre(MenuEvent::Kind::back));
    EXPECT_FALSE(controls.requests().pause);
}

TEST_F(Hands, NothingThatWasPressedBeforeOrInAMenuStaysHeldAfterIt) {
    plug_in();
    key(SDL_SCANCODE_W, true);
    controls.poll(0);
    controls.set_mode(Mode::menu);
    pad->button(SDL_CONTROLLER_BUTTON_A, true);
    mouse_button(SDL_BUTTON_LEFT, true);
    for (const Mode mode : {Mode::menu, Mode::menu, Mode::play, Mode::play}) {
        controls.set_mode(mode);
        const Input input = controls.poll(0.01);
        EXPECT_EQ(input.move, dvec2(0));
        EXPECT_EQ(input.held | input.pressed, Actions{});
    }
}

TEST_F(Hands, TheMouseAndTheTriggersArePrimaryAndSecondary) {
    plug_in();
    mouse_button(SDL_BUTTON_RIGHT, true);
    EXPECT_TRUE(controls.poll(0).held.has(Action::secondary));
    for (const auto& [share, held] : {std::pair(0.0, false), {0.3, false}, {0.6, true}, {0.3, true}, {0.1, false}}) {
        pad->pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, share);
        EXPECT_EQ(controls.poll(0).held.has(Action::primary), held) << share;
    }
}

TEST_F(Hands, NumbersTheWheelAndTheDPadChooseItems) {
    plug_in();
    key(SDL_SCANCODE_3, true);
    EXPECT_EQ(controls.poll(0).slot, 3);
    turn_wheel(1);
    EXPECT_EQ(controls.poll(0).cycle, -1);
    pad->button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true);
    EXPECT_EQ(controls.poll(0).cycle, 1);
    EXPECT_EQ(controls.poll(0).cycle, 0);
}

TEST_F(Hands, AGamesOwnActionTakesItsButtonFromTheEngines) {
    Game game{.actions = {{"wave", "Wave", {"e", "pad_up"}}}};
    game.action_names.emplace_back("wave");
    controls.set_bindings(bindings_for(game));
    key(SDL_SCANCODE_E, true);
    EXPECT_EQ(controls.poll(0).held.bits, 1U << action_names.size());
}

TEST_F(Hands, BindingATakenKeySwapsItAndLeavesThePadAlone) {
    Bindings bindings = bindings_for({});
    rebind(bindings, "jump", *read_button("E"));
    EXPECT_THAT(find_binding(bindings, "jump")->buttons, ElementsAre(*read_button("Pad A"), *read_button("E")));
    EXPECT_THAT(find_binding(bindings, "use")->buttons, ElementsAre(*read_button("Pad RB"), *read_button("Space")));
    EXPECT_THAT(read_button("F1").problem(), Says("the engine's own key"));
}

TEST_F(Hands, SpeedsCurvesAndInvertingApply) {
    plug_in();
    controls.set_tuning({0.2, 2, true, true, {0.12, 2}, {0.12, 3}});
    move_mouse({10, 10});
    EXPECT_EQ(controls.poll(0).turn, dvec2(-2, 2));
    pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, {0.52, 0});
    pad->tilt(SDL_CONTROLLER_AXIS_RIGHTX, {0, 0.52});
    const Input input = controls.poll(1);
    EXPECT_NEAR(input.move.x, 0.25, 1e-3);
    EXPECT_NEAR(input.turn.y, -300 * 0.125, 0.1);
}

TEST_F(Hands, InAMenuAHeldStickStepsOnceAndThenRepeats) {
    plug_in();
    controls.set_mode(Mode::menu);
    pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, {0, -1});
    EXPECT_THAT(menu_events(), ElementsAre(MenuEvent::Kind::downward));
    EXPECT_THAT(menu_events(0.3), IsEmpty());
    EXPECT_THAT(menu_events(0.2), ElementsAre(MenuEvent::Kind::downward));
    pad.reset();
    EXPECT_THAT(menu_events(1), IsEmpty());
}

TEST_F(Hands, APluggedInPadIsPreferredAndItsDriftDoesNotBendTheKeys) {
    EXPECT_EQ(controls.preferred_device(), Device::keyboard);
    plug_in();
    EXPECT_EQ(controls.preferred_device(), Device::gamepad);
    pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, {0.05, 0.08});
    key(SDL_SCANCODE_D, true);
    EXPECT_EQ(controls.poll(0.01).move, dvec2(1, 0));
}

TEST_F(Hands, FullTiltHasLengthOneAtEveryAngle) {
    plug_in();
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const dvec2 direction(sin_cos(degrees).cos, sin_cos(degrees).sin);
        pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, direction);
        const dvec2 move = controls.poll(0.01).move;
        EXPECT_NEAR(glm::length(move), 1, 1e-12);
        EXPECT_LT(glm::distance(move, direction), 1e-3);
    }
}

TEST_F(Hands, TheRightStickTurnsByTimeAndButtonsAct) {
    plug_in();
    pad->tilt(SDL_CONTROLLER_AXIS_RIGHTX, {1, 0});
    pad->button(SDL_CONTROLLER_BUTTON_A, true);
    const Input input = controls.poll(0.5);
    EXPECT_EQ(input.turn, dvec2(-110, 0));
    EXPECT_TRUE(input.pressed.has(Action::jump));
    EXPECT_TRUE(input.held.has(Action::jump));
}

TEST_F(Hands, UnpluggingStopsAtOnceAndThePadWorksAgainAfter) {
    for (int round = 0; round < 2; ++round) {
        plug_in();
        pad->tilt(SDL_CONTROLLER_AXIS_LEFTX, {0, 1});
        pad->button(SDL_CONTROLLER_BUTTON_RIGHTSTICK, true);
        EXPECT_EQ(controls.poll(0.01).move, dvec2(0, 1));
        pad.reset();
        const Input input = controls.poll(0.01);
        EXPECT_EQ(input.move, dvec2(0));
        EXPECT_EQ(input.held, Actions{});
        EXPECT_EQ(controls.preferred_device(), Device::keyboard);
    }
}

}  // namespace
}  // namespace firsthand::test
