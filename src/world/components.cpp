#include "world/components.h"

namespace firsthand {
namespace {

constexpr FieldRules fraction{.least = 0, .most = 1};
constexpr FieldRules amount{.least = 0, .most = 1e6};
constexpr std::array<std::string_view, 3> filters{"automatic", "linear", "nearest"};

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
    };
    return table;
}

Fields ModelShape::fields() {
    static constexpr std::array table{field<&ModelShape::path>("path")};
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
        field<&Surface::color>("color", fraction),
        field<&Surface::emission>("emission", amount),
        field<&Surface::roughness>("roughness", fraction),
        field<&Surface::metalness>("metalness", fraction),
        field<&Surface::opacity>("opacity", fraction),
        field<&Surface::tile>("tile", amount),
        field<&Surface::filter>("filter", {.choices = filters}),
        field<&Surface::unlit>("unlit"),
        field<&Surface::solid>("solid"),
    };
    return table;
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
        field<&Sun::direction>("direction"),
        field<&Sun::color>("color", fraction),
        field<&Sun::intensity>("intensity", amount),
    };
    return table;
}

Fields Environment::fields() {
    static constexpr std::array table{
        field<&Environment::background>("background", fraction),
        field<&Environment::ambient>("ambient", amount),
    };
    return table;
}

}  // namespace firsthand
