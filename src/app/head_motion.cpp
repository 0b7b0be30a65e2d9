#include "app/head_motion.h"

#include <algorithm>

namespace firsthand {
namespace {

// Smooth, within ±1, and with no period that the eye can find.
double tremor(double seconds, double rate) {
    return 0.6 * sin_cos(360 * seconds * rate).sin + 0.4 * sin_cos(360 * seconds * rate * 1.71 + 80).sin;
}

void ease(double& value, double wanted, double share) {
    value = std::abs(wanted - value) < 1e-3 ? wanted : glm::mix(value, wanted, share);
}

// A spring that a landing strikes.
void follow_dip(HeadMotion& motion, const Simulation& simulation) {
    constexpr double rate = 14;  // Radians a second.
    for (const Event& event : simulation.events()) {
        if (event.type == "land")
            motion.dip_speed += std::min(event.details["speed"].number().value_or(0) * 0.45, 8.0) *
                                simulation.rules().tuning.landing_dip;
    }
    motion.dip_speed -= (motion.dip * rate + 2 * motion.dip_speed) * rate * tick_seconds;
    motion.dip += motion.dip_speed * tick_seconds;
    if (std::abs(motion.dip) + std::abs(motion.dip_speed) < 1e-4) motion.dip = motion.dip_speed = 0;
}

}  // namespace

HeadMotion after_a_tick(HeadMotion motion, const Simulation& simulation) {
    constexpr double stride = 4.2;  // m.
    constexpr double walk = 5;      // m/s.
    const PlayerTuning& tuning = simulation.rules().tuning;
    const Mover& mover = simulation.player().mover;
    const double speed = std::hypot(mover.velocity.x, mover.velocity.z);
    const bool steps = (mover.grounded && mover.agility.dash == 0) || mover.agility.wall != dvec3(0);
    if (steps) motion.strides += speed * tick_seconds / stride;
    motion.pace += std::clamp((steps ? std::min(speed / walk, 1.3) * tuning.head_bob : 0) - motion.pace, -0.12, 0.12);
    follow_dip(motion, simulation);
    const dvec3 right = orientation({simulation.player().aim.yaw, 0}) * dvec3(1, 0, 0);
    ease(motion.tilt, -glm::dot(mover.agility.wall, right) * tuning.wall_tilt, 0.14);
    const double haste = std::clamp((speed / std::max(tuning.move.walk_speed, 0.1f) - 1.05) / 1.4, 0.0, 1.0);
    ease(motion.widening, simulation.rules().spawn.fly_speed > 0 ? 0 : haste * tuning.speed_fov, 0.15);
    ease(motion.zoom, simulation.show().zoom, 0.25);
    motion.shake = simulation.show().shake;
    motion.seconds += tick_seconds;
    return motion;
}

HeadMotion mixed(const HeadMotion& from, const HeadMotion& to, double share) {
    HeadMotion motion;
    for (const auto part : {&HeadMotion::strides, &HeadMotion::pace, &HeadMotion::dip, &HeadMotion::tilt,
                            &HeadMotion::widening, &HeadMotion::zoom, &HeadMotion::shake, &HeadMotion::seconds})
        motion.*part = from.*part + (to.*part - from.*part) * share;
    return motion;
}

Camera moved_by(Camera camera, const HeadMotion& motion, const Comfort& comfort) {
    constexpr dvec2 widest_bob{0.03, 0.045};  // m.
    constexpr double widest_shake = 2.5;      // Degrees.
    constexpr double widest_view = 175;       // Degrees.
    camera.position.y -= motion.dip * std::min(2 * comfort.head_bob, 1.0);
    if (motion.widening != 0 || motion.zoom != 1)
        camera.fov =
            static_cast<float>(std::min(camera.fov + motion.widening * comfort.shake, widest_view) / motion.zoom);
    if (const SinCos roll = sin_cos(motion.tilt * comfort.shake / 2); motion.tilt != 0)
        camera.orientation *= dquat(roll.cos, 0, 0, roll.sin);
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
