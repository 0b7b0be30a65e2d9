#include "world/components.h"

namespace firsthand {
namespace {

constexpr FieldRules fraction{.least = 0, .most = 1};
constexpr FieldRules amount{.least = 0, .most = 1e6};
constexpr std::array<std::string_view, 3> filters{"automatic", "linear", "nearest"};
constexpr std::array<std::string_view, 5> blends{"alpha", "average", "add", "subtract", "quarter"};

}  // namespace

Fields Identity::fields() {
    static constexpr std::array table{field<&Identity::name>("name")};
    return table;
}

Fields Transform::fields() {
    static constexpr std::array table{
        field<&Transform::position>("position"),
        field<&Transform::rotation>("rotation"),
        field<&Transform::scale>("scale", {.least = -1e6, .most = 1e6}),
        field<&Transform::parent>("parent"),
        field<&Transform::enabled>("enabled"),
    };
    return table;
}

Fields ModelShape::fields() {
    static constexpr std::array table{field<&ModelShape::path>("mesh", {.file = FileKind::model})};
    return table;
}

Fields BoxShape::fields() {
    static constexpr std::array table{field<&BoxShape::size>("size", {.least = 0})};
    return table;
}

Fields Surface::fields() {
    static constexpr std::array table{
        field<&Surface::texture0>("texture0"),
        field<&Surface::texture1>("texture1"),
        field<&Surface::texture2>("texture2"),
        field<&Surface::color_map>("color_map"),
        field<&Surface::normal_map>("normal_map"),
        field<&Surface::height_map>("height_map"),
        field<&Surface::roughness_map>("roughness_map"),
        field<&Surface::metalness_map>("metalness_map"),
        field<&Surface::occlusion_map>("occlusion_map"),
        field<&Surface::emission_map>("emission_map"),
        field<&Surface::opacity_map>("opacity_map"),
        field<&Surface::color>("color", fraction),
        field<&Surface::emission>("emission", amount),
        field<&Surface::roughness>("roughness", fraction),
        field<&Surface::metalness>("metalness", fraction),
        field<&Surface::parallax>("parallax", fraction),
        field<&Surface::opacity>("opacity", fraction),
        field<&Surface::blend>("blend", {.choices = blends}),
        field<&Surface::tile>("tile", amount),
        field<&Surface::filter>("filter", {.choices = filters}),
        field<&Surface::unlit>("unlit"),
        field<&Surface::shadows>("shadows"),
        field<&Surface::solid>("solid"),
        field<&Surface::visible>("visible"),
        field<&Surface::portals>("portals"),
        field<&Surface::tag>("tag"),
        field<&Surface::shader>("shader", {.file = FileKind::shader}),
        field<&Surface::inputs>("inputs"),
        field<&Surface::footsteps>("footsteps"),
    };
    return table;
}

std::array<std::pair<FileName Surface::*, Slot>, 11> Surface::slots() const {
    return {{{&Surface::texture0, Slot::color},
             {&Surface::texture1, texture2 ? Slot::normal : Slot::overlay},
             {&Surface::texture2, Slot::height},
             {&Surface::color_map, Slot::color},
             {&Surface::normal_map, Slot::normal},
             {&Surface::height_map, Slot::height},
             {&Surface::roughness_map, Slot::roughness},
             {&Surface::metalness_map, Slot::metalness},
             {&Surface::occlusion_map, Slot::occlusion},
             {&Surface::emission_map, Slot::emission},
             {&Surface::opacity_map, Slot::opacity}}};
}

Fields PlayerStart::fields() {
    static constexpr std::array table{
        field<&PlayerStart::position>("position"),
        field<&PlayerStart::yaw>("yaw"),
    };
    return table;
}

Fields Skybox::fields() {
    static constexpr std::array table{
        field<&Skybox::path>("path"),
        field<&Skybox::positive_x>("positive_x"),
        field<&Skybox::negative_x>("negative_x"),
        field<&Skybox::positive_y>("positive_y"),
        field<&Skybox::negative_y>("negative_y"),
        field<&Skybox::positive_z>("positive_z"),
        field<&Skybox::negative_z>("negative_z"),
    };
    return table;
}

Fields Sun::fields() {
    static constexpr std::array table{
        field<&Sun::direction>("direction", {.is_direction = true}),
        field<&Sun::color>("color", fraction),
        field<&Sun::intensity>("intensity", amount),
        field<&Sun::shadows>("shadows"),
    };
    return table;
}

Fields Light::fields() {
    static constexpr std::array table{
        field<&Light::color>("color", fraction),
        field<&Light::intensity>("intensity", amount),
        field<&Light::range>("range", {.least = 0.01, .most = 1e5}),
        field<&Light::direction>("direction", {.is_direction = true}),
        field<&Light::cone>("cone", {.least = 0, .most = 360}),
        field<&Light::shadows>("shadows"),
    };
    return table;
}

Fields Environment::fields() {
    static constexpr std::array table{
        field<&Environment::background>("background", fraction),
        field<&Environment::ambient>("ambient", amount),
        field<&Environment::fog>("fog", {.least = 0}),
        field<&Environment::exposure>("exposure", amount),
        field<&Environment::bloom>("bloom"),
        field<&Environment::tonemap>("tonemap"),
        field<&Environment::antialias>("antialias"),
        field<&Environment::look>("look", {.choices = look_names}),
        field<&Environment::time>("time"),
        field<&Environment::day_length>("day_length", {.least = 0}),
        field<&Environment::sunrise>("sunrise"),
        field<&Environment::sunset>("sunset"),
        field<&Environment::post_shader>("post_shader", {.file = FileKind::shader}),
        field<&Environment::inputs>("inputs"),
    };
    return table;
}

Fields Ps1::fields() {
    static constexpr std::array table{
        field<&Ps1::lines>("lines", {.least = 0, .most = 4096}),
        field<&Ps1::snap>("snap"),
        field<&Ps1::warp>("warp"),
        field<&Ps1::split>("split", {.least = 0, .most = 1000}),
        field<&Ps1::texture_size>("texture_size", {.least = 1, .most = 16384}),
        field<&Ps1::smooth>("smooth"),
        field<&Ps1::palette>("palette", {.least = 0, .most = 256}),
        field<&Ps1::color_bits>("color_bits", {.least = 1, .most = 8}),
        field<&Ps1::dither>("dither"),
        field<&Ps1::vertex_light>("vertex_light"),
        field<&Ps1::vertex_fog>("vertex_fog"),
        field<&Ps1::blend_modes>("blend_modes"),
        field<&Ps1::ordering_table>("ordering_table"),
    };
    return table;
}

}  // namespace firsthand
