#include "audio/echo.h"

#include "audio/al.h"
#include "world/components.h"
#include "world/sounds.h"

namespace firsthand {
namespace {

constexpr std::array<ALenum, 10> parameters{
    AL_REVERB_DENSITY,
    AL_REVERB_DIFFUSION,
    AL_REVERB_GAIN,
    AL_REVERB_GAINHF,
    AL_REVERB_DECAY_TIME,
    AL_REVERB_DECAY_HFRATIO,
    AL_REVERB_REFLECTIONS_GAIN,
    AL_REVERB_REFLECTIONS_DELAY,
    AL_REVERB_LATE_REVERB_GAIN,
    AL_REVERB_LATE_REVERB_DELAY,
};

// Those parameters, for each Room.
constexpr std::array<std::array<float, 10>, room_names.size()> rooms{{
    {0.45f, 1.0f, 0.3f, 0.5f, 0.55f, 0.7f, 0.3f, 0.004f, 0.9f, 0.008f},
    {1.0f, 0.9f, 0.3f, 0.55f, 2.8f, 0.65f, 0.25f, 0.025f, 1.0f, 0.035f},
    {1.0f, 0.85f, 0.3f, 0.85f, 3.6f, 1.1f, 0.5f, 0.018f, 0.9f, 0.025f},
    {0.8f, 0.95f, 0.3f, 0.55f, 1.7f, 0.6f, 0.5f, 0.009f, 1.2f, 0.015f},
    {1.0f, 0.35f, 0.3f, 0.06f, 1.4f, 0.5f, 0.08f, 0.14f, 0.6f, 0.08f},
    {0.4f, 1.0f, 0.3f, 0.01f, 1.5f, 0.1f, 0.6f, 0.007f, 3.0f, 0.01f},
}};

// Of the zones around the ear, the smallest: a cupboard in a hall is a cupboard.
const Reverb* zone_around(const Entities& entities, const dvec3& ear) {
    const Reverb* best = nullptr;
    double least_volume = infinity;
    for (const auto& [id, reverb] : entities.all<Reverb>()) {
        const dmat4 box = entities.world_transform(id) * compose(dvec3(0), dvec3(0), entities.find<BoxShape>(id)->size);
        const dvec3 size = glm::abs(scale_of(box));
        const bool is_inside = largest(glm::abs(transform_point(inverse_affine(box), ear))) <= 0.5;
        if (is_inside && entities.enabled(id) && size.x * size.y * size.z < least_volume)
            std::tie(best, least_volume) = std::pair(&reverb, size.x * size.y * size.z);
    }
    return best;
}

}  // namespace

Echo::Echo() {
    alGenAuxiliaryEffectSlots(1, &slot_);
    alGenEffects(1, &effect_);
    alEffecti(effect_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
}

Echo::~Echo() {
    alDeleteAuxiliaryEffectSlots(1, &slot_);
    alDeleteEffects(1, &effect_);
}

void Echo::update(const Entities& entities, const dvec3& ear, double seconds) {
    constexpr double easing = 0.25;  // Seconds.
    const Reverb* zone = zone_around(entities, ear);
    const float share = amount_ < 0 ? 1 : static_cast<float>(1 - std::exp(-seconds / easing));
    amount_ = glm::mix(amount_, zone != nullptr ? zone->amount : 0, share);
    alAuxiliaryEffectSlotf(slot_, AL_EFFECTSLOT_GAIN, amount_);
    if (zone == nullptr) return;

    const Settings& wanted = rooms[static_cast<std::size_t>(zone->room)];
    if (now_ == wanted) return;
    Settings eased = now_.value_or(wanted);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        eased[i] =
            std::abs(eased[i] - wanted[i]) < wanted[i] * 0.02f ? wanted[i] : glm::mix(eased[i], wanted[i], share);
        alEffectf(effect_, parameters[i], eased[i]);
    }
    now_ = eased;
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_));
}

}  // namespace firsthand
