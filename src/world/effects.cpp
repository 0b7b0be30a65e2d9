#include "world/effects.h"

namespace firsthand {
namespace {

constexpr FieldRules fraction{.least = 0, .most = 1};
constexpr FieldRules amount{.least = 0, .most = 1e6};
constexpr FieldRules either_way{.least = -1e6, .most = 1e6};
constexpr std::array<std::string_view, 3> filters{"automatic", "linear", "nearest"};
constexpr std::array<std::string_view, 5> blends{"alpha", "average", "add", "subtract", "quarter"};

// An effect's Appearance is at its own address, so these fields can be given either.
template <class... Own>
constexpr auto with_appearance(Own... own) {
    return std::array{field<&Appearance::texture>("texture"),
                      field<&Appearance::color>("color", fraction),
                      field<&Appearance::opacity>("opacity", fraction),
                      field<&Appearance::glow>("glow", {.least = 0, .most = 1000}),
                      field<&Appearance::blend>("blend", {.choices = blends}),
                      field<&Appearance::filter>("filter", {.choices = filters}),
                      field<&Appearance::lit>("lit"),
                      field<&Appearance::frames>("frames", {.least = 1, .most = 1024}),
                      own...};
}

}  // namespace

Fields Particles::fields() {
    static constexpr auto table = with_appearance(  //
        field<&Particles::rate>("rate", amount), field<&Particles::burst>("burst", {.least = 0, .most = most}),
        field<&Particles::bursts>("bursts"), field<&Particles::life>("life", {.least = 0.01, .most = 600}),
        field<&Particles::area>("area", amount), field<&Particles::direction>("direction", {.is_direction = true}),
        field<&Particles::spread>("spread", {.least = 0, .most = 360}), field<&Particles::speed>("speed", either_way),
        field<&Particles::gravity>("gravity", either_way), field<&Particles::drag>("drag", amount),
        field<&Particles::wander>("wander", amount), field<&Particles::size>("size", amount),
        field<&Particles::end_size>("end_size", amount), field<&Particles::end_color>("end_color", fraction),
        field<&Particles::spin>("spin", either_way), field<&Particles::stretch>("stretch", {.least = 0, .most = 10}),
        field<&Particles::variety>("variety", fraction));
    return table;
}

Fields Beam::fields() {
    static constexpr auto table = with_appearance(  //
        field<&Appearance::fade>("fade", amount), field<&Beam::to>("to"), field<&Beam::width>("width", amount),
        field<&Beam::end_width>("end_width", amount), field<&Beam::end_color>("end_color", fraction),
        field<&Beam::tile>("tile", amount), field<&Beam::scroll>("scroll", either_way),
        field<&Beam::jitter>("jitter", amount));
    return table;
}

Fields Trail::fields() {
    static constexpr auto table = with_appearance(  //
        field<&Trail::from>("from"), field<&Trail::to>("to"), field<&Trail::life>("life", {.least = 0.01, .most = 10}),
        field<&Trail::emitting>("emitting"), field<&Trail::end_color>("end_color", fraction));
    return table;
}

Fields Sprite::fields() {
    static constexpr auto table = with_appearance(  //
        field<&Appearance::fade>("fade", amount), field<&Sprite::size>("size", amount),
        field<&Sprite::upright>("upright"), field<&Sprite::frame>("frame", {.least = 0}),
        field<&Sprite::frame_rate>("frame_rate", amount));
    return table;
}

Fields Decal::fields() {
    static constexpr auto table = with_appearance(  //
        field<&Appearance::fade>("fade", amount), field<&Decal::size>("size", amount),
        field<&Decal::depth>("depth", amount), field<&Decal::frame>("frame", {.least = 0}));
    return table;
}

}  // namespace firsthand
