#include "platform/controls.h"

#include <SDL.h>

#include "support/sandbox.h"

namespace firsthand::test {
namespace {

// Feeds SDL's own queue, and plugs in its virtual gamepad.
class Hands : public testing::Test {
protected:
    Hands() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        controls.poll(0);
    }

    static void key(SDL_Scancode code, bool down) {
        SDL_Event event{.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {.scancode = code}}};
        SDL_PushEvent(&event);
    }

    static void mouse(int x) {
        SDL_Event event{.motion = {.type = SDL_MOUSEMOTION, .xrel = x}};
        SDL_PushEvent(&event);
    }

    static void window(SDL_WindowEventID what) {
        SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = static_cast<Uint8>(what)}};
        SDL_PushEvent(&event);
    }

    void plug_in() {
        device_ = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                            SDL_CONTROLLER_BUTTON_MAX, 0);
        ASSERT_GE(device_, 0) << SDL_GetError();
        controls.poll(0);
    }

    void unplug() const { SDL_JoystickDetachVirtual(device_); }

    void tilt(SDL_GameControllerAxis first_axis, dvec2 right_and_up) const {
        SDL_JoystickSetVirtualAxis(pad(), first_axis, static_cast<Sint16>(right_and_up.x * 32767));
        SDL_JoystickSetVirtualAxis(pad(), first_axis + 1, static_cast<Sint16>(right_and_up.y * -32767));
    }

    void button(SDL_GameControllerButton which, bool down) const {
        SDL_JoystickSetVirtualButton(pad(), which, down ? 1 : 0);
    }

    Controls controls;

private:
    [[nodiscard]] SDL_Joystick* pad() const {
        return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device_));
    }

    int device_ = -1;
};

TEST_F(Hands, CapturingTheMouseOrRegainingFocusDoesNotTurnTheView) {
    mouse(300);
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
    controls.capture_mouse(true);
    mouse(300);
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
    mouse(300);
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(-30, 0));
    window(SDL_WINDOWEVENT_FOCUS_GAINED);
    mouse(300);
    EXPECT_EQ(controls.poll(0.01).turn, dvec2(0));
}

TEST_F(Hands, LosingFocusLetsGoOfEveryKey) {
    key(SDL_SCANCODE_W, true);
    key(SDL_SCANCODE_LSHIFT, true);
    EXPECT_EQ(controls.poll(0.01).move, dvec2(0, 1));
    window(SDL_WINDOWEVENT_FOCUS_LOST);
    const Input input = controls.poll(0.01);
    EXPECT_EQ(input.move, dvec2(0));
    EXPECT_EQ(input.held, Actions{});
}

TEST_F(Hands, AThousandCountsTurnAsFarAtAnyFrameRate) {
    controls.capture_mouse(true);
    controls.poll(0);
    for (const int frames : {25, 500}) {
        double yaw = 0;
        for (int frame = 0; frame < frames; ++frame) {
            mouse(1000 / frames);
            yaw += controls.poll(1.0 / frames).turn.x;
        }
        EXPECT_NEAR(yaw, -100, 1e-9);
    }
}

TEST_F(Hands, EscapeFreesTheMouseAndThenQuits) {
    controls.capture_mouse(true);
    for (const bool quits : {false, true}) {
        key(SDL_SCANCODE_ESCAPE, true);
        controls.poll(0);
        EXPECT_FALSE(controls.captured());
        EXPECT_EQ(controls.requests().quit, quits);
    }
}

TEST_F(Hands, APluggedInPadIsPreferredAndItsDriftDoesNotBendTheKeys) {
    EXPECT_EQ(controls.preferred_device(), Device::keyboard);
    plug_in();
    EXPECT_EQ(controls.preferred_device(), Device::gamepad);
    EXPECT_THAT(controls.prompt(), HasSubstr("Left stick"));
    tilt(SDL_CONTROLLER_AXIS_LEFTX, {0.05, 0.08});
    key(SDL_SCANCODE_D, true);
    EXPECT_EQ(controls.poll(0.01).move, dvec2(1, 0));
}

TEST_F(Hands, FullTiltHasLengthOneAtEveryAngle) {
    plug_in();
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const dvec2 direction(sin_cos(degrees).cos, sin_cos(degrees).sin);
        tilt(SDL_CONTROLLER_AXIS_LEFTX, direction);
        const dvec2 move = controls.poll(0.01).move;
        EXPECT_NEAR(glm::length(move), 1, 1e-12);
        EXPECT_LT(glm::distance(move, direction), 1e-3);
    }
}

TEST_F(Hands, TheRightStickTurnsByTimeAndButtonsAct) {
    plug_in();
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, {1, 0});
    button(SDL_CONTROLLER_BUTTON_A, true);
    const Input input = controls.poll(0.5);
    EXPECT_EQ(input.turn, dvec2(-110, 0));
    EXPECT_TRUE(input.pressed.has(Action::jump));
    EXPECT_TRUE(input.held.has(Action::jump));
}

TEST_F(Hands, UnpluggingStopsAtOnceAndThePadWorksAgainAfter) {
    for (int round = 0; round < 2; ++round) {
        plug_in();
        tilt(SDL_CONTROLLER_AXIS_LEFTX, {0, 1});
        EXPECT_EQ(controls.poll(0.01).move, dvec2(0, 1));
        unplug();
        EXPECT_EQ(controls.poll(0.01).move, dvec2(0));
        EXPECT_EQ(controls.preferred_device(), Device::keyboard);
    }
}

}  // namespace
}  // namespace firsthand::test
