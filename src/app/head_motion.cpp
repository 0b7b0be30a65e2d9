#include "app/head_motion.h"

#include <algorithm>

namespace firsthand {
namespace {

// Smooth, within ±1, and with no period that the eye can find.
double tremor(double seconds, double rate) {
    return 0.6 * sin_cos(360 * seconds * rate).sin + 0.4 * sin_cos(360 * seconds * rate * 1.71 + 80).sin;
}

}  // namespace

HeadMotion after_a_tick(HeadMotion motion, const Mover& mover, double shake) {
    constexpr double stride = 4.2;  // m.
    constexpr double walk = 5;      // m/s.
    const double speed = mover.grounded ? std::hypot(mover.velocity.x, mover.velocity.z) : 0;
    motion.strides += speed * tick_seconds / stride;
    motion.pace += std::clamp(std::min(speed / walk, 1.3) - motion.pace, -0.12, 0.12);
    motion.shake = shake;
    motion.seconds += tick_seconds;
    return motion;
}

HeadMotion mixed(const HeadMotion& from, const HeadMotion& to, double share) {
    return {glm::mix(from.strides, to.strides, share), glm::mix(from.pace, to.pace, share),
            glm::mix(from.shake, to.shake, share), glm::mix(from.seconds, to.seconds, share)};
}

Camera moved_by(Camera camera, const HeadMotion& motion, const Comfort& comfort) {
    constexpr dvec2 widest_bob{0.03, 0.045};  // m.
    constexpr double widest_shake = 2.5;      // Degrees.
    if (const double amount = motion.pace * comfort.head_bob; amount > 0) {
        camera.position += camera.orientation * dvec3(sin_cos(360 * motion.strides).sin * widest_bob.x * amount, 0, 0);
        camera.position.y += sin_cos(720 * motion.strides).sin * widest_bob.y * amount;
    }
    if (const double degrees = motion.shake * comfort.shake * widest_shake; degrees > 0) {
        const SinCos roll = sin_cos(tremor(motion.seconds, 5.3) * degrees / 2);
        camera.orientation *=
            orientation({tremor(motion.seconds, 7.1) * degrees, tremor(motion.seconds, 8.9) * degrees}) *
            dquat(roll.cos, 0, 0, roll.sin);
    }
    return camera;
}

}  // namespace firsthand
